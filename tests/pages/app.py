"""The app under Streamlit's AppTest, which runs no JavaScript."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

SHELL = Path(__file__).parents[2] / "pages/shell.py"


def started(scenario, page=None, **session):
    app = AppTest.from_file(SHELL, default_timeout=60)
    for key, value in (session | {"scenario": scenario}).items():
        app.session_state[key] = value
    if page:
        app.switch_page(f"{page}.py")
    assert not app.run().exception
    return app


def control(app, key):
    """The widget that `controls.synced` now shows for this key."""
    key = app.session_state["controls"][key].key
    return next(each for each in app._tree if getattr(each, "key", None) == key)


def shown(app, key):
    """The data of the view that was shown under this key."""
    views = [json.loads(view.proto.json or "{}") for view in app.get("bidi_component")]
    return next(view for view in views if view.get("host", {}).get("view") == key)


def act(app, key, name, value=None):
    """Do as the view of this key does when it reports an action."""
    serial = app.session_state["actions_desk"].done + 1
    action = shown(app, key)["host"] | {"serial": serial, "name": name, "value": value}
    opened = app.session_state.get("pages_opened", 0)
    app.session_state["outbox"] = {"sent": {"actions": [action], "opened": opened}}
    assert not app.run().exception
    return app


def saved(app, name):
    """The bytes of the file that the page offers under this name."""
    ready = act(app, "tools", "file", name).session_state.files_shelf.ready
    *_, (saved_name, content) = ready.values()
    assert saved_name == name
    return content
