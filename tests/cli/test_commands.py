"""`random`, `sample` and `learn`, chained as the README chains them."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import noisyor_core
from noisyor_core.api.sweep import DEFAULTS
from noisyor_core.cli import COMMANDS, noisyor
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.network_file import network_from_dict, parse_network
from noisyor_core.formats.table import BLANK_CHOICES
from noisyor_core.paper.classes import Kind
from noisyor_core.paper.learner import ALGORITHMS
from noisyor_core.paper.oracles import ORACLES

TOLD = "--fan-in 2 --eta 1/2 --p-off 0.6"


def invoke(line):
    return CliRunner().invoke(noisyor, line, catch_exceptions=False)


@pytest.fixture
def target(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = invoke(f"random --inputs 6 --outputs 8 {TOLD} --seed 0").stdout
    (tmp_path / "net.json").write_text(network)
    (tmp_path / "draws.csv").write_bytes(
        invoke("sample net.json --rows 20000 --seed 0").stdout_bytes
    )
    return parse_network(network)


def test_the_commands_agree_with_their_python_counterparts(target):
    assert target == noisyor_core.random(6, 8, fan_in=2, eta=0.5, p_off=0.6, seed=0)
    draws = noisyor_core.sample(target, rows=20_000, seed=0)
    assert (noisyor_core.read_table("draws.csv").draws == draws).all()
    listed = json.loads(invoke("sample net.json --rows 5 --seed 0 --json").stdout)
    assert listed == {"outputs": list(target.outputs), "draws": draws[:5].tolist()}


@pytest.mark.parametrize(
    "options",
    [
        "--target net.json",
        f"draws.csv {TOLD}",
        f"draws.csv {TOLD} --oracle threshold",
        f"draws.csv {TOLD} --oracle threshold --alpha 0.02",
    ],
)
def test_learn_gives_back_the_target(target, options):
    report = json.loads(invoke(f"learn {options} --json").stdout)
    assert noisyor_core.equivalent(network_from_dict(report["network"]), target)
    assert report["verdict"] in ("certified", "undecided" if "threshold" in options else None)
    assert report["queries"] >= target.n_outputs
    assert 2 <= report["largest_query"] <= 3


def test_too_few_rows_are_an_answer_in_words(target, tmp_path):
    (tmp_path / "few.csv").write_bytes(invoke("sample net.json --rows 30 --seed 0").stdout_bytes)
    result = invoke(f"learn few.csv {TOLD}")
    assert result.exit_code == 0
    assert "undecided" in result.stdout
    assert "would settle it" in result.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("random --eta 1.5", "must be a number from 0 to 1"),
        ("random --p-off nan", "must be a number from 0 to 1"),
        ("random --seed -1", "seed must be a whole number"),
        ("random --outputs 1000000000", "the limit is 2,000"),
        ("random --inputs many", "'many' is not a valid integer"),
        ("sample missing.json", "Cannot read missing.json"),
        ("sample draws.csv", "not valid JSON"),
        ("sample net.json --rows -1", "rows must be a whole number"),
        ("learn", "either draws to learn from or a target"),
        ("learn draws.csv --target net.json", "not both"),
        ("learn --target net.json --fan-in 1", "has 2 parents; the fan-in allows 1"),
        ("learn --target net.json --oracle threshold", "needs draws"),
        (f"learn draws.csv {TOLD} --alpha 0.1", "alpha belongs to the threshold oracle"),
        ("learn --target net.json --blank zero", "a target has none"),
        ("learn .", "Cannot read ."),
        ("--port 9000 random", "belong to the app"),
        ("sweep --fan-in 6 --beta 1/11", "candidates for one round of SEQs"),
        ("unlearn", "No such command"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(target, line, cause):
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_an_option_that_has_no_effect_is_pointed_out(target):
    assert "--inputs was not used" in invoke(f"learn draws.csv {TOLD} --inputs 6").stderr


@pytest.mark.parametrize(
    ("command", "option", "known"),
    [
        ("learn", "oracle", ORACLES),
        ("learn", "algorithm", ALGORITHMS),
        ("learn", "blank", BLANK_CHOICES),
        ("learn", "class_", Kind),
        ("sweep", "against", DEFAULTS),
        ("export", "to", FORMATS),
    ],
)
def test_the_choices_are_the_engines(command, option, known):
    """The command spells them out, so that its help need not load the engine."""
    [found] = (each for each in noisyor.get_command(None, command).params if each.name == option)
    assert set(found.type.choices) == set(known)


def loaded_by(statements):
    script = f"import sys\n{statements}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_engine_loads_without_the_app():
    modules = loaded_by("from noisyor_core import *")
    assert {f"noisyor_core.api.{name}" for name in COMMANDS if name != "sample"} <= set(modules)
    assert not {"streamlit", "plotly"} & set(modules)


def test_help_loads_no_heavy_library():
    modules = loaded_by(
        "from noisyor_core.cli import noisyor; noisyor(['-h'], standalone_mode=False)"
    )
    assert "noisyor_core.cli.learn" in modules
    assert not {"numpy", "scipy", "pandas", "pydantic", "streamlit"} & set(modules)
