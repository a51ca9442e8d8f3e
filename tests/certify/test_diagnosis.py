"""A misfit says where the network fails, and which assumption most likely broke."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks import outside_tables as outside
from noisyor_core import example, learn, sample
from noisyor_core.certify.diagnosis import relaxed
from noisyor_core.certify.diagnosis.causes import Cause
from noisyor_core.cli import noisyor
from noisyor_core.formats.table import dump_table
from noisyor_core.model.distribution import q
from noisyor_core.paper.tally import Tally

DISEASES = example("diseases")


@pytest.mark.parametrize(
    ("make", "told", "cause"),
    [
        (outside.unequal_biases, {}, Cause.UNEQUAL_BIASES),
        (outside.more_weights, {}, Cause.MORE_WEIGHTS),
        (outside.larger_fan_in, {"fan_in": 3}, Cause.LARGER_FAN_IN),
        (outside.exclusion, {}, Cause.EXCLUSION),
        (outside.noisy_copies, {}, Cause.NOT_NOISY_OR),
    ],
)
def test_the_broken_assumption_is_named(make, told, cause):
    findings = learn(make(20_000, 0).draws, **told)
    assert (findings.verdict, findings.diagnosis.cause) == ("misfit", cause)


def test_a_wrong_given_number_is_blamed_before_the_class():
    diagnosis = learn(sample(DISEASES, 10_000, seed=1), p_off=0.5, eta=0.25).diagnosis
    assert diagnosis.cause is Cause.WRONG_NUMBERS
    assert "p = 0.7," in diagnosis.evidence


def test_a_duplicated_column_is_blamed():
    draws = sample(DISEASES, 5_000, seed=1)
    diagnosis = learn(np.column_stack([draws, draws[:, 2]])).diagnosis
    assert diagnosis.cause is Cause.ODD_COLUMNS
    assert "Y7 equals Y3" in diagnosis.evidence


def test_a_table_that_fits_has_no_diagnosis():
    assert learn(sample(DISEASES, 5_000, seed=1)).diagnosis is None


def test_the_worst_output_and_its_pairs_are_those_that_were_spoiled():
    draws = sample(DISEASES, 10_000, seed=1)
    draws[::8, 4] = True
    findings = learn(draws, fan_in=2, eta=0.25, p_off=0.7)
    diagnosis, network = findings.diagnosis, findings.network
    assert diagnosis.worst_outputs[0] == 4
    assert 4 in diagnosis.pairs.worst_pairs(1)[0]
    assert diagnosis.pairs.observed[0, 4] == pytest.approx((draws[:, 0] & draws[:, 4]).mean())
    both_on = 1 - q(network, [0]) - q(network, [4]) + q(network, [0, 4])
    assert diagnosis.pairs.predicted[0, 4] == pytest.approx(both_on)


def test_the_freest_model_finds_each_bias_and_weight():
    rng = np.random.default_rng(1)
    eta, p_off = np.array([[0.1, 0.3, 0.5, 1, 1], [1, 1, 0.2, 0.4, 0.2]]), np.array([0.5, 0.8])
    is_on = rng.random((100_000, 2)) > p_off
    draws = rng.random((100_000, 5)) > (eta ** is_on[:, :, None]).prod(axis=1)
    model = relaxed.grow(Tally(draws).patterns(range(5)))
    order = model.p_off.argsort()
    assert model.p_off[order] == pytest.approx(p_off, abs=0.02)
    assert model.eta[order] == pytest.approx(eta, abs=0.02)


def test_the_command_gives_the_diagnosis(tmp_path):
    draws = sample(DISEASES, 5_000, seed=1)
    draws[:, 4] &= ~draws[:, 2]
    path = tmp_path / "draws.csv"
    path.write_bytes(dump_table(draws, DISEASES.outputs))
    answer = json.loads(CliRunner().invoke(noisyor, ["learn", str(path), "--json"]).stdout)
    assert answer["diagnosis"]["cause"] == Cause.EXCLUSION
    pairs = {tuple(each["outputs"]): each for each in answer["diagnosis"]["worst_pairs"]}
    first, second = DISEASES.outputs[2], DISEASES.outputs[4]
    assert pairs[first, second]["observed"] == 0 < pairs[first, second]["predicted"]
    text = CliRunner().invoke(noisyor, ["learn", str(path)]).stdout
    assert f"{first} and {second} are both on in 0.0% of rows" in text
