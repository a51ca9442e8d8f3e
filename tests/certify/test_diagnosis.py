"""A misfit says where the network fails, and which assumption most likely broke."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks import outside_tables as outside
from noisyor_core import example, learn, sample
from noisyor_core.certify.diagnosis import Reason
from noisyor_core.cli import noisyor
from noisyor_core.formats.table import dump_table
from noisyor_core.model.distribution import q

DISEASES = example("diseases")


@pytest.mark.parametrize(
    ("make", "told", "cause"),
    [
        (outside.unequal_biases, {}, Reason.UNEQUAL_BIASES),
        (outside.more_weights, {}, Reason.MORE_WEIGHTS),
        (outside.larger_fan_in, {"fan_in": 3}, Reason.LARGER_FAN_IN),
        (outside.exclusion, {}, Reason.EXCLUSION),
        (outside.noisy_copies, {}, Reason.NOT_NOISY_OR),
    ],
)
def test_the_broken_assumption_is_named(make, told, cause):
    findings = learn(make(20_000, 0).draws, model="paper", **told)
    assert (findings.verdict, findings.diagnosis.cause) == ("misfit", cause)


def test_a_wrong_given_number_is_blamed_before_the_class():
    diagnosis = learn(sample(DISEASES, 10_000, seed=1), p_off=0.5, eta=0.25).diagnosis
    assert diagnosis.cause is Reason.WRONG_NUMBERS
    assert "η = 0.25, no leak fits" in diagnosis.evidence


def test_a_duplicated_column_is_blamed():
    draws = sample(DISEASES, 5_000, seed=1)
    diagnosis = learn(np.column_stack([draws, draws[:, 2]]), model="paper").diagnosis
    assert diagnosis.cause is Reason.ODD_COLUMNS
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


@pytest.mark.parametrize("model", ["paper", "free"])
def test_the_command_gives_the_diagnosis(tmp_path, model):
    draws = sample(DISEASES, 5_000, seed=1)
    draws[:, 4] &= ~draws[:, 2]
    path = tmp_path / "draws.csv"
    path.write_bytes(dump_table(draws, DISEASES.outputs))
    arguments = ["learn", str(path), "--model", model]
    answer = json.loads(CliRunner().invoke(noisyor, [*arguments, "--json"]).stdout)
    assert answer["diagnosis"]["cause"] == Reason.EXCLUSION
    pairs = {tuple(each["outputs"]): each for each in answer["diagnosis"]["worst_pairs"]}
    first, second = DISEASES.outputs[2], DISEASES.outputs[4]
    assert pairs[first, second]["observed"] == 0 < pairs[first, second]["predicted"]
    text = CliRunner().invoke(noisyor, arguments).stdout
    assert f"{first} and {second} are on together in 0% of rows" in text
