import io
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from noisyor_core import InputError, Network, example, infer, random, sample, save_network, score
from noisyor_core.cli import noisyor
from noisyor_core.model.random_networks import random_free_network

NETWORK = Network(
    [[0.2, 0.5], [1, 0.35]], [0.9, 0.6], [0.02, 0], ["Flu", "=Cold"], ["Fever", "a=b"]
)


@pytest.fixture
def run(tmp_path):
    save_network(NETWORK, tmp_path / "net.json")

    def run(command, *arguments, table=None):
        return CliRunner().invoke(noisyor, [command, str(tmp_path / "net.json"), *arguments], table)

    return run


def test_one_case_by_the_command(run):
    found = json.loads(run("infer", "--given", "a=b=0", "--json").stdout)
    flu = 0.1 * 0.5 / (0.9 + 0.1 * 0.5)
    assert found["exact"]
    assert found["inputs"]["Flu"] == pytest.approx(flu)
    assert found["outputs"] == {"Fever": pytest.approx(1 - 0.98 * (1 - 0.8 * flu))}
    assert "Flu     0.1000  0.0526" in run("infer", "--given", "a=b=off").stdout


def test_a_tables_columns_are_matched_by_name_and_may_be_unknown(run):
    table = "a=b,Fever\n1,0\n?,1\n0,1\n"
    cases = [{"a=b": 1, "Fever": 0}, {"Fever": 1}, {"a=b": 0, "Fever": 1}]
    alone = [infer(NETWORK, given=case) for case in cases]
    chances = pd.read_csv(io.StringIO(run("infer", "-", table=table).stdout))
    assert list(chances) == ["Flu", "'=Cold"]
    assert chances["Flu"].tolist() == pytest.approx([each.inputs["Flu"] for each in alone])
    scored = json.loads(run("score", "-", "--json", table=table).stdout)
    assert scored["log_likelihood"] == pytest.approx(np.mean([a.log_likelihood for a in alone]))
    assert (scored["exact"], scored["standard_error"], scored["rows"]) == (True, 0, 3)
    array = np.array([[0, 1], [1, np.nan], [1, 0]])
    assert score(NETWORK, array).log_likelihood == scored["log_likelihood"]


def test_chances_line_up_with_rows_that_are_dropped_or_counted(run):
    table = "id,a=b,Fever,n\np1,1,0,3\np2,?,1,2\n\np3,1,1,0\np4,0,1,1\n"
    options = "-", "--counts", "n", "--blank", "drop"
    first, last = (infer(NETWORK, given={"a=b": x, "Fever": 1 - x}).inputs["Flu"] for x in (1, 0))
    chances = pd.read_csv(io.StringIO(run("infer", *options, table=table).stdout))
    assert list(chances) == ["Flu", "'=Cold"]
    assert chances["Flu"].tolist() == pytest.approx([first, np.nan, np.nan, last], nan_ok=True)
    found = json.loads(run("infer", *options, "--json", table=table).stdout)
    assert found["inputs"]["Flu"] == [pytest.approx(first), None, None, pytest.approx(last)]
    assert found["labels"] == {"Row": ["2", "3", "5", "6"], "id": ["p1", "p2", "p3", "p4"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--given", "Fever"], "--given Fever=1"),
        (["--given", "Fever=1", "--given", "Fever=0"], "given twice"),
        (["--given", "fever=1"], "Did you mean 'Fever'"),
        (["-", "--given", "Fever=1"], "not both"),
        (["--blank", "zero"], "no table"),
    ],
)
def test_bad_arguments_are_explained(run, arguments, message):
    result = run("infer", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_an_impossible_row_is_named():
    for job in infer, score:
        with pytest.raises(InputError, match=r"1 row of 2 cannot happen.* In row 2, Y1 cannot be"):
            job(example("plain-or"), [[0, 0, 0, 0], [1, 0, 0, 0]])


def test_the_true_network_scores_best():
    network = random_free_network(6, 20, seed=4)
    draws = sample(network, 5000, seed=4)
    others = network.tied(), network.replace(p_off=network.p_off[::-1])
    assert all(
        score(n, draws).log_likelihood < score(network, draws).log_likelihood for n in others
    )


def test_too_many_edges_to_sample_are_refused():
    network = Network(np.full((1100, 1000), 0.999), p_off=0.9)
    with pytest.raises(InputError, match="1,100,000 edges into outputs that are on"):
        infer(network, given=dict.fromkeys(network.outputs, 1))


def test_random_takes_ranges_and_is_not_bound_by_the_papers_limits():
    network = random(30, 40, 12, "0.1..0.7", "0.5..0.9", seed=0, leak="0..0.001")
    assert network == random(30, 40, 12, "0.1..0.7", "0.5..0.9", seed=0, leak="0..0.001")
    assert network.fan_in == 12
    for values, low, high in [
        (network.weights, 0.1, 0.7),
        (network.p_off, 0.5, 0.9),
        (network.leak, 0, 0.001),
    ]:
        assert low <= min(values) < max(values) <= high
        assert len(set(values)) > 20
    with pytest.raises(InputError, match="Put the lower end first"):
        random(p_off="0.9..0.5")
