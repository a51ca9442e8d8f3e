"""The paper's unaided learner on draws."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import noisyor_core
from noisyor_core import Network, example, sample
from noisyor_core.certify.runs import Method, run_learner
from noisyor_core.certify.summary import explain_doubt, explain_verdict
from noisyor_core.model.distribution import members
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.events import CandidatesTried, Overclaimed
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally
from tests.model.test_classes import CLASSES
from tests.reference import networks, rows_of


def learned(target, rows, seed=0, alpha=None, algorithm="block", **options):
    assumptions = Assumptions(network_class(like=target, **options), target.p_off, target.leak)
    method = Method("likelihood" if alpha is None else "threshold", algorithm, False, alpha)
    return run_learner(sample(target, rows, seed), assumptions, method=method, trace=True)


def test_the_tally_counts_rows():
    draws, outputs = sample(example("diseases"), 1001, seed=0), (4, 0, 3)
    expected = [(~draws[:, list(members(s, outputs))]).all(axis=1).sum() for s in range(8)]
    assert Tally(draws).all_off(outputs).tolist() == expected


def test_4000_draws_recover_99_networks_in_100():
    targets = [noisyor_core.random(6, 8, 2, 0.5, 0.6, seed) for seed in range(400)]
    results = [learned(target, 4000, seed, fan_in=2) for seed, target in enumerate(targets)]
    wrong = [r for r, t in zip(results, targets, strict=True) if rows_of(r.network) != rows_of(t)]
    assert len(wrong) <= 4
    assert all(result.verdict != "certified" for result in wrong)


@pytest.mark.parametrize("algorithm", ["block", "simple"])
@pytest.mark.parametrize("alpha", [None, 0.008])
@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_every_class_is_learned_from_draws(options, alpha, algorithm):
    target = noisyor_core.random(4, 4, 2, p_off=0.7, seed=3, **options)
    result = learned(target, 500_000, alpha=alpha, algorithm=algorithm, fan_in=2, **options)
    assert (rows_of(result.network), result.verdict) == (rows_of(target), "certified")


@given(
    networks(leaks=(0, 0.1), inputs=3),
    st.sampled_from([0, 1, 5, 200]),
    st.sampled_from([None, 0, 0.05]),
    st.sampled_from(["block", "simple"]),
)
def test_few_rows_give_a_verdict_in_words_and_a_network_of_the_class(
    target, rows, alpha, algorithm
):
    result = learned(target, rows, alpha=alpha, algorithm=algorithm)
    assert list(result.assumptions.network_class.violations(result.network)) == []
    words = [explain_verdict(result), *(explain_doubt(d, target.outputs) for d in result.doubts)]
    assert not {"nan", "inf", "-inf"} & set(" ".join(words).split())
    assert result.verdict != "certified" or rows_of(result.network) == rows_of(target)


def test_the_threshold_cuts_at_half_of_alpha():
    draws = np.arange(100)[:, None] < 16  # Q is 0.84, and one parent would give 0.8
    assumptions = Assumptions(network_class(1, 0.5), 0.6)
    for alpha, accepted in [(0.081, True), (0.079, False)]:
        result = run_learner(draws, assumptions, method=Method("threshold", alpha=alpha)).traced()
        [tried] = [event for event in result.trace if isinstance(event, CandidatesTried)]
        assert (tried.answer.accepted, result.network.eta.tolist()) == (accepted, [[0.5]])
        assert result.verdict == ("certified" if accepted else "undecided")


@pytest.mark.parametrize("rows", [4000, 400_000])
def test_no_number_of_rows_is_promised_where_alpha_is_above_the_gap(rows):
    result = learned(example("diseases"), rows, alpha=0.2)
    assert (result.verdict, result.rows_needed) == ("undecided", None)
    assert "α is above the gap" in explain_verdict(result)
    assert "α is above the gap" in explain_doubt(result.doubts[0], result.network.outputs)


def test_below_the_gap_the_rows_that_the_threshold_asks_for_settle_it():
    target = example("diseases")
    result = learned(target, 300, alpha=0.02)
    assert not result.is_alpha_above_gap
    assert learned(target, result.rows_needed, alpha=0.02).verdict == "certified"


def test_blocks_that_claim_too_many_parents_leave_the_run_undecided():
    results = (learned(noisyor_core.random(seed=seed), 40, seed) for seed in range(20))
    overclaimed = [r for r in results if any(isinstance(d, Overclaimed) for d in r.doubts)]
    assert overclaimed
    assert {(r.verdict, r.network.fan_in) for r in overclaimed} == {("undecided", 2)}


@pytest.mark.parametrize("algorithm", ["block", "simple"])
@pytest.mark.parametrize("alpha", [None, 0])
def test_the_bad_bias_and_twins_are_ambiguous_and_show_the_rival(alpha, algorithm):
    twins = example("twins")
    for target, other in [
        (example("bad-bias"), example("star")),
        (twins, Network(twins.eta[:, ::-1])),
    ]:
        result = learned(target, 500_000, alpha=alpha, algorithm=algorithm)
        assert result.verdict == "ambiguous"
        found = sorted([rows_of(result.network), rows_of(result.rival)])
        assert found == sorted([rows_of(target), rows_of(other)])


@pytest.mark.parametrize("algorithm", ["block", "simple"])
@pytest.mark.parametrize(
    "target",
    [
        example("broken-tie"),
        Network([[0.25, 1, 1], [0.5, 0.25, 0.25], [1, 0.5, 1]]),
        Network(np.c_[example("triangle").eta, [0.25, 1, 1]], p_off="1/9"),
        Network(np.c_[example("star").eta, [0.25, 1, 1, 1]], p_off="1/9"),
    ],
)
def test_a_further_output_breaks_a_tie(target, algorithm):
    tied = learned(target.subnetwork(range(target.n_outputs - 1)), 200_000, algorithm=algorithm)
    result = learned(target, 200_000, algorithm=algorithm)
    assert (tied.verdict, result.verdict) == ("ambiguous", "certified")
    assert rows_of(result.network) == rows_of(target)
