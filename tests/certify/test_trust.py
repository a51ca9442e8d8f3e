"""What the verdicts promise, by simulation."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import outside_tables
from benchmarks.recovery import SETTINGS, outcomes, settled
from noisyor_core import Network, equivalent, example, sample
from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.certify.summary import explain_doubt, explain_verdict
from noisyor_core.model.distribution import q_table
from noisyor_core.paper import likelihood
from noisyor_core.paper.tally import Tally
from tests.certify.draws import ExpectedTally, learn_from, learned, told
from tests.reference import every_network, networks

SMALL = SETTINGS[0]


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_few_rows_recover_nine_networks_in_ten_and_more_certify_them(setting):
    assert outcomes(setting, setting.few_rows, range(50))["exact"] >= 45
    assert outcomes(setting, setting.rows_to_certify, range(300))["certified"] >= 270


def test_4000_draws_recover_99_networks_in_100():
    assert outcomes(SMALL, 4000, range(300))["exact"] >= 297


@pytest.mark.parametrize("rows", [20, 200, 1000, 3000])
def test_data_from_the_class_is_seldom_wrongly_certified_or_called_a_misfit(rows):
    found = outcomes(SMALL, rows, range(100))
    assert found["wrong and certified"] <= 1
    assert found["misfit"] <= 2


def test_control_without_margins_wrong_networks_are_certified(monkeypatch):
    monkeypatch.setattr(likelihood, "DELTA", 1e9)
    assert outcomes(SMALL, 200, range(100))["wrong and certified"] > 10


def test_control_a_wrong_model_that_mimics_the_class_is_certified():
    """At p = 0.6 one private parent with η = 0.1 is two with η = ½."""
    target = Network([[0.1]], p_off=0.6)
    result = learned(target, 20_000, fan_in=2, eta=0.5)
    assert result.verdict == "certified"
    assert not equivalent(result.network, target)


@pytest.mark.parametrize("eta", [0.25, "0.1,0.4"])
@pytest.mark.parametrize(
    "make",
    [outside_tables.unequal_biases, outside_tables.more_weights, outside_tables.noisy_copies],
)
def test_data_from_outside_the_class_is_a_misfit(make, eta):
    assumptions = told(Network([[1]], outside_tables.P_OFF), fan_in=3, eta=eta)
    for seed in range(8):
        assert learn_from(Tally(make(20_000, seed).draws), assumptions).verdict == "misfit"


def test_the_rows_asked_for_are_enough_and_not_twice_too_many():
    assert settled(SMALL, range(80), share=1) >= 0.8
    assert settled(SMALL, range(80), share=0.5) <= 0.5


def test_ambiguous_is_said_of_exactly_the_networks_that_have_a_twin():
    targets = list(every_network(2, 2, (0.25, 0.5)))
    chances = [tuple(q_table(target.eta, 0.6).round(12)) for target in targets]
    for target, own in zip(targets, chances, strict=True):
        result = learn_from(ExpectedTally(target), told(target, fan_in=2, eta=[0.25, 0.5]))
        assert result.verdict == ("ambiguous" if chances.count(own) > 1 else "certified")
    assert Counter(Counter(chances).values())[2] == 1


@pytest.mark.parametrize("name", ["twins", "bad-bias"])
def test_a_rival_gives_the_same_draws(name):
    target = example(name)
    result = learned(target, 100_000)
    assert result.verdict == "ambiguous"
    assert not equivalent(result.network, result.rival)
    for found in result.network, result.rival:
        assert q_table(found.eta, found.p_off) == pytest.approx(q_table(target.eta, target.p_off))


def test_a_rival_is_found_among_the_99_tied_wirings_at_a_bad_bias_of_fan_in_4():
    odd = [row for row in product((0.5, 1), repeat=4) if row.count(1) % 2]
    target = Network(odd, p_off=0.5047863260973716)
    result = learn_from(ExpectedTally(target), told(target))
    assert (result.verdict, result.doubts) == ("ambiguous", ())


@pytest.mark.parametrize("aided", [True, False])
def test_networks_that_differ_only_on_more_than_k_plus_1_outputs_are_not_ambiguous(aided):
    eta = [[0.25, 0.25, 0.25, 1], [0.25, 0.25, 1, 0.25], [1, 1, 0.25, 0.25]]
    target = Network(eta, p_off=1 / 9)
    result = learn_from(ExpectedTally(target), told(target), aided)
    assert (result.verdict, result.rival) == ("undecided", None)
    assert "tied in every SEQ" in explain_doubt(result.doubts[-1], target.outputs)


def test_a_doubtful_link_marks_the_edge_that_is_there_and_the_one_that_could_be():
    apart, joined = Network([[0.5, 1], [1, 0.5]]), Network([[0.5, 0.5]])
    marked = []
    for target in apart, joined:
        result = learn_from(ExpectedTally(target, rows=100), told(target))
        assert equivalent(result.network, target)
        assert result.rows_needed > 100
        assert {edge.rows_needed for edge in result.doubtful_edges} == {result.rows_needed}
        marked.append({edge._replace(rows_needed=None) for edge in result.doubtful_edges})
    assert marked[0] == {DoubtfulEdge(1, 1, True, None), DoubtfulEdge(0, 1, False, None)}
    assert marked[1] == {DoubtfulEdge(0, 1, True, None), DoubtfulEdge(None, 1, False, None)}
    assert learned(joined, 4000).doubtful_edges == ()


def test_edges_that_are_not_marked_are_right():
    wrong_runs = unmarked = 0
    for seed in range(60):
        target = SMALL.target(seed)
        result = learned(target, 250, seed + 60, fan_in=2)
        trusted = result.network.eta != 1
        for edge in result.doubtful_edges:
            if edge.present:
                trusted[edge.input, edge.output] = False
        for fed in trusted:
            assert (target.eta[:, fed] != 1).all(axis=1).any()
        wrong_runs += not equivalent(result.network, target)
        unmarked += trusted.sum()
    assert wrong_runs >= 10
    assert unmarked >= 100


@pytest.mark.parametrize(
    ("column", "eta", "verdict", "parents"),
    [
        (lambda draws: False, 0.5, "certified", 0),
        (lambda draws: True, 0.5, "misfit", 2),
        (lambda draws: draws[:, 0], 0.5, "misfit", 2),
        (lambda draws: draws[:, 0], 0, "certified", 2),
    ],
    ids=["never on", "always on", "a copy despite noise", "a copy of a plain OR"],
)
def test_constant_and_duplicated_columns(column, eta, verdict, parents):
    target = Network([[eta, 1, 1], [eta, eta, 1]])
    draws = sample(target, 4000, seed=0)
    draws[:, 2] = column(draws)
    result = learn_from(Tally(draws), told(target))
    assert result.verdict == verdict
    assert np.count_nonzero(result.network.eta[:, 2] != 1) == parents
    assert all(2 in misfit.outputs for misfit in result.misfits)


def test_no_rows_leave_everything_open():
    result = learned(example("chain"), 0)
    assert (result.verdict, result.network.n_inputs, result.rows_needed) == ("undecided", 0, None)


@given(networks(leaks=(0, 0.1, 1)), st.sampled_from([0, 1, 5, 300]), st.sampled_from([0, 0.6, 1]))
def test_any_table_gets_an_answer_in_the_class_whatever_is_assumed(target, rows, p_off):
    assumptions = told(target, fan_in=2, eta=[0, 0.5])._replace(p_off=p_off)
    result = learn_from(Tally(sample(target, rows, seed=0)), assumptions)
    assert list(assumptions.network_class.violations(result.network)) == []
    assert result.largest_query <= 3
    assert "nan" not in explain_verdict(result)
    for edge in result.doubtful_edges:
        has_it = edge.input is not None and result.network.eta[edge.input, edge.output] != 1
        assert edge.present == has_it
