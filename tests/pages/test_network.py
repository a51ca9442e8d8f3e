import numpy as np
import pytest

from noisyor_core.api.random import random
from noisyor_core.formats.scenario import Scenario, parse_scenario
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from pages.ui.network.randomise import FAMILIES
from tests.pages.app import act, control, saved, shown, started

AWKWARD = {
    "always on": Scenario().replace(p_off=0),
    "always off": Scenario().replace(p_off=1, seen_on=[0]),
    "all leak": Scenario().replace(network="plain-or", leak=1, seen_off=[1]),
    "no inputs": Scenario(Network(np.empty((0, 2)))),
    "no class": Scenario(Network([[0.5]] * 7), class_="strong-weak"),
    "free": Scenario(random(9, 9, 8, "0..1", "0..1", seed=1, leak="0..1")),
}


def randomised(app, family=None, **fields):
    if family:
        app.selectbox(key="family").set_value(family).run()
    for key, text in fields.items():
        app.text_input(key=key).set_value(text)
    next(each for each in app.button if each.label == "New random network").click().run()
    assert not app.exception
    return app.session_state.scenario


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenarios_show_without_error(case):
    app = started(AWKWARD[case], "network")
    assert not app.error
    assert len(shown(app, "editor")["nodes"]) == sum(AWKWARD[case].network.eta.shape)


def test_each_family_randomises_and_the_first_file_brings_it_back():
    app, classes = started(Scenario(), "network"), set()
    *tied, free = FAMILIES
    for family in tied:
        scenario = randomised(app, family)
        assert scenario.network.eta.shape == (6, 8)
        scenario.network_class.require(scenario.network)
        classes.add(scenario.network_class)
        if scenario.weak:
            first = shown(app, "tools")["offers"][0]["id"]
            assert parse_scenario(saved(app, first)) == scenario
    assert len(classes) == len(tied)
    assert not randomised(app, free, **{"random fan_in": "9"}).network.is_tied


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("random inputs", "0", "Inputs must be a whole number"),
        ("random outputs", "99999", "the limit is"),
        ("One weight weight", "0.25, 0.5", "The one weight must be a number"),
    ],
)
def test_randomise_stops_at_a_bad_field(key, text, message):
    app = started(Scenario(), "network")
    assert randomised(app, **{key: text}) == Scenario()
    assert message in app.error[0].value


def test_a_network_too_large_to_draw_can_be_marked_and_undone():
    app = started(Scenario(), "network")
    randomised(app, **{"random inputs": "150", "random outputs": "150"})
    control(app, "seen_on").set_value(["Y7"]).run()
    assert any("With Y7 on" in each.value and "rises" in each.value for each in app.markdown)
    for _ in range(2):
        act(app, "editor", "edit", {"do": "undo"})
    assert app.session_state.scenario == Scenario()


def test_class_controls_change_the_scenario_and_undoing_an_example_restores_the_rows():
    app = started(Scenario(step=4), "network")
    control(app, "beta").set_value("1/4").run()
    assert app.session_state.scenario == Scenario(eta=(0.25, 0.5, 0.75))
    control(app, "eta").set_value("0.25, two").run()
    assert "two" in app.error[0].value
    assert control(app, "eta").value == "0.25, 0.5, 0.75"
    control(app, "example").set_value("twins").run()
    twins = EXAMPLES["twins"]
    assert app.session_state.scenario == Scenario(twins.network, rows=twins.rows)
    act(app, "editor", "edit", {"do": "undo"})
    assert app.session_state.scenario == Scenario(eta=(0.25, 0.5, 0.75))
