from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from noisyor_core.api.random import random
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from pages.ui.network.tools import FAMILIES

SHELL = Path(__file__).parents[2] / "pages/shell.py"

AWKWARD = {
    "always on": Scenario().replace(p_off=0),
    "always off": Scenario().replace(p_off=1, rows=1),
    "all leak": Scenario().replace(network="plain-or", leak=1),
    "no edges": Scenario(Network([[1]])),
    "no inputs": Scenario(Network(np.empty((0, 2)))),
    "no class": Scenario(Network([[0.5]] * 7), class_="strong-weak"),
    "large": Scenario(random(150, 150, seed=1), rows=50),
}


def opened(page, scenario):
    app = AppTest.from_file(SHELL, default_timeout=60)
    app.session_state.scenario = scenario
    app.run().switch_page(f"{page}.py").run()
    assert not app.exception
    return app


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenarios_show_without_error(case):
    app = opened("network", AWKWARD[case])
    assert not app.error
    app.switch_page("sample.py").run()
    assert not app.exception
    assert not app.error
    assert "nan" not in app.latex[0].value


def test_no_rows_gets_a_message():
    assert "no rows" in opened("sample", Scenario(rows=0)).error[0].value


def test_each_family_randomises_within_a_class_of_its_own():
    app, classes = opened("network", Scenario()), set()
    for family in FAMILIES:
        app.selectbox(key="family").set_value(family).run()
        next(each for each in app.button if each.label == "New random network").click().run()
        scenario = app.session_state.scenario
        assert scenario.network.eta.shape == (6, 8)
        scenario.network_class.require(scenario.network)
        classes.add(scenario.network_class)
    assert len(classes) == len(FAMILIES)


def test_class_controls_change_the_scenario_and_refuse_bad_weights():
    app = opened("network", Scenario(step=4))
    app.text_input(key="beta").set_value("1/4").run()
    assert app.session_state.scenario == Scenario(eta=(0.25, 0.5, 0.75))
    app.text_input(key="eta").set_value("0.25, two").run()
    assert "two" in app.error[0].value
    assert app.text_input(key="eta").value == "0.25, 0.5, 0.75"
    app.selectbox(key="example").set_value("twins").run()
    twins = EXAMPLES["twins"]
    assert app.session_state.scenario == Scenario(twins.network, rows=twins.rows)
