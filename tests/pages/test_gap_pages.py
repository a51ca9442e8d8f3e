"""The Polynomials and Good biases pages on awkward scenarios, without a browser."""

import json
import re
import shlex

import numpy as np
import pytest
import sympy
from click.testing import CliRunner
from streamlit.testing.v1 import AppTest

from noisyor_core import Network, example, random
from noisyor_core.analysis.gaps import class_gap
from noisyor_core.cli import noisyor
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.distribution import q
from noisyor_core.paper.classes import network_class
from noisyor_core.views.gaps.biases import bias_frames, gaps_of
from noisyor_core.views.gaps.formulas import polynomial_latex
from noisyor_core.views.gaps.pair import pair_frames, pair_of
from pages.ui.gaps.cases import gap_command
from tests.browser.harness import ROOT

STRONG_WEAK = random(5, 4, 2, 0.25, class_="strong-weak", weak=0.9, seed=1)

AWKWARD = {
    "p = 0 and plain OR": Scenario(example("plain-or").replace(p_off=0), band=0),
    "p = 1": Scenario(example("chain").replace(p_off=1), band=1),
    "leak 1": Scenario(example("chain").replace(leak=1)),
    "no inputs": Scenario(Network(np.ones((0, 1)))),
    "twins": Scenario(example("twins"), band=1e-300),
    "outside the class": Scenario(example("chain"), fan_in=1),
    "strong and weak": Scenario(STRONG_WEAK, class_="strong-weak"),
    "large": Scenario(random(150, 200, 3, seed=1), rival=random(150, 200, 3, seed=2)),
    "a stranger as rival": Scenario(rival=example("star")),
}


@pytest.mark.parametrize("page", ["polynomials", "biases"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenarios_show_frames_with_no_nan(page, name):
    app = AppTest.from_file(ROOT / "pages/shell.py", default_timeout=60)
    app.session_state.scenario = AWKWARD[name]
    app.switch_page(f"{page}.py").run()
    assert not app.exception
    assert not app.error
    view = app.get("bidi_component")[-1]
    assert json.loads(view.proto.json, parse_constant=pytest.fail)["dials"]


def test_frames_hold_the_gap_and_whether_it_reaches_each_alpha():
    chosen = network_class(2, 0.25)
    frames = bias_frames(gaps_of(example("triangle"), chosen), 0.123, 0.0123, with_bound=False)
    biases, alphas = ([stop["value"] for stop in frames["dials"][key]] for key in ("p_off", "band"))
    assert {0.123, 1 / 9} <= set(biases)
    of_class = frames["gaps"][0]
    good = of_class["atAlpha"][alphas.index(0.0123)]["good"]
    for p_off, frame in zip(biases, of_class["atP"], strict=True):
        assert frame["gap"] == pytest.approx(class_gap(chosen, p_off), rel=1e-4)
        is_shaded = any(low <= p_off <= high for low, high in good)
        assert is_shaded == (alphas.index(0.0123) < frame["goodBelow"])


@pytest.mark.parametrize(
    ("ours", "theirs", "title"),
    [
        ("triangle", example("star"), "Told apart, except at p = 1/9"),
        ("chain", example("chain").subnetwork([2, 0]), "Equivalent on these outputs"),
        ("twins", Network(example("twins").eta[:, ::-1]), "Twins"),
        ("chain", example("star"), "Told apart"),
    ],
)
def test_verdicts(ours, theirs, title):
    frames = pair_frames(pair_of(example(ours), theirs, 1.0), (0,), 0.5, 0.01)
    assert frames["verdict"]["title"] == title


def test_both_typeset_forms_are_equation_4():
    network = example("chain").replace(p_off=0.8, leak=0.1)
    latex = polynomial_latex(network, (0, 1, 2), "yours")
    for pattern, plain in [
        (r"_\{\\text\{[^}]*\}\}|\\(big|underbrace|quad|times|end\{aligned\}|,|\\)", ""),
        (r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(\1/\2)"),
        (r"\{-\}", "-"),
    ]:
        latex = re.sub(pattern, plain, latex)
    _, *forms = latex.translate(str.maketrans("{}", "()")).split("&=")
    factored, expanded = (
        sympy.parse_expr(f.replace("&", ""), transformations="all") for f in forms
    )
    assert sympy.expand(factored) == expanded
    assert float(expanded.subs("p", 0.8)) == pytest.approx(q(network, [0, 1, 2]))


def test_the_exported_command_repeats_the_exported_numbers():
    chosen = network_class(class_="strong-weak", like=STRONG_WEAK)
    frames = bias_frames(gaps_of(STRONG_WEAK.replace(leak=0.1), chosen), 0.5, 0.01, False)
    points = list(zip(*frames["gaps"][0]["line"], strict=True))
    p_off, gap = points[len(points) // 2]
    _, *words = shlex.split(gap_command(chosen, p_off, 0.1, 0.01))
    found = json.loads(CliRunner().invoke(noisyor, [*words, "--json"]).stdout)
    assert found["at"][0]["gap"] == pytest.approx(gap, rel=1e-4)
