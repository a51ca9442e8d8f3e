"""Rewiring, and the audit of what it finds."""

import math
from itertools import pairwise

import pytest

import noisyor_core
from noisyor_core import equivalent, example, sample
from noisyor_core.caps import CAPS
from noisyor_core.certify.rewiring import rewire
from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import CandidatesTried, OutputAdded, Rewired
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.tally import Tally
from tests.certify.draws import events, learn_from, learned, structure_of, told
from tests.model.test_classes import CLASSES
from tests.reference import distribution


@pytest.fixture(scope="module")
def rewired_runs():
    targets = (noisyor_core.random(5, 6, 2, 0.5, seed=seed) for seed in range(25))
    results = [learned(target, 250, seed, fan_in=2) for seed, target in enumerate(targets)]
    results = [result for result in results if events(result, Rewired)]
    assert len(results) >= 5
    return results


def test_rewirings_lead_from_the_last_output_to_the_result(rewired_runs):
    for result in rewired_runs:
        steps = events(result, Rewired)
        assert steps[0].before == events(result, OutputAdded)[-1].structure
        assert all(earlier.after == later.before for earlier, later in pairwise(steps))
        assert steps[-1].after == structure_of(result)
        for step in steps:
            others = [j for j in range(6) if j != step.output]
            assert step.before.subnetwork(others) == step.after.subnetwork(others)


def test_the_gain_is_the_rise_in_log_likelihood():
    target = noisyor_core.random(3, 4, 2, 0.5, seed=3)
    runs = ((sample(target, 100, seed), learned(target, 100, seed)) for seed in range(20))
    steps = [(draws, step) for draws, result in runs for step in events(result, Rewired)][:4]
    assert len(steps) == 4
    for draws, step in steps:
        outputs = [*step.neighbours, step.output]
        before, after = (
            distribution(noisyor_core.Network(each.eta()[:, outputs]))
            for each in (step.before, step.after)
        )
        rows = map(tuple, draws[:, outputs].tolist())
        assert step.gain == pytest.approx(sum(math.log(after[r] / before[r]) for r in rows))
        assert step.gain > 0


def test_the_doubts_are_about_the_rewired_network(rewired_runs):
    for result in rewired_runs:
        assert result.verdict == "undecided"
        for doubt in result.doubts:
            assert isinstance(doubt, CandidatesTried)
            chosen = doubt.question.candidates.subnetwork(doubt.answer.chosen)
            assert chosen == structure_of(result).subnetwork(doubt.question.outputs)


def test_a_wrong_edge_is_mended():
    target = example("chain")
    eta = target.eta.copy()
    eta[:, 2] = [0.5, 1, 1, 0.5]
    oracle = LikelihoodOracle(Tally(sample(target, 4000, seed=0)), told(target))
    [step] = rewire(Structure.of(eta), [2], oracle, lambda output: None)
    assert step.output == 2
    assert step.after.signature() == Structure.of(target.eta).signature()


def test_a_safe_run_is_not_rewired_and_an_unaided_one_never_is():
    target = noisyor_core.random(6, 8, 2, 0.5, seed=0)
    assert not events(learned(target, 20_000), Rewired)
    assert events(learned(target, 50), Rewired)
    assert not events(learned(target, 50, aided=False), Rewired)


@pytest.mark.parametrize("algorithm", ["block", "simple"])
@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_rewiring_stays_in_the_class(options, algorithm):
    rewirings = 0
    for seed in range(4):
        target = noisyor_core.random(4, 5, 2, leak=0.05, seed=seed, **options)
        assumptions = told(target, fan_in=2, **options)
        result = learn_from(Tally(sample(target, 12, seed)), assumptions, algorithm=algorithm)
        assert list(assumptions.network_class.violations(result.network)) == []
        rewirings += len(events(result, Rewired))
    assert rewirings


def test_several_weights_come_back_far_more_often():
    exact = {True: 0, False: 0}
    for seed in range(20):
        target = noisyor_core.random(6, 8, 3, beta=0.25, seed=seed)
        for aided in exact:
            result = learned(target, 10_000, seed + 20, aided, fan_in=3, beta=0.25)
            exact[aided] += equivalent(result.network, target)
    assert exact[True] >= 14
    assert exact[False] <= 6


def test_progress_covers_rewiring_and_never_goes_back():
    target, reports = noisyor_core.random(6, 8, 2, 0.5, seed=0), []
    tally = Tally(sample(target, 50, seed=0))
    learn_from(tally, told(target), progress=lambda *report: reports.append(report))
    shares, texts = zip(*reports, strict=True)
    assert list(shares) == sorted(shares)
    assert shares[-1] <= 1
    assert {text.split()[0] for text in texts} == {"Adding", "Rewiring", "Checking"}


def test_a_misfit_that_is_past_certifying_is_not_rewired(monkeypatch):
    target = noisyor_core.random(12, 16, 3, 0.25, seed=0)
    draws = sample(target, 300, seed=0)
    draws[:, 1] = ~draws[:, 0]
    assert events(learn_from(Tally(draws), told(target)), Rewired)
    monkeypatch.setattr(CAPS, "doubts", 0)
    result = learn_from(Tally(draws), told(target))
    assert result.verdict == "misfit"
    assert not events(result, Rewired)
