"""The user's last action wins, whatever a slow browser sends with it."""

import pytest

from noisyor_core import example, random
from noisyor_core.formats.scenario import Scenario
from tests.pages.app import act, control, saved, shown, started

UNEQUAL = Scenario(example("diseases").replace(p_off=[0.5, 0.6, 0.7, 0.8]))


def sent_late(app, earlier):
    """Rerun as a browser does that still holds the widgets of an earlier run."""
    values = [each for each in earlier.widgets if not each.HasField("trigger_value")]
    assert not app._run(type(earlier)(widgets=values)).exception
    return app.session_state.scenario


def test_the_old_value_of_a_widget_is_no_edit():
    app = started(Scenario(rows=500), "sample")
    control(app, "example").select("twins")
    choosing = app._tree.get_widget_states()
    assert control(app.run(), "rows").value == "500,000 rows"
    for _ in range(2):
        assert sent_late(app, choosing) == Scenario(example("twins"), rows=500_000)
    assert control(app, "rows").set_value("500 rows").run().session_state.scenario.rows == 500


def test_an_edit_in_a_widget_that_has_just_been_replaced_is_made():
    app = started(Scenario(rows=500), "sample")
    control(app, "example").select("twins")
    control(app, "rows").set_value("77")
    typing = app._tree.get_widget_states()
    control(app, "rows").set_value("500 rows")
    assert app.run().session_state.scenario.rows == 500_000
    assert sent_late(app, typing) == Scenario(example("twins"), rows=77)


def test_a_widget_that_has_left_the_page_does_not_put_its_value_back():
    app = started(Scenario(rows=500), "sample")
    before = app._tree.get_widget_states()
    app.session_state.scenario = Scenario(rows=8000)
    app.switch_page("data.py").run()
    assert sent_late(app, before).rows == 8000


def test_an_action_is_made_once_and_only_on_what_it_was_about():
    app = started(Scenario(), "sample")
    picked = act(app, "frequencies", "subset", [2, 3]).session_state.outbox["sent"]
    assert app.session_state.scenario.subset == (2, 3)

    app.session_state.scenario = Scenario(subset=(1,))
    app.session_state["outbox"] = {"sent": picked}
    assert app.run().session_state.scenario.subset == (1,)

    app.session_state.scenario = Scenario(example("chain"))
    assert act(app, "frequencies", "subset", [0]).session_state.scenario.subset == ()


@pytest.mark.parametrize("typed", ["many", "-5", "2.5", "1e99", "9" * 5000, ""])
def test_a_refused_value_goes_back_and_its_message_stays_until_the_next_change(typed):
    app = started(Scenario(rows=500), "sample")
    control(app, "rows").set_value(typed).run().run()
    assert len(app.error) == 1
    assert control(app, "rows").value == "500 rows"
    assert not control(app, "rows").set_value("5000").run().error
    assert app.session_state.scenario.rows == 5000


def test_a_file_is_saved_or_the_page_says_why_not():
    app = started(Scenario(rows=5), "sample")
    assert len(saved(app, "draws.csv").splitlines()) == 6
    (ready,) = shown(app, "tools")["ready"]
    assert not shown(act(app, "tools", "fetched", ready["id"]), "tools")["ready"]
    assert "was not saved" in act(app, "tools", "file", "other.csv").toast[0].value


def test_unequal_biases_can_be_made_equal_and_brought_back():
    app = started(UNEQUAL, "sample")
    assert "0.5 to 0.8" in control(app, "p_off").label
    assert control(app, "p_off").set_value(0.3).run().session_state.scenario.network.p_off == 0.3
    (kept,) = shown(app, "tools")["earlier"]
    assert act(app, "tools", "back", kept).session_state.scenario == UNEQUAL


def test_a_page_that_needs_one_p_says_so_and_makes_the_biases_equal():
    app = started(UNEQUAL, "learn")
    assert "one bias p for all inputs (here they run from 0.5 to 0.8)" in app.info[0].value
    next(each for each in app.button if each.label == "Make the biases equal").click().run()
    assert app.session_state.scenario.network.p_off == 0.65
    assert not app.info


def test_copy_link_owns_up_to_what_it_cannot_carry():
    assert not shown(started(Scenario(), "sample"), "tools")["isPartial"]
    app = started(Scenario(random(2000, 2000, seed=1), rows=10), "sample")
    assert "cannot carry the network" in shown(app, "tools")["aboutLink"]
