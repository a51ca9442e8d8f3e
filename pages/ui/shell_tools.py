"""The controls on every page: the way back to an earlier network, Save, Copy link and Present."""

from contextlib import AbstractContextManager
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import scenario_from_query
from noisyor_core.views.pdf import svg_to_pdf
from noisyor_core.views.view import View, Viewer
from pages.ui import files, state
from pages.ui.component import show_view
from pages.ui.earlier import Earlier
from pages.ui.upload import uploaded

_TOOLS = Viewer(
    "tools",
    *("saving/figures.js", "saving/menu.js", "shell/keys.js", "shell/earlier.js", "shell/tools.js"),
    *("saving/menu.css", "shell/tools.css"),
)
_fits_link = lru_cache(maxsize=4)(fits_link)

_PRESENTING = (
    "A clicker or → steps the draws and the learner. The menu is at the top edge. F or Esc ends."
)
_CARRIED = {
    "learn": "It opens this run at this step.",
    "sample": "It opens these draws and this set of outputs, on Many draws.",
    "exercises": "It opens this exercise, with your answers so far.",
    "experiments": "It opens these settings, ready to run.",
}


def show_tools(page: str, place: AbstractContextManager[object]) -> None:
    """Call it after the page, which says what there is to save."""
    left_out = left_out_of_link(page)
    carried = _CARRIED.get(page, "It opens this page with this network and these settings.")
    data = files.files_data() | {
        "aboutLink": left_out or carried,
        "isPartial": bool(left_out),
        "aboutPresenting": _PRESENTING,
        "earlier": [each.entry | {"id": each.id, "isOwn": each.is_own} for each in state.earlier()],
        "broughtBack": st.session_state.get("brought_back"),
    }
    with place:
        show_view(
            View(_TOOLS, data, "Tools"),
            "tools",
            on_back=_bring_back,
            on_file=files.ask_for,
            on_pdf=lambda asked: files.ask_for(asked["name"], partial(svg_to_pdf, asked["svg"])),
            on_fetched=files.forget_file,
        )


def _bring_back(asked: dict[str, Any]) -> None:
    kept = next((each for each in state.earlier() if each.id == asked["id"]), None)
    if kept is None and asked["link"]:
        kept = Earlier.of(scenario_from_query(asked["link"])[0], is_own=True)
    if kept is not None:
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
                "Send a scenario file instead: Save on the Network page gives one."
            )
    return None
