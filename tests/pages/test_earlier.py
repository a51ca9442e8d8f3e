"""No change of network loses the user's own."""

import pytest
from streamlit.testing.v1 import AppTest

from noisyor_core import Network
from noisyor_core.formats.scenario import Scenario
from pages.ui.earlier import Earlier
from tests.pages.app import control, shown, started

DRAWING = Scenario(Network([[0.5, 0.5], [1, 0.5]]), rows=321)


def own_titles(app):
    return [each["title"] for each in shown(app, "tools")["earlier"] if each["isOwn"]]


@pytest.mark.parametrize("page", ["network", "sample", "learn", "exercises", "biases"])
def test_an_example_sets_the_drawing_aside(page):
    app = started(DRAWING, page)
    control(app, "example").select("twins").run()
    assert own_titles(app) == ["Your network: 2 inputs, 2 outputs, 3 edges"]
    assert app.session_state.earlier[0].scenario == DRAWING


def test_drawings_of_one_size_are_told_apart():
    rewired, reweighed = Network([[0.5, 1], [0.5, 0.5]]), Network([[0.25, 0.5], [1, 0.5]])
    one, *others = (
        Earlier.of(DRAWING.replace(network=n), True).entry
        for n in (DRAWING.network, rewired, reweighed)
    )
    assert one["edges"] != others[0]["edges"]
    assert one["details"] != others[1]["details"]


def two_drawings_and_many_others():
    from noisyor_core import Network, random
    from pages.ui import state

    for weight in (0.25, 0.5):
        state.load(Network([[1]]))
        state.edit(network=Network([[weight]]))
    for seed in range(50):
        state.load(random(4, 5, seed=seed))
    state.bring_back(state.earlier()[1])
    state.load("chain")


def test_no_number_of_other_networks_pushes_a_drawing_out():
    app = AppTest.from_function(two_drawings_and_many_others, default_timeout=60).run()
    assert not app.exception
    kept = app.session_state.earlier
    assert [each.scenario.network.weights for each in kept if each.is_own] == [(0.25,), (0.5,)]
    assert len(kept) == 2 + 5
