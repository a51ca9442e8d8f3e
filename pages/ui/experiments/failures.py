"""Pick a failed run, on the chart or from a list, and open it on the Learn page."""

from typing import Any

import streamlit as st

from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.formats.scenario import Scenario
from noisyor_core.learning.events import CandidatesTried
from noisyor_core.model.classes import Kind
from noisyor_core.model.numbers import counted
from pages.ui import controls, state
from pages.ui.experiments.recovery_chart import LIKELIHOOD, Mark, Marks
from pages.ui.learn.film import Film
from pages.ui.learn.runs import traced_run
from pages.ui.learn.steps import FIRST_WRONG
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
        "alpha": design.targets.alpha(network.p_off, design.alpha) if is_threshold else None,
        "aided": mark.curve.method == "aided",
    }


def first_slip(scenario: Scenario, strict: bool) -> int:
    """Its step. A run that ends right fails the paper's test in its first round with no YES."""
    if strict:
        film = Film(traced_run(scenario, upload=None))
        if film.first_wrong is None:
            return next(
                step
                for moment, step in film.steps.ends()
                if isinstance(moment.event, CandidatesTried) and not moment.event.answer.accepted
            )
    return FIRST_WRONG


def note_click(chart_key: str) -> None:
    for point in st.session_state[chart_key].selection.points:
        if data := point.get("customdata"):
            st.session_state.sweep_picked = tuple(data[:2])


def failure_picker(against: str, design: Recovery, marks: Marks) -> None:
    every = {(m.curve.label, place): m for each in marks.values() for place, m in enumerate(each)}
    failing = [key for key, mark in every.items() if mark.failed]
    if not failing:
        st.caption("No run has failed. With fewer rows some will, and you can replay them here.")
        return
    picked = st.session_state.get("sweep_picked")
    if picked not in every:
        picked = max(failing, key=lambda key: _interest(design, every[key]))
    mark = every[picked]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Replay a failure (click a point):", width="content")
        controls.synced(
            st.selectbox,
            "Curve and point",
            "sweep_point",
            picked,
            lambda key: st.session_state.update(sweep_picked=key),
            options=[key for key in every if key in failing or key == picked],
            format_func=lambda key: _place(against, every[key]),
            label_visibility="collapsed",
        )
        run = st.selectbox(
            "Failed run",
            mark.failed[:_MOST_LISTED],
            format_func=lambda run: f"Run {run + 1}",
            placeholder="None failed",
            label_visibility="collapsed",
            key="sweep_run",
            width=125,
        )
        if st.button("Open its first wrong decision", disabled=run is None) and run is not None:
            forget_upload()  # the Learn page would show an uploaded table in place of the run
            scenario = state.update(**replay_changes(design, mark, run))
            state.open_page("learn", step=first_slip(scenario, mark.curve.strict))


def _interest(design: Recovery, mark: Mark) -> tuple:
    """First offer the usual oracle, at the worst bias or with the most rows."""
    gap = 0 if mark.point.p_off is None else design.targets.gap(mark.point.p_off) or 0
    return mark.curve is LIKELIHOOD, mark.point.rows, -gap


def _place(against: str, mark: Mark) -> str:
    at = f"p = {mark.point.p_off:.3g}" if against == "bias" else counted(mark.point.rows, "row")
    return f"{mark.curve.label}, {at}"
