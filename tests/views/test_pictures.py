from itertools import combinations

import numpy as np
import pytest

from noisyor_core.api.random import random
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.views import text
from noisyor_core.views.diagram import diagram
from noisyor_core.views.layout import clear_spots, crossings, node_order, tidied
from noisyor_core.views.network.inference import in_words, inference_view, inferred
from noisyor_core.views.palette import block_letter


@pytest.mark.parametrize("seed", range(5))
def test_the_layout_removes_most_crossings(seed):
    is_edge = random(12, 16, seed=seed).eta != 1
    pairs = combinations(np.argwhere(is_edge), 2)
    assert crossings(is_edge) == sum((i - k) * (j - m) < 0 for (i, j), (k, m) in pairs)
    assert crossings(is_edge[np.ix_(*node_order(is_edge))]) < crossings(is_edge) / 3
    assert node_order(is_edge, keep_outputs=True)[1] == list(range(16))


def test_marks_avoid_the_place_where_two_edges_cross():
    assert clear_spots([(0, 0), (200, 200)]) == [0.5, 0.5]
    assert 0.5 not in clear_spots([(0, 200), (200, 0)])


def test_long_names_are_wrapped_whole_and_large_networks_become_a_matrix():
    [node] = diagram(Network([[0.5]], inputs=["x" * 200]))["inputs"]
    assert "".join(node["lines"]) == "x" * 200
    assert node["y"] > 16 * len(node["lines"])
    assert "matrix" not in diagram(random(100, 100, seed=1))
    assert "matrix" in diagram(random(100, 101, seed=1))


def test_blocks_never_share_a_letter():
    assert [block_letter(n) for n in (0, 25, 26)] == ["A", "Z", "AA"]
    assert len({block_letter(n) for n in range(1000)}) == 1000


def test_a_picture_keeps_the_networks_order_and_gives_an_input_one_label():
    network = random(5, 7, seed=3)
    drawn = diagram(network)
    for layer in "inputs", "outputs":
        from_left = sorted(drawn[layer], key=lambda node: node["x"])
        assert tuple(node["name"] for node in from_left) == getattr(network, layer)
    assert (drawn["inputs"][0]["lines"], drawn["inputs"][0]["letter"]) == (["X1"], "")


def test_unequal_numbers_are_shown_and_survive_tidying():
    network = Network([[1, 0.123456789], [0.5, 1]], p_off=[0.9, 0.6], leak=[0, 0.02])
    drawn = diagram(network)
    assert drawn["inputs"][1]["lines"] == ["X2", "p = 0.6"]
    assert drawn["outputs"][1]["lines"] == ["Y2", "leak 0.02"]
    assert drawn["edges"][0]["weight"] == "0.123"
    assert tidied(network) == Network(
        [[0.5, 1], [1, 0.123456789]], [0.6, 0.9], [0, 0.02], inputs=["X2", "X1"]
    )


def test_the_words_follow_the_latest_mark_and_name_explaining_away():
    found = inferred(example("diseases"), (("Fever", True), ("Rash", True)))
    assert in_words(found, "Rash") == (
        "With Rash on too: Measles rises from 61% to 100%, Flu falls from 61% to 35%. "
        "Measles now accounts for Fever, and so explains Flu away."
    )
    assert "away" not in in_words(found)
    drawn = inference_view(found).data["diagram"]
    assert [node["letter"] for node in drawn["inputs"]] == ["35%", "30%", "30%", "100%"]


def test_names_are_escaped_for_each_markup():
    assert text.markdown("*a*_$") == r"\*a\*\_\$"
    assert text.latex(r"a_$\{") == r"\text{a\_\$\textbackslash{}\{}"
    assert text.plotly("<b>$%{y}") == "&lt;b&gt;&#36;&#37;{y}"
