"""Pick a failed run, on the chart or from a list, and open it on the Learn page."""

from typing import Any
from uuid import uuid4

import streamlit as st

from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.classes import Kind
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.experiments.marks import LIKELIHOOD, Mark, Marks
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.learn.steps import FIRST_WRONG
from pages.ui import state
from pages.ui.controls import on_edit
from pages.ui.upload import forget_upload

_MOST_LISTED = 200


def replay_changes(design: Recovery, mark: Mark, run: int) -> dict[str, Any]:
    """The scenario's fields under which the Learn page makes the very same decisions."""
    network, rows, seed = design.trial(run, mark.point)
    chosen, is_threshold = design.targets.network_class, mark.curve.method == "threshold"
    return {
        "network": network,
        "rows": rows,
        "seed": seed,
        "fan_in": chosen.fan_in,
        "eta": chosen.weights,
        "class_": None if chosen.kind is Kind.ANY else chosen.kind,
        "weak": chosen.absent if chosen.kind is Kind.STRONG_WEAK else None,
        "algorithm": "block",
        "oracle": "threshold" if is_threshold else "likelihood",
        "alpha": design.targets.alpha(network.common_p_off, design.alpha) if is_threshold else None,
        "aided": mark.curve.method == "aided",
    }


def first_slip(scenario: Scenario, strict: bool) -> int:
    """Its step. A run that ends right fails the paper's test in its first round with no YES."""
    if strict:
        film = Film(traced_run(scenario))
        if film.first_wrong is None:
            return next(
                step
                for moment, step in film.steps.ends()
                if isinstance(moment.event, CandidatesTried) and not moment.event.answer.accepted
            )
    return FIRST_WRONG


def pick(name: str, list_key: str | None = None) -> None:
    """A click on the chart gives the list a new key, and so a new widget.

    Setting the old one's value would not hold: the next refresh may bring back the browser's.
    """
    st.session_state.update(sweep_picked=name, sweep_list_key=list_key or uuid4().hex)


def picked_mark(design: Recovery, marks: Marks) -> Mark | None:
    """The user's pick, or else one of the usual oracle's at the worst bias or the most rows."""

    def interest(mark: Mark) -> tuple:
        gap = 0 if mark.point.p_off is None else design.targets.gap(mark.point.p_off) or 0
        is_picked = mark.name == st.session_state.get("sweep_picked")
        return is_picked, mark.curve is LIKELIHOOD, mark.point.rows, -gap

    return max(_failing(marks), key=interest, default=None)


def _failing(marks: Marks) -> list[Mark]:
    return [mark for each in marks.values() for mark in each if mark.failed]


def failure_picker(design: Recovery, marks: Marks, mark: Mark | None) -> None:
    if mark is None:
        st.caption("No run has failed. With fewer rows some will, and you can replay them here.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Replay a failure (click a point):", width="content")
        _point_list([each.name for each in _failing(marks)], mark.name)
        run = st.selectbox(
            "Failed run",
            mark.failed[:_MOST_LISTED],
            format_func=lambda run: f"Run {run + 1}",
            label_visibility="collapsed",
            key="sweep_run",
            width=125,
        )
        if st.button("Open its first wrong decision"):
            forget_upload()  # the Learn page would show an uploaded table in place of the run
            scenario = state.update(**replay_changes(design, mark, run))
            state.open_page("learn", step=first_slip(scenario, mark.curve.strict))


def _point_list(names: list[str], shown: str) -> None:
    is_picked = shown == st.session_state.get("sweep_picked")
    key = st.session_state.sweep_list_key if is_picked else f"sweep_list {shown}"
    st.selectbox(
        "Curve and point",
        names,
        names.index(shown),
        key=key,
        on_change=on_edit(key, shown, lambda name: pick(name, key)),
        label_visibility="collapsed",
    )
