"""`learn` with both models: the choice between them, the options and the report."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.trust import graph
from noisyor_core import InputError, Network, equivalent, example, learn, random, sample
from noisyor_core.certify import auto
from noisyor_core.cli import learn_report, noisyor
from noisyor_core.formats.table import dump_table

DISEASES = example("diseases")
EDGES = np.array([[1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1]], dtype=bool)
UNEQUAL = Network(np.where(EDGES, np.linspace(0.1, 0.5, 7), 1), [0.9, 0.7], leak=0.02)


@pytest.fixture
def written(tmp_path):
    def write(network, rows):
        path = tmp_path / "draws.csv"
        path.write_bytes(dump_table(sample(network, rows, seed=1), network.outputs))
        return str(path)

    return write


def test_a_table_from_the_class_keeps_the_papers_network_and_its_estimates():
    findings = learn(sample(DISEASES, 4000, seed=1))
    assert (findings.model, findings.verdict) == ("paper", "certified")
    assert graph(findings.network.eta != 1) == graph(DISEASES.eta != 1)
    assert {cause.support for cause in findings.causes} == {"solid"}
    assert findings.causes[0].p_off == findings.estimates["p_off"]
    assert (findings.rows, findings.outputs) == (4000, 6)


@pytest.mark.parametrize(
    "target",
    [UNEQUAL, Network(np.where(EDGES, 0.3, 1), [0.9, 0.81])],
    ids=["the paper's misfits", "the paper's has identical inputs"],
)
def test_other_tables_get_the_free_model(target):
    findings = learn(sample(target, 4000, seed=1))
    assert (findings.model, findings.verdict, findings.estimates) == ("free", "fitted", {})
    assert graph(findings.network.eta != 1) == graph(EDGES)
    assert tuple(cause.name for cause in findings.causes) == findings.network.inputs
    assert findings.trace


def test_no_certificate_stands_where_the_free_model_finds_another_graph():
    """With the leak given as 0, only a triangle is in the class. A star with leaks fits too."""
    draws = sample(example("triangle"), 200_000, seed=1)
    assert learn(draws, model="paper", fan_in=2, leak=0).verdict == "certified"
    findings = learn(draws, fan_in=2, leak=0)
    assert (findings.model, findings.verdict) == ("paper", "undecided")
    assert "free model" in findings.explanation
    assert {cause.support for cause in findings.causes} == {"tentative"}


@pytest.mark.parametrize("spread", [0, 0.3])
def test_independent_columns_have_no_cause(spread):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        findings = learn(rng.random((1000, 10)) < 0.1 + spread * rng.random(10))
        assert not findings.causes
        assert findings.verdict != "certified"


def test_a_wide_table_from_the_class_needs_no_free_search(monkeypatch):
    monkeypatch.setattr(auto, "_SMALL_OUTPUTS", 4)
    monkeypatch.delattr(auto, "Search")
    own = np.where(np.eye(7)[[0, 0, 5]], 0.25, 1)
    findings = learn(sample(Network([*np.where(EDGES, 0.25, 1), *own], 0.7), 20_000, seed=1))
    assert (findings.model, findings.verdict) == ("paper", "ambiguous")
    assert graph(findings.network.eta != 1) == graph(EDGES)
    assert np.flatnonzero(findings.network.leaks).tolist() == [0, 5]


def test_an_approximate_likelihood_does_not_overrule_a_graph_that_both_models_find():
    """Two of these causes share a pair, where Bethe's likelihood is hundreds too high."""
    target = random(12, 16, 3, 0.25, 0.7, seed=7104)
    findings = learn(sample(target, 10_000, seed=4))
    assert (findings.model, findings.verdict) == ("paper", "certified")
    assert graph(findings.network.eta != 1) == graph(target.eta != 1)


