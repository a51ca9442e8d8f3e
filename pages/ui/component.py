"""Streamlit as the host of views, and the way back for what the user does in them.

Each action of the user's is made once, whole and in order, whatever arrives late:

- A view posts it to the browser's one outbox (assets/shell/outbox.js), which repeats it until
  `take_actions` has answered. The view is not shown data from before its last action.
- Python never sets a widget's value, but replaces the widget (widgets.py). So a value that
  differs from a widget's last is always the user's doing, and never an echo.
- A session has one run at a time, and a newer request cuts short only the drawing of the page.
- Files are made after the page (files.py). Copy link and the menu wait for the outbox.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from uuid import uuid4

import streamlit as st

from noisyor_core.views.view import View, Viewer, bundle
from pages.ui import state

Handler = Callable[[Any], object]

_OUTBOX = Viewer("outbox", "shell/wire.js", "shell/wire.css")


@dataclass
class _Seat:
    """What Python knows of one view. `answered` is the serial of its last action."""

    handlers: dict[str, Handler]
    about: Callable[[], object]
    answered: int = 0

    def subject(self) -> str:
        return str(hash(self.about()))


@dataclass
class _Desk:
    """`mark` tells this session from the one that a browser knew before the server restarted."""

    mark: str = field(default_factory=lambda: uuid4().hex)
    done: int = 0
    heard: object = None
    seats: dict[str, _Seat] = field(default_factory=dict)


def show_view(
    view: View, key: str, about: Callable[[], object] = tuple, **handlers: Handler
) -> None:
    """`on_NAME(value)` hears the view's `setTriggerValue` or `setStateValue` of that name.

    A handler runs before the page, and its InputError is shown. `about` gives something hashable
    that the view is about, such as a run: an action is dropped if that has changed since.
    """
    desk = _desk()
    answered = desk.seats[key].answered if key in desk.seats else 0
    seat = desk.seats[key] = _Seat(handlers, about, answered)
    host = {"view": key, "session": desk.mark, "about": seat.subject(), "answered": answered}
    _hosted(view.viewer)(key=key, data=view.data | {"host": host})


def take_actions() -> None:
    """Make the actions that the outbox has sent and that are new. It must not be interrupted."""
    desk = _desk()
    if not (sent := (st.session_state.get("outbox") or {}).get("sent")):
        return
    is_new, desk.heard = sent != desk.heard, sent  # every request repeats the last that was sent
    fresh = [action for action in sent["actions"] if action["serial"] > desk.done]
    # After a restart the browser sends them again, once their views have been shown here.
    if any(action["session"] != desk.mark for action in fresh):
        return
    for action in fresh:
        desk.done = action["serial"]
        if seat := desk.seats.get(action["view"]):
            seat.answered, handler = desk.done, seat.handlers.get(f"on_{action['name']}")
            with state.complaining():
                if handler and action["about"] in (None, seat.subject()):
                    handler(action["value"])
    if is_new and sent["actions"]:
        state.stay_on_page_opened(since=sent["opened"])


def answer_actions() -> None:
    """Tell the browser how far its actions have been made."""
    data = {"session": _desk().mark, "done": _desk().done, "opened": state.pages_opened()}
    _hosted(_OUTBOX)(key="outbox", data=data, on_sent_change=lambda: None)


def _desk() -> _Desk:
    return st.session_state.setdefault("actions_desk", _Desk())


@cache
def _hosted(viewer: Viewer) -> Callable[..., object]:
    show = "(() => {\n" + viewer.script.replace("export default ", "return ") + "\n})()"
    wrapped = show if viewer is _OUTBOX else f"throughOutbox({show})"
    script = f"{bundle('shell/outbox.js')}\nexport default {wrapped};"
    return st.components.v2.component(viewer.name, js=script, css=viewer.style)
