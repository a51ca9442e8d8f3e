"""Show a plot whose p and α are dragged in the browser and kept in the scenario."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import probability
from pages.ui import state
from pages.ui.component import component
from pages.ui.gaps.frames import Json

_SHARED = (
    *("diagram.js", "plot.js", "gap_dials.js", "gap_plot.js"),
    *("diagram.css", "plot.css", "gaps.css"),
)

biases_view = component("gap_biases", *_SHARED, "gap_biases.js")
pair_view = component("gap_pair", *_SHARED, "gap_pair.js")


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


def replace_network(change: Callable[[], object]) -> None:
    """Make a change that swaps the network, and keep the user's own for `offer_return`."""
    before = state.current()
    kept, left_with = st.session_state.get("replaced", (before, None))
    change()
    is_detour = left_with is not None and _same_wiring(left_with, before)
    st.session_state.replaced = (kept if is_detour else before, state.current())


def offer_return() -> None:
    """A button back to the network that a case or an example pair took the place of."""
    kept, left_with = st.session_state.get("replaced", (None, None))
    now = state.current()
    if kept and _same_wiring(left_with, now) and not _same_wiring(kept, now):
        st.button("↩ Your network", on_click=lambda: state.update(**vars(kept)))


def _same_wiring(one: Scenario, other: Scenario) -> bool:
    return one.network.replace(p_off=0, leak=0) == other.network.replace(p_off=0, leak=0)
