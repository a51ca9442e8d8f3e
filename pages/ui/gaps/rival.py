"""Choosing the rival to compare with: the nearest, a twin, an example, or the user's own."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from noisyor_core.analysis.gaps import network_curve
from noisyor_core.analysis.rivals import trimmed
from noisyor_core.analysis.twins import find_twin
from noisyor_core.analysis.wording import NO_TWIN
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.views.diagram import is_drawable
from noisyor_core.views.gaps.pictures import uncrossed
from noisyor_core.views.network.drawing import absent_weight
from pages.ui import controls, state
from pages.ui.network.editor import edit_network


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


def rival_buttons(rival: Network) -> None:
    actions: dict[str, Callable[[], object]] = {
        "The nearest at this p": partial(state.update, rival=None, subset=()),
        "Find a twin": open_twin,
    }
    for title, (ours, theirs) in _PAIRS.items():
        actions[f"Example: {title}"] = partial(state.load, ours, rival=theirs, subset=())

    def chosen() -> None:
        actions[st.session_state.rival_choice]()

    st.menu_button("Choose the rival", list(actions), key="rival_choice", on_click=chosen)
    editing = controls.drawer("Edit the rival", "editing_rival")
    if editing.open:
        with editing, st.container(width=660):
            _editor(rival)


def open_twin() -> None:
    """Show a twin on the Polynomials page, or say there that the network has none."""
    scenario = state.current()
    with state.complaining():
        twin = find_twin(scenario.network.tied(), scenario.network_class)
        if twin is None:
            st.session_state.twinless = (
                f"Your network has no twin. {NO_TWIN} The class is {scenario.network_class}."
            )
        state.open_page("polynomials", rival=twin or scenario.rival, subset=())


def _editor(rival: Network) -> None:
    scenario = state.current()

    def take(network: Network) -> None:
        state.update(rival=network)

    if is_drawable(rival):
        wiring = rival.replace(p_off=0, leak=0)
        edit_network(wiring, "rival_board", absent=absent_weight(scenario), on_change=take)
    else:
        st.caption("This rival is too large to edit here.")
    if is_drawable(scenario.network):
        st.button("Start from a copy of my network", on_click=take, args=(scenario.network,))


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
