"""Each experiment's numbers, against the same learning done the plain way."""

import numpy as np
import pytest
from scipy.stats import binomtest, kstest

from noisyor_core import equivalent, learn, sample, sweep
from noisyor_core.analysis.experiments.design import run_seeds, wilson_interval
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows


@pytest.mark.parametrize(("successes", "runs"), [(0, 1), (1, 1), (0, 30), (7, 30), (999, 1000)])
def test_intervals_are_scipys(successes, runs):
    expected = binomtest(successes, runs).proportion_ci(method="wilson")
    assert wilson_interval(successes, runs) == pytest.approx(tuple(expected), abs=1e-12)


def test_recovery_counts_what_learn_does_on_the_same_draws():
    result = sweep(rows=[400, 30_000], runs=8, seed=3, workers=1)
    points = {point.rows: point for point in result.design.points}
    for line in result.table:
        told = {"fan_in": 2, "eta": 0.5, "p_off": 0.6, "unaided": line["oracle"] != "aided"}
        told["oracle"] = "threshold" if line["oracle"] == "threshold" else "likelihood"
        right = certified = unrescued = 0
        for run in range(8):
            target, rows, seed = result.design.trial(run, points[line["rows"]])
            learned = learn(sample(target, rows, seed), trace=True, **told)
            rounds = [event for event in learned.trace if isinstance(event, CandidatesTried)]
            is_right = equivalent(learned.network, target)
            right += is_right
            certified += learned.verdict == "certified"
            unrescued += is_right and all(tried.answer.accepted for tried in rounds)
        counts = line["recovered"], line["certified"], line["without_rescue"]
        assert counts == (right, certified, unrescued)
        if line["oracle"] == "threshold":
            tested = frequencies_tested(2, target.n_outputs)
            assert line["hoeffding_rows"] == hoeffding_rows(learned.run.method.alpha, tested)
    assert any(0 < line["without_rescue"] < line["recovered"] for line in result.table)


def test_runs_and_seeds_give_different_targets_and_draws():
    seeds = [each for seed in range(20) for run in range(20) for each in run_seeds(seed, run)]
    assert len(set(seeds)) == len(seeds)


def test_the_bias_of_theorem_4_4_is_uniform():
    design = sweep("uniform", start=False).design
    biases = [design.trial(run, design.points[0]).network.p_off for run in range(500)]
    assert kstest(biases, "uniform").pvalue > 0.01


def test_failures_gather_at_the_bad_bias_which_the_usual_grid_holds():
    table = sweep("bias", example="triangle", oracle="likelihood", runs=10, workers=1).table
    [bad] = [line for line in table if line["gap"] == 0]
    assert bad["p_off"] == pytest.approx(1 / 9)
    assert bad["rate"] <= 0.5
    assert bad["certified"] == 0
    assert all(line["rate"] == 1 for line in table if line["gap"] > 0.002)


def test_seqs_are_those_that_learn_asks():
    result = sweep("size", sizes=[6], fan_in=2, runs=4, workers=1)
    for line in result.table:
        point = result.design.points[line["fan_in"] - 1]
        told = {"fan_in": line["fan_in"], "eta": 0.5, "algorithm": line["learner"]}
        targets = [point.draw(0.6, run_seeds(0, run)[0]) for run in range(4)]
        learned = [learn(target=target, **told) for target in targets]
        assert line["mean_seqs"] == np.mean([each.queries for each in learned])
        assert line["largest_seq"] == max(each.largest_query for each in learned)
        if line["learner"] == "simple":
            assert line["frequencies"] == sum(2**size - 1 for size in range(1, 7))


def test_a_gap_out_of_reach_leaves_its_cell_empty_and_alpha_stated():
    many = {"fan_in": 6, "eta": "0.1,0.2,0.3,0.4,0.5", "class_": "per-input"}
    [line] = sweep(inputs=2, outputs=2, rows=100, oracle="threshold", runs=1, **many).table
    assert (line["gap"], line["alpha"]) == (None, 0.01)


def test_unequal_biases_defeat_the_papers_learner_and_not_the_free_one():
    result = sweep("spread", spreads=[0, 0.6], runs=5, workers=1)
    biases = result.design.trial(0, 0.6).network.biases
    assert sorted(biases) == pytest.approx([0.3, 0.6, 0.9])
    rates = {(line["learner"], line["spread"]): line["rate"] for line in result.table}
    assert min(rates["paper", 0], rates["free", 0], rates["free", 0.6]) >= 0.8
    assert rates["paper", 0.6] <= 0.4
