"""Work that Good biases does only when it is asked for: simulated rows, and a bound on a gap."""

from typing import Any

import streamlit as st

from noisyor_core.analysis.rows import rows_curve
from noisyor_core.analysis.trials import simulated_rows
from noisyor_core.errors import InputError
from noisyor_core.model.network import Network
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views.gaps.biases import gap_view, gaps_of
from noisyor_core.views.gaps.rows import Points, rows_view
from noisyor_core.views.view import View
from pages.ui import state
from pages.ui.gaps.cases import open_case
from pages.ui.gaps.view import alpha_of, show_live

_RUNS = 40
_BIASES = (0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)
_MOST_OUTPUTS, _MOST_CELLS = 20, 1_000_000


def show_rows(network: Network, chosen: NetworkClass) -> None:
    subject = network.replace(p_off=0), chosen
    guesses, points = _within_reach(*subject), None
    if st.session_state.get("simulating") == subject:
        points = _simulated(*subject, guesses)
    offer = {"label": "Check by simulation", "tabs": ["Every bias"]}
    view = rows_view(network, chosen, state.current().rows, points or ())
    _show(view, "rows_view", offer if guesses and not points else None, simulating=subject)


def show_gaps(network: Network, chosen: NetworkClass) -> None:
    subject = network.replace(p_off=0), chosen
    is_bounded = st.session_state.get("bounding") == subject
    view = gap_view(network, chosen, alpha_of(state.current()), is_bounded)
    found = gaps_of(*subject, network.common_leak).items()
    refused = [f"{of.title()} gap" for of, curve in found if isinstance(curve, str)]
    offer = {"label": "Show a bound", "tabs": refused}
    is_possible = refused and not is_bounded and _can_be_followed(*subject)
    _show(view, "gap_view", offer if is_possible else None, bounding=subject)


def _show(view: View, key: str, offer: dict[str, Any] | None, **asked: object) -> None:
    show_live(
        view, key, offer, on_opened=open_case, on_asked=lambda _: st.session_state.update(asked)
    )


def _can_be_followed(network: Network, chosen: NetworkClass) -> bool:
    """Whether the network is in the class, and the learner's rounds on it are few enough."""
    try:
        rows_curve(network, chosen)
    except InputError:
        return False
    return True


def _within_reach(network: Network, chosen: NetworkClass) -> dict[float, float]:
    """The predicted rows at the biases that are quick to simulate."""
    if network.n_outputs > _MOST_OUTPUTS or not _can_be_followed(network, chosen):
        return {}
    predicted = zip(_BIASES, rows_curve(network, chosen)(_BIASES).tolist(), strict=True)
    return {p: rows for p, rows in predicted if rows * network.n_outputs <= _MOST_CELLS}


def _simulated(network: Network, chosen: NetworkClass, guesses: dict[float, float]) -> Points:
    """Each point is kept as it comes, so a run of the page that is cut short loses little."""
    if st.session_state.get("simulated", [None])[0] != (network, chosen):
        st.session_state.simulated = (network, chosen), {}
    done, bar = st.session_state.simulated[1], st.empty()
    for p_off in [p_off for p_off in guesses if p_off not in done]:
        bar.progress(len(done) / len(guesses), f"Running the learner at p = {p_off}")
        done[p_off] = simulated_rows(network.replace(p_off=p_off), chosen, guesses[p_off], _RUNS)
    bar.empty()
    return tuple((p_off, rows) for p_off, rows in done.items() if rows)
