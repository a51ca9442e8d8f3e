import numpy as np
import pytest

from benchmarks.free_networks import overlapping, table_of
from noisyor_core import sample
from noisyor_core.errors import InputError
from noisyor_core.free.discovery import find_causes
from noisyor_core.model.random_networks import random_free_network
from noisyor_core.views.search import search_view

TABLE = table_of(sample(overlapping(0), 5000, seed=0))


def test_the_steps_lead_from_the_residual_to_the_named_network():
    found = find_causes(TABLE, trace=True)
    data = search_view(found, list("ABCDE")).data
    first, born, *_, last = frames = data["frames"]
    assert (first["causes"], len(first["pairs"]) > 15, last["pairs"]) == ([], True, [])
    assert [cause["change"] for cause in born["causes"]] == ["new"]
    drawn = {
        (cause["name"], data["outputs"][j])
        for cause in last["causes"]
        for j, _, _ in cause["edges"]
    }
    named = zip("ABCDE", found.causes, strict=True)
    assert drawn == {(name, edge.output) for name, cause in named for edge in cause.edges}
    pruning = next(frame for frame in frames if frame["title"].startswith("Prune"))
    assert "gone" in {edge[2] for cause in pruning["causes"] for edge in cause["edges"]}


def test_a_wide_table_shows_a_part_and_says_so():
    draws = sample(random_free_network(3, 50, seed=0), 1000, seed=0)
    data = search_view(find_causes(table_of(draws), trace=True)).data
    assert len(set(data["outputs"])) == 20
    assert data["part"].startswith("Showing 20 of 50 outputs")


def test_a_search_that_finds_nothing_still_has_its_steps():
    found = find_causes(table_of(np.zeros((5, 1), dtype=bool)), trace=True)
    assert search_view(found).data["frames"][-1]["text"] == found.sentence


def test_an_untraced_search_is_refused():
    with pytest.raises(InputError, match="trace=True"):
        search_view(find_causes(TABLE))
