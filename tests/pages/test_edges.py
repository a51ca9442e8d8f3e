"""Degenerate and refused scenarios on every page: an answer, or a cause and a way on."""

import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from noisyor_core import Network, example
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.pages.app import SHELL, started

CHAIN = example("chain")
PAGES = "network", "sample", "learn", "exercises", "polynomials", "biases"


def weighted(eta):
    return CHAIN.replace(eta=np.where(CHAIN.eta == 1, 1, eta))


ANSWERED = {
    "p of 0": CHAIN.replace(p_off=0),
    "p of 1": CHAIN.replace(p_off=1),
    "eta of 0": weighted(0),
    "eta of nearly 1": weighted(1 - 1e-12),
    "leak of 1": CHAIN.replace(leak=1),
    "no edges": Network(np.ones((2, 3))),
    "no inputs": Network(np.ones((0, 2))),
    "one output": Network([[0.5], [0.5]]),
}
REFUSED = {
    "no rows": (Scenario(CHAIN, rows=0), "sample"),
    "outside the class": (Scenario(fan_in=1, oracle="exact"), "learn"),
    "7 parents": (Scenario(Network(np.full((7, 2), 0.5))), "learn"),
    "11 weight values": (Scenario(Network(1 - np.diag(np.linspace(0.1, 0.9, 11)))), "biases"),
}


def shown(app):
    """The text of the page, with what is sent to its components."""
    views = [view.proto.json for view in app.get("bidi_component")]
    return " ".join(views + [each.value for each in (*app.markdown, *app.caption, *app.latex)])


@pytest.mark.parametrize("edge", ANSWERED)
def test_a_degenerate_network_is_answered(edge):
    app = started(Scenario(ANSWERED[edge], rows=200))
    for page in PAGES:
        app.switch_page(f"{page}.py").run()
        assert not app.exception, page
        assert not app.error, page
        assert not re.search(r"\b(nan|NaN|inf|Infinity)\b", shown(app)), page


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_loses_nothing(cause):
    scenario, refusing = REFUSED[cause]
    app = started(scenario)
    for page in PAGES:
        assert not app.switch_page(f"{page}.py").run().exception, page
        if page == refusing:
            assert cause in [*app.error, *app.info][0].value
            assert app.get("page_link")
    assert app.session_state.scenario == scenario


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        (scenario_to_query(Scenario(weighted(0.3)))["network"][:-9], "cut short"),
        ("z." + "A" * 30_000, "the limit is"),
        ("too-large", "Open its file"),
    ],
    ids=["broken", "oversized", "left out"],
)
def test_the_rest_of_a_bad_link_is_read(network, cause):
    app = AppTest.from_file(SHELL, default_timeout=60)
    app.query_params.update(network=network, seed="7")
    assert cause in app.run().error[0].value
    assert app.session_state.scenario == Scenario(seed=7)
