"""Taking things from the Good biases page: a case to another page, a point, or its command."""

from typing import Any

import numpy as np

from noisyor_core.analysis.bad_biases import Parity
from noisyor_core.analysis.gaps import class_curve, network_curve
from noisyor_core.analysis.rows import rows_curve
from noisyor_core.analysis.trials import is_recovered
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import probability, written
from noisyor_core.paper.classes import Kind, NetworkClass
from noisyor_core.views.gaps.pictures import uncrossed
from pages.ui import state

_SPARE = 10  # times the predicted rows, so that the tie alone stops the learner
_ROWS_FOR_A_TIE = 20_000, 1_000_000


def open_case(asked: dict[str, Any]) -> None:
    """Open a pair on the Learn page or the Polynomials page."""
    scenario = state.current()
    network = scenario.network.tied()
    p_off = probability(asked.get("p_off", network.p_off), "p")
    within = network if asked["of"] == "network" else None
    if asked["of"] == "parity":
        pair = Parity(min(int(asked["size"]), 4), probability(asked["eta"], "η"))
        chosen, contest = pair.network_class, pair.contest
    else:
        chosen = scenario.network_class
        curve = (
            network_curve(within, chosen) if within else class_curve(chosen, network.common_leak)
        )
        contest = curve.closest(p_off)
    ours, theirs = contest.networks(chosen, p_off, network.common_leak, within)
    ours, theirs = ours if within else uncrossed(ours, chosen), uncrossed(theirs, chosen)
    if within and asked["page"] != "learn":
        state.open_page("polynomials", rival=theirs, subset=contest.outputs)
        return
    weak = chosen.absent if chosen.kind is Kind.STRONG_WEAK else None
    told = {"fan_in": chosen.fan_in, "eta": chosen.weights, "class_": chosen.kind, "weak": weak}
    if asked["page"] != "learn":
        state.load(ours, **told, rival=theirs, subset=range(ours.n_outputs))
        state.open_page("polynomials")
        return
    ours, theirs, rows = _loser_first(ours, theirs, chosen, scenario.rows, scenario.seed)
    # The exact oracle sees no draws, and so no gap.
    oracle = "likelihood" if scenario.oracle == "exact" else scenario.oracle
    state.load(ours, **told, rival=theirs, rows=rows, oracle=oracle)
    state.open_page("learn")


def _loser_first(
    ours: Network, theirs: Network, chosen: NetworkClass, rows: int, seed: int
) -> tuple[Network, Network, int]:
    """Of two that tie, the one that the learner gets wrong comes first, with rows to show it."""
    curve, p_off = rows_curve(ours, chosen), ours.common_p_off
    if curve.at(p_off) is not None or p_off in (0, 1) or ours.leak == 1:
        return ours, theirs, rows
    enough = float(f"{_SPARE * curve.but_for_ties(p_off):.1g}")
    rows = max(rows, int(np.clip(enough, *_ROWS_FOR_A_TIE)))
    if is_recovered(ours, chosen, min(rows, _ROWS_FOR_A_TIE[1]), seed):
        return theirs, ours, rows
    return ours, theirs, rows


def take_point(p_off: float, weight: float) -> None:
    """Move to a point of the map: every edge gets this weight."""
    scenario = state.current()
    eta, absent = scenario.network.eta, scenario.network_class.absent
    network = scenario.network.replace(eta=np.where(eta == absent, absent, weight), p_off=p_off)
    state.update(network=network, eta=[weight], alpha=None, rival=None)


def gap_command(network_class: NetworkClass, p_off: float, leak: float, alpha: float) -> str:
    kind = network_class.kind
    options = {
        "fan-in": network_class.fan_in,
        "eta": ",".join(map(written, network_class.weights)),
        "class": kind is not Kind.ANY and kind,
        "weak": kind is Kind.STRONG_WEAK and written(network_class.absent),
        "inputs": network_class.n_inputs,
        "leak": leak and written(leak),
        "at": written(p_off),
        "alpha": written(alpha),
    }
    return "noisyor gap " + " ".join(
        f"--{name} {value}" for name, value in options.items() if value
    )
