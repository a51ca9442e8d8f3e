"""The controls on every page: the way back to an earlier network, Copy link and Present."""

from functools import lru_cache
from uuid import uuid4

import streamlit as st

from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import scenario_from_query
from noisyor_core.views.view import Viewer
from pages.ui import state
from pages.ui.component import component
from pages.ui.earlier import Earlier
from pages.ui.upload import forget_upload, uploaded

_tools = component(
    Viewer("tools", "shell/page.js", "shell/earlier.js", "shell/tools.js", "shell/tools.css")
)
_fits_link = lru_cache(maxsize=4)(fits_link)

_PRESENTING = (
    "A clicker or → steps the draws and the learner. The menu is at the top edge. F or Esc ends."
)
_CARRIED = {
    "learn": "It opens this run at this step.",
    "sample": "It opens these draws. The animation starts afresh.",
    "exercises": "It opens this exercise, with your answers so far.",
    "experiments": "It opens these settings, and runs the experiment again.",
}


def show_tools(page: str) -> None:
    left_out = left_out_of_link(page)
    carried = _CARRIED.get(page, "It opens this page with this network and these settings.")
    data = {
        "aboutLink": left_out or carried,
        "isPartial": bool(left_out),
        "aboutPresenting": _PRESENTING,
        "earlier": [
            {"id": each.id, "title": each.title, "link": each.link, "isOwn": each.is_own}
            for each in state.earlier()
        ],
        "session": st.session_state.setdefault("session_mark", uuid4().hex),
        "broughtBack": st.session_state.get("brought_back"),
    }
    _tools(key="tools", data=data, on_back_change=_bring_back, on_reconnected_change=lambda: None)


@state.complaining()
def _bring_back() -> None:
    if not (asked := st.session_state.tools.back):
        return
    kept = next((each for each in state.earlier() if each.id == asked["id"]), None)
    if kept is None and asked["link"]:
        kept = Earlier.of(scenario_from_query(asked["link"])[0], is_own=True)
    if kept is not None:
        forget_upload()
        state.bring_back(kept)
        st.session_state.brought_back = asked["id"]


def left_out_of_link(page: str) -> str | None:
    """What is on this page that no link can carry, and how to share it instead."""
    scenario = state.current()
    if page == "data":
        return "It cannot carry a table or its settings. Send the table's file with it."
    if page == "learn" and uploaded():
        return "It cannot carry your table, so it opens another run. Send the Replay file instead."
    for name, network in {"network": scenario.network, "rival": scenario.rival}.items():
        if network is not None and not _fits_link(network):
            return (
                f"It cannot carry the {name}, which is too large. "
                "Send a scenario file instead: Save, on the Network page."
            )
    return None
