"""The free learner, told nothing."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.free_networks import hub, n_exact, nested, overlapping, table_of, two_causes
from benchmarks.free_trust import tally
from noisyor_core import Network, example, sample, score
from noisyor_core.errors import InputError
from noisyor_core.free import discovery
from noisyor_core.free.discovery import find_causes
from noisyor_core.model.random_networks import random_free_network

DRAWS = sample(hub(0), 3000, seed=0)


def learned(network, rows, seed=0, unknown=0, **options):
    return find_causes(table_of(sample(network, rows, seed), unknown, seed), **options)


def is_exact(network, found):
    return n_exact(network.eta < 1, found.network.eta < 1) == len(found.causes) == network.n_inputs


@pytest.mark.parametrize("unknown", [0, 0.3])
@pytest.mark.parametrize("make", [two_causes, nested, hub, overlapping])
def test_small_structured_networks_are_found(make, unknown):
    found = learned(make(1), 5000, unknown=unknown)
    assert is_exact(make(1), found)
    assert (found.verdict, found.exact, found.flip_fits_better) == ("fitted", True, False)


def test_many_causes_are_explored_on_a_sample_and_settled_on_all_rows(monkeypatch):
    monkeypatch.setattr(discovery, "_EXPLORED_CELLS", 1)
    network = random_free_network(20, 100, seed=1)
    found = learned(network, 8000)
    assert is_exact(network, found)
    assert (found.verdict, found.exact, found.rows) == ("fitted", False, 8000)


def test_solid_causes_are_true_and_intervals_hold_on_few_rows():
    counts = Counter()
    for seed in range(12):
        for network in two_causes(seed), nested(seed):
            counts.update(tally(network, learned(network, 300, seed)))
    assert counts["true"] >= 0.95 * counts["solid"] > 20
    kinds = "p", "η", "leak"
    assert 0.9 <= sum(counts[f"{k} held"] for k in kinds) / sum(counts[k] for k in kinds) <= 0.99


def test_shuffled_columns_have_no_cause_but_are_causes_of_their_own():
    runs = [
        find_causes(table_of(np.random.default_rng(seed).permuted(DRAWS[:500], axis=0)))
        for seed in range(50)
    ]
    assert sum(bool(found.causes) for found in runs) <= 1
    assert runs[0].lone == runs[0].network.outputs


def test_the_same_rows_in_any_order_give_the_same_answer():
    assert find_causes(table_of(DRAWS)) == find_causes(table_of(DRAWS[::-1]), trace=True)


def test_the_likelihood_is_that_of_the_reported_network():
    found = find_causes(table_of(DRAWS))
    assert found.log_likelihood == pytest.approx(score(found.network, DRAWS).log_likelihood)
    assert [cause.p_off.value for cause in found.causes] == list(found.network.p_off)
    assert tuple(cause.name for cause in found.causes) == found.network.inputs


def test_two_children_fix_no_numbers_and_one_child_is_a_leak():
    found = learned(Network([[0.3, 0.3, 1, 1], [1, 1, 0.3, 1]], 0.7), 5000)
    (cause,) = found.causes
    assert (cause.support, cause.p_off) == ("tentative", None)
    assert [edge.eta for edge in cause.edges] == [None, None]
    assert found.lone == ("Y3",)


def test_a_star_that_may_be_a_triangle_is_not_solid():
    assert {cause.support for cause in learned(example("triangle"), 20_000).causes} == {"tentative"}


def test_a_misfit_keeps_its_causes_and_names_what_is_left():
    found = find_causes(table_of(np.column_stack([DRAWS, ~DRAWS[:, 0]])))
    assert (found.verdict, len(found.causes)) == ("misfit", 4)
    assert found.unexplained[0].sentence.startswith("Y1 and Y13 are on together in 0% of rows")


def test_parity_is_a_misfit_though_every_pair_fits():
    coins = np.random.default_rng(0).random((1000, 2)) < 0.5
    found = find_causes(table_of(np.column_stack([coins, coins[:, 0] ^ coins[:, 1]])))
    assert found.unexplained[0].outputs == ("Y1", "Y2", "Y3")


def test_a_flipped_table_is_told_so():
    found = find_causes(table_of(~sample(overlapping(0), 2000, seed=0)))
    assert found.flip_fits_better
    assert "0 and 1 exchanged" in found.notes[0]


def test_faint_edges_are_added_as_doubtful_and_predict_new_rows_better(monkeypatch):
    strong = random_free_network(5, 60, seed=2, p_on=(0.1, 0.3))
    faint = np.random.default_rng(2).uniform(0.96, 1, strong.eta.shape)
    network = strong.replace(eta=np.minimum(strong.eta, faint))
    found, held_out = learned(network, 2000), sample(network, 5000, seed=1)
    monkeypatch.setattr(discovery, "has_faint_edges", lambda found: False)
    strict = learned(network, 2000)
    assert score(found.network, held_out).log_likelihood > (
        score(strict.network, held_out).log_likelihood + 0.02
    )
    edges = [edge for cause in found.causes for edge in cause.edges]
    assert np.mean([edge.doubtful for edge in edges if edge.eta.value > 0.97]) > 0.9
    assert not any(edge.doubtful for edge in edges if edge.eta.value < 0.7)


@pytest.mark.parametrize(("asked", "solid"), [(0, 0), (4, 4), (7, 4)])
def test_a_given_number_of_causes_is_kept_and_spare_ones_are_tentative(asked, solid):
    causes = find_causes(table_of(DRAWS), asked).causes
    assert [cause.support for cause in causes] == ["solid"] * solid + ["tentative"] * (
        asked - solid
    )


def test_a_start_loses_its_copies_and_its_inputs_with_one_child():
    network = two_causes(0)
    start = Network([*network.eta, network.eta[0], [1, 1, 1, 1, 0.9]], 0.9)
    found = learned(network, 3000, start=start, trace=True)
    assert len(found.events[0].numbers.p_off) == 2
    assert is_exact(network, found)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "table",
    [
        table_of(DRAWS[:1]),
        table_of(DRAWS[:, :1]),
        table_of(DRAWS & False),
        table_of(DRAWS | True),
        table_of(DRAWS, unknown=1),
    ],
)
def test_a_table_with_nothing_to_find_gets_an_empty_network(table):
    found = find_causes(table)
    assert (found.causes, found.verdict) == ((), "fitted")
    assert np.isfinite([found.bic, *np.ravel(found.leaks)]).all()


@pytest.mark.parametrize(
    ("rows", "causes", "words"),
    [(0, None, "no rows"), (9, -1, "causes"), (9, 1.5, "causes"), (9, 67, "the limit is 66")],
)
def test_bad_input_is_refused(rows, causes, words):
    with pytest.raises(InputError, match=words):
        find_causes(table_of(DRAWS[:rows]), causes)


def test_progress_rises_and_can_stop_the_search():
    shares = []

    def progress(share, sentence):
        shares.append(share)
        if len(shares) == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_causes(table_of(DRAWS), progress=progress)
    assert 0 < shares[0] < shares[-1] < 1
    assert shares == sorted(shares)
