"""The editor in Streamlit: on the scenario's network, or on one of the caller's own."""

from collections.abc import Callable, Collection
from importlib.resources import files

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.paper.classes import Kind
from noisyor_core.views.network.drawing import Drawing, Edit
from noisyor_core.views.network.editor import board_view, editor_view
from noisyor_core.views.network.history import History
from noisyor_core.views.view import View, bundle
from pages.ui import state
from pages.ui.component import show_view

# A component of its own that never changes, so that the browser is sent the library only once.
_VIS = files("pyvis").joinpath("lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
load_library = st.components.v2.component("vis", js=f"{_VIS}\n{bundle('editor/vis_loaded.js')}")


def show_editor() -> None:
    def edited(edit: Edit) -> None:
        changes = dict(vars(_history("editor", state.current(), edit).present.scenario))
        if (network := changes.pop("network")) == state.current().network:
            state.update(**changes)  # a mark does not make an example the user's own network
        else:
            state.edit(network=network, **changes)

    _show(editor_view(_history("editor", state.current())), "editor", edited)


def edit_network(
    network: Network,
    key: str,
    *,
    weights: tuple[float, ...] | None = None,
    absent: float = 1.0,
    lit: Collection[int] = (),
    on_change: Callable[[Network], object],
) -> None:
    """The board alone, with fixed outputs. A new edge takes the commonest of the `weights`."""
    kind, weak = (None, None) if absent == 1 else (Kind.STRONG_WEAK, absent)
    scenario = Scenario(network, eta=weights, class_=kind, weak=weak, rows=0)

    def edited(edit: Edit) -> None:
        on_change(_history(key, None, edit).present.network)

    _show(board_view(_history(key, scenario), lit), key, edited)


def _history(key: str, scenario: Scenario | None, edit: Edit | None = None) -> History:
    """The editor's history, brought up to date with the scenario and then with an edit."""
    histories: dict[str, History] = st.session_state.setdefault("drawing_histories", {})
    if scenario:
        histories[key] = (histories.get(key) or History(Drawing.of(scenario))).following(scenario)
    if edit:
        histories[key] = histories[key].after(edit)
    return histories[key]


def _show(view: View, key: str, on_edit: Callable[[Edit], None]) -> None:
    with st.container(key="library"):
        load_library()
    show_view(view, key, on_edit=on_edit)