def test_a_number_of_causes_asks_for_the_free_model():
    findings = learn(sample(DISEASES, 2000, seed=1), causes=2)
    assert (findings.model, len(findings.causes)) == ("free", 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "best"}, "auto, paper, free"),
        ({"model": "paper", "causes": 2}, "finds the number of causes itself"),
        ({"model": "free", "p_off": 0.5}, "finds every number"),
        ({"causes": 2, "unaided": True}, "finds every number"),
        ({"causes": "two"}, "whole number"),
        ({"outputs": ["a", "b"]}, "2 names for 6 outputs"),
    ],
    ids=str,
)
def test_options_that_cannot_be_met_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        learn(sample(DISEASES, 100, seed=1), **options)


def test_draws_get_their_names_back_and_the_run_can_be_replayed():
    draws = sample(DISEASES, 4000, seed=1)
    findings = learn(draws, outputs=DISEASES.outputs)
    assert equivalent(findings.network, DISEASES, within=0.05)
    again = findings.run.traced()
    assert (again.network, again.queries) == (findings.network, findings.queries)
    assert (findings.trace, bool(again.trace)) == ((), True)


def test_unknown_cells_cost_the_papers_learner_their_rows_and_the_free_model_nothing():
    cells = sample(DISEASES, 8000, seed=1).astype(float)
    cells[np.random.default_rng(0).random(cells.shape) < 0.15] = np.nan
    whole = int((~np.isnan(cells)).all(axis=1).sum())
    paper, either = learn(cells, fan_in=2, eta=0.25, p_off=0.7), learn(cells)
    assert (paper.rows, paper.verdict) == (whole, "certified")
    assert f"Left out {8000 - whole:,} rows" in " ".join(paper.notes)
    assert (either.rows, either.model) == (8000, "free")
    assert graph(paper.network.eta != 1) == graph(DISEASES.eta != 1)


def test_progress_only_rises_through_both_models():
    shares = []
    learn(sample(UNEQUAL, 2000, seed=1), progress=lambda share, _: shares.append(share))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.2 < shares[-1] <= 1


def test_the_command_reports_the_free_model(written):
    arguments = ["learn", written(UNEQUAL, 4000), "--leave-out", "Y7"]
    answer = json.loads(CliRunner().invoke(noisyor, [*arguments, "--json"]).stdout)
    assert [answer[key] for key in ("model", "rows", "outputs")] == ["free", 4000, 6]
    inputs = answer["network"]["inputs"]
    assert [each["name"] for each in answer["causes"]] == [each["name"] for each in inputs]
    for cause, node in zip(answer["causes"], inputs, strict=True):
        assert cause["support"] == "solid"
        assert cause["p_off"]["low"] < node["p_off"] < cause["p_off"]["high"]
    text = CliRunner().invoke(noisyor, arguments).stdout
    for part in "Verdict: fitted", "4,000 rows of 6 outputs", "Cause 1: solid, on in":
        assert part in text


@pytest.mark.parametrize("target", [DISEASES, UNEQUAL], ids=["paper", "free"])
def test_a_small_table_is_learned_without_the_slow_imports(written, target):
    command = [sys.executable, "-X", "importtime", "-m", "noisyor_core", "learn"]
    done = subprocess.run([*command, written(target, 4000)], capture_output=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"scipy", "pandas", "pydantic", "networkx"}


@pytest.mark.parametrize("told", [{}, {"model": "paper"}, {"eta": 0.5, "p_off": 0.5}], ids=str)
@pytest.mark.parametrize(
    "cells",
    [
        np.zeros((0, 3)),
        np.zeros((50, 3)),
        np.ones((50, 3)),
        np.arange(50)[:, None] % 2,
        np.array([[1, np.nan, 0], [np.nan, 0, 1], [0, 1, np.nan]] * 20),
        np.array([[1, np.nan], [0, 1], [1, 0]]),
    ],
    ids=["no rows", "never on", "always on", "one column", "no whole row", "three rows"],
)
def test_an_odd_table_gets_a_report_with_no_nan(cells, told):
    findings = learn(cells, **told)
    json.dumps(learn_report.as_dict(findings), allow_nan=False)
    text = "\n".join(learn_report.in_words(findings))
    assert f"Used {findings.rows} row" in text
    assert "nan" not in text
    assert findings.verdict != "certified" or "eta" in told
