"""Learning from a bare table: estimates, ties, trust and odd tables."""

import json
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

import noisyor_core
from noisyor_core import InputError, Network, equivalent, example, random, sample
from noisyor_core.cli import noisyor
from noisyor_core.formats.table import dump_table
from noisyor_core.model.distribution import q_table

DISEASES = example("diseases")

learn = partial(noisyor_core.learn, model="paper")


def graph(network):
    return sorted(row.tobytes() for row in network.eta != 1 if row.any())


def same_draws(first, second):
    tables = (q_table(each.eta, each.p_off, each.leak) for each in (first, second))
    return np.allclose(*tables, atol=2e-5, rtol=0)  # estimates are rounded


TRUTH = {"p_off": 0.7, "eta": 0.25, "leak": 0.05, "fan_in": 2}
PARTS = [names for size in range(5) for names in combinations(TRUTH, size)]


@pytest.mark.parametrize("told", PARTS, ids="+".join)
def test_whatever_is_not_given_is_estimated(told):
    draws = sample(DISEASES.replace(leak=TRUTH["leak"]), 20_000, seed=1)
    findings = learn(draws, **{name: TRUTH[name] for name in told})
    assert findings.verdict == "certified"
    assert graph(findings.network) == graph(DISEASES)
    assert set(findings.estimates) == set(TRUTH) - set(told)
    for name, estimate in findings.estimates.items():
        assert estimate.value == pytest.approx(TRUTH[name], abs=0.02)
        assert estimate.low <= estimate.value <= estimate.high < estimate.low + 0.05
    assert findings.network.p_off == 0.7 or "p_off" not in told


@pytest.mark.parametrize(("fewest", "most"), [(0, 3), (1, 5), (4, 4)])
def test_wide_tables_with_a_faint_leak(fewest, most):
    rng = np.random.default_rng(most)
    parents = rng.integers(fewest, most, 64, endpoint=True)
    edges = rng.permuted(np.arange(8)[:, None] < parents, axis=0)
    target = Network(np.where(edges, 0.1, 1), p_off=0.75, leak=0.001)
    findings = learn(sample(target, 10_000, seed=1))
    assert (findings.verdict, graph(findings.network)) == ("certified", graph(target))
    assert findings.network.p_off == pytest.approx(0.75, abs=0.02)
    assert findings.estimates["fan_in"].value == most


@pytest.mark.parametrize(
    "told",
    [{"eta": [0.25, 0.5]}, {"eta": 0.2, "class_": "strong-weak", "weak": 0.9, "inputs": 4}],
    ids=["two weights", "strong and weak"],
)
def test_the_bias_is_estimated_in_other_classes(told):
    target = random(**({"inputs": 4} | told), outputs=7, seed=3)
    findings = learn(sample(target, 100_000, seed=1), **told)
    assert equivalent(findings.network, target)
    assert findings.network.p_off == pytest.approx(0.6, abs=0.01)


def test_the_strong_weight_must_be_given():
    with pytest.raises(InputError, match="needs eta"):
        learn(sample(DISEASES, 10, seed=1), class_="strong-weak", weak=0.9, inputs=4)


@pytest.mark.parametrize(
    "options", [{"unaided": True}, {"oracle": "threshold"}, {"algorithm": "simple"}], ids=str
)
def test_estimates_serve_every_learner(options):
    findings = learn(sample(DISEASES, 50_000, seed=1), fan_in=2, trace=True, **options)
    assert graph(findings.network) == graph(DISEASES)
    assert findings.trace
    assert "Screened" not in {type(event).__name__ for event in findings.trace}


@pytest.mark.parametrize("name", ["star", "triangle"])
def test_a_tie_that_changes_the_graph_is_ambiguous_and_no_leak_wins(name):
    findings = learn(sample(example(name), 30_000, seed=2), fan_in=2)
    assert (findings.verdict, findings.network.leak) == ("ambiguous", 0)
    assert graph(findings.network) == graph(example(name))
    assert findings.rival.n_inputs == 1
    assert same_draws(findings.network, findings.rival)


def test_a_tie_that_keeps_the_graph_is_said():
    leaky_chain = example("chain").replace(leak=0.05)
    findings = learn(sample(leaky_chain, 30_000, seed=1), fan_in=2)
    assert findings.network.leak == 0
    assert graph(findings.network) == graph(leaky_chain)
    assert "same draws" in findings.caveats[0]


