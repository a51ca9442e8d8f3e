"""Show a plot whose p and α are dragged in the browser and kept in the scenario."""

from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import probability
from noisyor_core.views.gaps.frames import Json
from noisyor_core.views.view import Viewer
from pages.ui import state
from pages.ui.component import component

_SHARED = (
    *("figures/diagram.js", "gaps/dials.js", "gaps/plot.js"),
    *("figures/diagram.css", "figures/plot.css", "gaps/gaps.css"),
)

biases_view = component(Viewer("gap_biases", *_SHARED, "gaps/biases.js"))
pair_view = component(Viewer("gap_pair", *_SHARED, "gaps/pair.js"))


def band_of(scenario: Scenario) -> float:
    """The α to show. Every bias is 0-good, so a link with 0 gets the default."""
    return scenario.band or Scenario.band


def show_view(view: ComponentRenderer, key: str, data: Json, **pinned: Any) -> Json | None:
    """Show the frames, and give what a button in them asks for. A move also sets `pinned`."""

    def sent() -> Json:
        return (st.session_state.get(key) or {}).get("moved") or {}

    def moved() -> None:
        with state.complaining():
            changes = {name: value for name, value in sent().items() if name != "stamp"}
            if "band" in changes and probability(changes["band"], "α") == 0:
                raise InputError("α must be above 0: every bias has a gap of at least 0.")
            state.update(**(pinned | changes))

    scenario = state.current()
    position = {
        name: [stop["value"] for stop in data["dials"][name]].index(value)
        for name, value in (("p_off", scenario.network.p_off), ("band", band_of(scenario)))
    }
    data = data | {"position": position, "stamp": sent().get("stamp", 0)}
    return view(key=key, data=data, on_moved_change=moved, on_asked_change=lambda: None).asked
