"""Pick a failed run, on the chart or from a list, and open it on the Learn page."""

from typing import Any

import streamlit as st

from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.classes import Kind
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.experiments.marks import Mark, Marks
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.learn.steps import FIRST_WRONG
from pages.ui import controls, state

_MOST_LISTED = 200


def replay_changes(design: Recovery, mark: Mark, run: int) -> dict[str, Any]:
    """The scenario's fields under which the Learn page makes the very same decisions."""
    network, rows, seed = design.trial(run, mark.point)
    chosen, method = design.targets.network_class, design.method(mark.curve.method, network)
    return {
        "network": network,
        "rows": rows,
        "seed": seed,
        "fan_in": chosen.fan_in,
        "eta": chosen.weights,
        "class_": None if chosen.kind is Kind.ANY else chosen.kind,
        "weak": chosen.absent if chosen.kind is Kind.STRONG_WEAK else None,
        **method._asdict(),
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


def pick(name: str) -> None:
    st.session_state.update(sweep_picked=name, sweep_failed_run=None)


def picked_mark(marks: Marks) -> Mark | None:
    return _failing(marks).get(st.session_state.get("sweep_picked", ""))


def _failing(marks: Marks) -> dict[str, Mark]:
    return {mark.name: mark for each in marks.values() for mark in each if mark.failed}


def failure_picker(design: Recovery, marks: Marks, mark: Mark | None) -> None:
    failing = _failing(marks)
    if mark is None:
        if failing:
            label = "Replay a failed run (or click a point)"
            st.button(label, on_click=pick, args=(next(reversed(failing)),))
        return
    run = st.session_state.get("sweep_failed_run")
    run = run if run in mark.failed else mark.failed[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.synced(
            st.selectbox,
            "Curve and point",
            "sweep_point",
            mark.name,
            pick,
            options=list(failing),
            label_visibility="collapsed",
        )
        controls.synced(
            st.selectbox,
            "Failed run",
            "sweep_failure",
            run,
            lambda run: st.session_state.update(sweep_failed_run=run),
            options=mark.failed[:_MOST_LISTED],
            format_func=lambda run: f"Run {run + 1}",
            label_visibility="collapsed",
            width=125,
        )
        st.button("Open its first wrong decision", on_click=_replay, args=(design, mark, run))


@state.complaining()
def _replay(design: Recovery, mark: Mark, run: int) -> None:
    scenario = state.update(**replay_changes(design, mark, run))
    state.open_page("learn", step=first_slip(scenario, mark.curve.strict))
