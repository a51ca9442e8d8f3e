"""The Polynomials and Good biases pages on awkward scenarios, without a browser."""

import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

from noisyor_core import Network, compare, equivalent, example, random, sample
from noisyor_core.analysis.gaps import class_gap
from noisyor_core.certify.runs import Method, assumptions_for, run_learner
from noisyor_core.cli import noisyor
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.classes import network_class
from pages.ui.gaps.cases import gap_command
from tests.pages.app import act, shown, started

STRONG_WEAK = random(5, 4, 2, 0.25, class_="strong-weak", weak=0.9, seed=1)
UNEQUAL = example("chain").replace(p_off=[0.5, 0.6, 0.7, 0.9], leak=[0, 0.1, 0.2])

AWKWARD = {
    "p = 0 and plain OR": Scenario(example("plain-or").replace(p_off=0), band=0, rows=0),
    "p = 1": Scenario(example("chain").replace(p_off=1), band=1),
    "leak 1": Scenario(example("chain").replace(leak=1)),
    "no inputs": Scenario(Network(np.ones((0, 1)))),
    "twins": Scenario(example("twins"), band=1e-300),
    "outside the class": Scenario(example("chain"), fan_in=1),
    "strong and weak": Scenario(STRONG_WEAK, class_="strong-weak"),
    "large": Scenario(random(60, 80, 3, seed=1), rival=random(60, 80, 3, seed=2)),
    "a stranger as rival": Scenario(rival=example("star")),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenarios_show_frames_with_no_nan(name):
    for page, view, key in [
        ("polynomials", None, "pair_view"),
        ("biases", "Rows needed", "rows_view"),
        ("biases", "Gaps", "gap_view"),
    ]:
        app = started(AWKWARD[name], page, bias_view=view)
        assert not app.error
        data = shown(app, key)
        json.dumps(data, allow_nan=False)
        assert all(tab["chart"] or tab["note"] for tab in data["tabs"])


@pytest.mark.parametrize(
    ("scenario", "asks"),
    [
        (Scenario(), {"of": "parity", "size": 3, "eta": 0.25, "p_off": 1 / 9}),
        (Scenario().replace(p_off=1 / 9), {"of": "class"}),
        (Scenario(example("bad-bias")), {"of": "network"}),
        (Scenario(example("star").replace(p_off=1 / 9), oracle="exact"), {"of": "network"}),
        (Scenario(example("broken-tie")), {"of": "class"}),
    ],
)
def test_a_tied_case_loads_the_network_that_loses_the_tie(scenario, asks):
    app = act(started(scenario, "biases"), "rows_view", "opened", asks | {"page": "learn"})
    case = app.session_state.scenario
    draws = sample(case.network, case.rows, case.seed)
    told = assumptions_for(case.network, case.network_class)
    found = run_learner(draws, told, case.network.outputs, Method(aided=False))
    assert (found.verdict, case.oracle) == ("ambiguous", "likelihood")
    assert not equivalent(found.network, case.network)
    assert compare(found.network, case.network).gap == 0


def test_a_bound_is_offered_only_where_it_can_be_given():
    def offer(**fields):
        app = started(Scenario(**fields), "biases", bias_view="Gaps")
        return app, shown(app, "gap_view")["offer"]

    assert offer(fan_in=1)[1] is None  # the network is outside the class
    assert offer()[1] is None
    app, offered = offer(fan_in=4, eta="0.25,0.5,0.75", class_="per-input")
    assert offered["tabs"] == ["Class gap"]
    of_class = shown(act(app, "gap_view", "asked"), "gap_view")["tabs"][0]
    assert "321,126,496 networks" in of_class["note"]
    assert len(of_class["chart"]["panels"][0]["marks"][0]["x"]) == 19


def test_unequal_biases_are_named_and_never_lost_to_a_dial():
    app = started(Scenario(UNEQUAL), "polynomials")
    assert "one bias p for all inputs" in app.info[0].value
    act(app, "pair_view", "moved", {"p_off": 0.3, "band": 0.02})
    assert (app.session_state.scenario.network, app.session_state.scenario.band) == (UNEQUAL, 0.02)
    next(each for each in app.button if each.label == "Make the biases equal").click().run()
    assert app.session_state.scenario.network == UNEQUAL.replace(p_off=0.675)
    app = started(Scenario(UNEQUAL), "biases")
    next(each for each in app.button if each.label.startswith("Make the")).click().run()
    assert shown(app, "rows_view")["tabs"][0]["chart"]


def test_a_network_of_no_class_is_compared_with_a_copy():
    weights = np.where(np.eye(12, 14) + np.eye(12, 14, 2), np.linspace(0.1, 0.9, 14), 1)
    app = started(Scenario(Network(weights, np.linspace(0.5, 0.9, 12))), "polynomials")
    assert shown(app, "pair_view")["pair"]["verdict"]["title"] == "Equivalent on these outputs"


def test_unequal_leaks_need_no_notice_on_polynomials():
    assert not started(Scenario(UNEQUAL.replace(p_off=0.6)), "polynomials").info


def test_the_command_repeats_the_numbers():
    chosen = network_class(class_="strong-weak", like=STRONG_WEAK)
    _, *words = shlex.split(gap_command(chosen, 0.35, 0.1, 0.01))
    found = json.loads(CliRunner().invoke(noisyor, [*words, "--json"]).stdout)
    assert found["at"][0]["gap"] == pytest.approx(class_gap(chosen, 0.35, 0.1))
