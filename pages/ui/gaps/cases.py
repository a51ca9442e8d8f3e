"""Taking things from the Good biases page: a case to another page, a point, or its command."""

from typing import NoReturn

import numpy as np
import streamlit as st

from noisyor_core.analysis.gaps import LeastGap
from noisyor_core.formats.network_file import dump_network
from noisyor_core.model.numbers import written
from noisyor_core.paper.classes import Kind, NetworkClass
from noisyor_core.views.gaps.biases import Gaps
from pages.ui import state

_ROWS_FOR_A_TIE = 20_000  # so that the tie, and not a want of rows, is what stops the learner


def open_case(gaps: Gaps, page: str, kind: str, p_off: float, band: float) -> NoReturn:
    """Open the closest pair at this bias on the Learn page or the Polynomials page."""
    chosen, curve = gaps.network_class, gaps.of_class if kind == "class" else gaps.of_network
    assert isinstance(curve, LeastGap)
    contest, within = curve.closest(p_off), gaps.network if kind == "network" else None
    ours, theirs = contest.networks(chosen, p_off, gaps.network.common_leak, within)
    changes = {"p_off": p_off, "band": band, "rival": theirs, "subset": contest.outputs}
    if kind == "class":
        weak = chosen.absent if chosen.kind is Kind.STRONG_WEAK else None
        told = {"fan_in": chosen.fan_in, "eta": chosen.weights, "class_": chosen.kind, "weak": weak}
        if curve.at(p_off) == 0:
            changes["rows"] = max(state.current().rows, _ROWS_FOR_A_TIE)
        state.load(ours, **told, **changes)
    if page == "learn" and state.current().oracle == "exact":
        changes["oracle"] = "likelihood"  # the exact oracle sees no draws, and so no gap
    state.open_page("learn" if page == "learn" else "polynomials", **changes)


def take_point(p_off: float, weight: float) -> None:
    """Move to a point of the map: every edge gets this weight."""
    with state.complaining():
        scenario = state.current()
        eta, absent = scenario.network.eta, scenario.network_class.absent
        network = scenario.network.replace(eta=np.where(eta == absent, absent, weight), p_off=p_off)
        state.update(network=network, eta=[weight], alpha=None, rival=None)


def downloads(gaps: Gaps, alpha: float) -> None:
    with st.popover("Command"):
        network = state.current().network
        st.download_button(
            "The network as net.json", lambda: dump_network(network), "net.json", on_click="ignore"
        )
        st.caption("These commands repeat the class gap and the network gap.")
        command = gap_command(gaps.network_class, network.common_p_off, network.common_leak, alpha)
        st.code(f"{command}\n{command} --network net.json", language="bash", wrap_lines=True)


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
