"""Choosing the rival to compare with: the nearest, a twin, an example, or the user's own."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from noisyor_core.analysis.gaps import network_curve
from noisyor_core.analysis.rivals import trimmed
from noisyor_core.analysis.twins import find_twin
from noisyor_core.analysis.wording import NO_TWIN
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import written
from noisyor_core.views.gaps.pictures import uncrossed
from pages.ui import controls, state

MAX_EDITED_CELLS = 2_500

_UNTOUCHED: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def rival_of(scenario: Scenario) -> tuple[Network, str | None]:
    """The scenario's rival or else the nearest, and a notice if it is not the one expected."""
    network, rival, notice = scenario.network, scenario.rival, None
    if rival and set(rival.outputs) <= set(network.outputs):
        return rival, None
    if rival:
        notice = "The rival has outputs that your network lacks, so the nearest rival is shown."
    tied = network.tied()
    try:
        contest = network_curve(tied, scenario.network_class).closest(tied.common_p_off)
    except InputError as error:
        copy = trimmed(network, range(min(network.n_outputs, 3)))
        return copy, f"No nearest rival could be found, so here is a copy to edit. {error}"
    _, nearest = contest.networks(scenario.network_class, tied.common_p_off, within=tied)
    return uncrossed(nearest, scenario.network_class), notice


def absent_weight(scenario: Scenario) -> float:
    """The weight that is not drawn. Two networks can be compared even if they fit no class."""
    try:
        return scenario.network_class.absent
    except InputError:
        return 1.0


def rival_buttons(rival: Network) -> None:
    actions: dict[str, Callable[[], object]] = {
        "The nearest at this p": partial(state.update, rival=None, subset=()),
        "Find a twin": _find_twin,
    }
    for title, (ours, theirs) in _PAIRS.items():
        actions[f"Example: {title}"] = partial(state.load, ours, rival=theirs, subset=())

    def chosen() -> None:
        actions[st.session_state.rival_choice]()

    st.menu_button("Choose the rival", list(actions), key="rival_choice", on_click=chosen)
    editing = controls.drawer("Edit the rival", "editing_rival")
    if editing.open:
        with editing:
            _editor(rival)


def _find_twin() -> None:
    scenario = state.current()
    with state.complaining():
        if twin := find_twin(scenario.network.tied(), scenario.network_class):
            state.update(rival=twin, subset=())
        else:
            st.session_state.twinless = (
                f"Your network has no twin. {NO_TWIN} The class is {scenario.network_class}."
            )


def _editor(rival: Network) -> None:
    network = state.current().network
    st.caption("A row is an input. A cell is η, the chance that its edge fails; 1 is no edge.")
    if rival.eta.size <= MAX_EDITED_CELLS:
        # The key follows the rival, so that edits already applied are not applied again.
        key, columns = f"rival_{hash(rival)}", [f"y{j}" for j in range(rival.n_outputs)]
        st.data_editor(
            pd.DataFrame([map(written, row) for row in rival.eta], rival.inputs, columns, str),
            column_config={
                column: st.column_config.TextColumn(name)
                for column, name in zip(columns, rival.outputs, strict=True)
            },
            disabled=["_index"],
            width=max(420, min(100 * rival.n_outputs + 80, 700)),
            **controls.wiring(key, _UNTOUCHED, partial(_edit, rival)),
        )
    else:
        st.caption("This rival is too large to edit here.")
    with st.container(horizontal=True):
        st.button("Add an input", on_click=_add_input, args=(rival,))
        st.button("Start from a copy of my network", on_click=_copy, args=(network,))


def _edit(rival: Network, edits: dict[str, Any]) -> None:
    eta = rival.eta.astype(object)
    for row, cells in edits["edited_rows"].items():
        for column, text in cells.items():
            eta[int(row), int(column[1:])] = (text or "").strip() or 1
    if edits["edited_rows"]:
        state.update(rival=rival.replace(eta=eta))


def _add_input(rival: Network) -> None:
    name = next(f"X{n}" for n in count(1) if f"X{n}" not in rival.inputs)
    eta, names = np.vstack([rival.eta, np.ones(rival.n_outputs)]), [*rival.inputs, name]
    with state.complaining():
        state.update(rival=rival.replace(eta=eta, p_off=rival.tied().common_p_off, inputs=names))


def _copy(network: Network) -> None:
    with state.complaining():
        refuse_above(MAX_EDITED_CELLS, network.eta.size, "cells to edit", "Edit a nearer rival.")
        state.update(rival=network)


def _swapped(name: str) -> Network:
    """The example with its first two outputs' edges exchanged, on those two alone."""
    network = example(name).subnetwork([0, 1])
    return network.replace(eta=network.eta[:, ::-1])


_PAIRS: dict[str, tuple[Network | str, Network]] = {
    "Triangle and star: alike on every two outputs": ("triangle", example("star")),
    "Triangle and star at their bad bias, 1/9": ("bad-bias", example("star")),
    "Twins in the shape of Figure 1": ("twins", _swapped("twins")),
    "Twins with only two weights": ("broken-tie", _swapped("broken-tie")),
    "One cause, or two that are alike": (Network([[0.25]]), Network([[0.25], [0.25]])),
    "A chain, and the same with its inputs renamed": (
        "chain",
        example("chain").replace(eta=example("chain").eta[::-1]),
    ),
}
