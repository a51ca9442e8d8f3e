"""What the tour and Copy link do with work that no link can carry."""

import json
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from noisyor_core.api.random import random
from noisyor_core.certify.verdict import Verdict
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.queries import Assumptions
from pages.ui.tour.stops import STOPS
from pages.ui.upload import Upload

SHELL = Path(__file__).parents[2] / "pages/shell.py"


def started(scenario, **session):
    app = AppTest.from_file(SHELL, default_timeout=60)
    for key, value in (session | {"scenario": scenario}).items():
        app.session_state[key] = value
    assert not app.run().exception
    return app


def sent(app, field):
    views = [json.loads(view.proto.json or "{}") for view in app.get("bidi_component")]
    return next(view[field] for view in views if field in view)


def test_copy_link_owns_up_to_a_network_that_is_too_large():
    assert not sent(started(Scenario()), "isPartial")
    app = started(Scenario(random(2000, 2000, seed=1), rows=10))
    assert "cannot carry the network" in sent(app, "aboutLink")


def test_an_uploaded_table_is_left_out_of_the_link_and_set_aside_for_the_tour():
    assumptions = Assumptions(network_class(1, 0.5), 0.5, 0.0)
    table = Upload(
        "mine.csv", np.eye(2, dtype=bool), ("A", "B"), assumptions, Verdict.UNDECIDED, ""
    )
    app = started(Scenario(seed=5), upload_to_step=table).switch_page("learn.py").run()
    assert "cannot carry your table" in sent(app, "aboutLink")

    for _ in range(2):  # starting again must not take the tour's example for the user's work
        app.switch_page("start.py").run().button[0].click().run()
        assert app.session_state.scenario == Scenario(tour=1)
        assert "upload_to_step" not in app.session_state
        assert app.session_state.before_tour == (Scenario(seed=5), table)


@pytest.mark.parametrize(("asked", "shown"), [(0, 1), (999, len(STOPS))])
def test_a_stop_that_does_not_exist_gives_the_nearest(asked, shown):
    assert sent(started(Scenario(tour=asked)), "number") == shown


def echoed(app, change):
    """Make a change, and then rerun as a browser does that still shows the widgets from before."""
    before = app._tree.get_widget_states()
    now = change().run()._tree.get_widget_states()
    present = {widget.id for widget in now.widgets}
    gone = [widget for widget in before.widgets if widget.id not in present]
    assert gone
    now.widgets.extend(gone)
    assert not app._run(now).exception
    return app.session_state["scenario"]


def test_the_last_experiments_widgets_do_not_change_the_next_one():
    app = started(Scenario(sweep="rows.runs=1&size.runs=2")).switch_page("experiments.py").run()
    scenario = echoed(app, lambda: app.button_group(key="sweep_against").set_value("size"))
    assert scenario.sweep == "rows.runs=1&size.runs=2&against=size"


def test_a_widget_that_has_left_the_page_does_not_put_its_value_back():
    app = started(Scenario(rows=500)).switch_page("learn.py").run()

    def hide_the_rows():
        app.session_state["scenario"] = Scenario(rows=8000, oracle="exact")
        return app

    assert echoed(app, hide_the_rows).rows == 8000