def test_of_tied_graphs_the_one_with_fewer_inputs_is_preferred():
    findings = learn(sample(example("plain-or"), 20_000, seed=1))
    assert (findings.verdict, findings.network.n_inputs) == ("ambiguous", 3)
    assert findings.rival.n_inputs > 3
    assert same_draws(findings.network, findings.rival)


def test_certificates_are_right_and_enough_rows_earn_them():
    rng, verdicts = np.random.default_rng(0), []
    for seed in range(16):
        eta, p_off = rng.uniform((0.05, 0.5), (0.4, 0.85))
        target = random(6, 8, 2, eta, p_off, seed, leak=seed % 2 / 20)
        for rows in 1_000, 20_000:
            findings = learn(sample(target, rows, seed))
            assert findings.verdict != "misfit"
            assert findings.verdict != "certified" or graph(findings.network) == graph(target)
        verdicts.append(findings.run.verdict if findings.lone_inputs else findings.verdict)
    assert verdicts.count("certified") >= 14


def test_intervals_cover_the_truth_and_are_no_wider_than_need_be():
    target = random(8, 12, 3, 0.25, 0.7, seed=1, leak=0.05)
    runs = [learn(sample(target, 6_000, seed), fan_in=3).estimates for seed in range(50)]
    for name in "p_off", "eta", "leak":
        values, lows, highs = np.transpose([run[name] for run in runs])
        assert ((lows <= TRUTH[name]) & (TRUTH[name] <= highs)).sum() >= 43
        assert (highs - lows).mean() < 1.4 * 2 * 1.96 * values.std()


@pytest.mark.parametrize("rows", [0, 1, 2, 5, 12])
def test_a_handful_of_rows_is_undecided(rows):
    findings = learn(sample(DISEASES, rows, seed=1))
    assert findings.verdict == "undecided"
    assert np.isfinite(list(findings.estimates.values())).all()


def test_one_column_fixes_no_number():
    findings = learn(sample(DISEASES, 5_000, seed=1)[:, :1])
    assert findings.verdict == "ambiguous"
    assert findings.estimates["p_off"][1:] == (0, 1)


@pytest.mark.parametrize("value", [False, True])
def test_a_constant_table_is_never_certified(value):
    assert learn(np.full((500, 3), value)).verdict != "certified"


@pytest.mark.parametrize("told", [{"p_off": 0}, {"p_off": 1}, {"eta": 0}, {"leak": 1}], ids=str)
def test_extreme_given_numbers_still_get_an_answer(told):
    findings = learn(sample(DISEASES, 3_000, seed=1), **told)
    assert findings.verdict == "misfit"
    assert "nan" not in findings.diagnosis.evidence


@pytest.mark.parametrize(
    ("extra", "verdict", "note"),
    [
        (lambda first: first & False, "certified", "Never on"),
        (lambda first: first | True, "misfit", "Always on"),
        (lambda first: first, "misfit", "Y7 = Y1"),
    ],
)
def test_an_odd_column_is_named_and_does_not_bend_the_estimates(extra, verdict, note):
    draws = sample(DISEASES, 5_000, seed=1)
    findings = learn(np.column_stack([draws, extra(draws[:, 0])]))
    assert findings.verdict == verdict
    assert note in findings.notes[0]
    assert findings.network.p_off == pytest.approx(0.7, abs=0.02)
    assert graph(findings.network.subnetwork(range(6))) == graph(DISEASES)


def test_progress_only_rises():
    shares = []
    learn(sample(DISEASES, 2_000, seed=1), progress=lambda share, _: shares.append(share))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1


def test_the_command_reports_estimates_as_estimates(tmp_path):
    path = tmp_path / "draws.csv"
    path.write_bytes(dump_table(sample(DISEASES, 8_000, seed=1), DISEASES.outputs))
    arguments = ["learn", str(path), "--eta", "1/4"]
    answer = json.loads(CliRunner().invoke(noisyor, [*arguments, "--json"]).stdout)
    assert set(answer["estimated"]) == {"p_off", "leak", "fan_in"}
    assert answer["estimated"]["p_off"]["value"] == answer["network"]["p_off"]
    assert any("header" in note for note in answer["notes"])
    text = CliRunner().invoke(noisyor, arguments).stdout
    assert answer["assumed"].startswith(
        "fan-in at most 3, η = 0.25, one p for all inputs, one leak"
    )
    for part in "Verdict: certified", "Assumed:", "header", "≈ 0.7", "95% interval":
        assert part in text
