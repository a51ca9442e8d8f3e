"""The controls above the player."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import MAX_CELLS
from noisyor_core.model.numbers import written
from noisyor_core.views.learn.needs import rows_needed
from noisyor_core.views.text import markdown
from pages.ui import controls, state

_LEARNERS = {"block": "Block learner", "simple": "Without blocks", "both": "Compare costs"}
_ORACLES = {
    "likelihood": "Likelihood: the candidate that best explains the draws",
    "threshold": "Threshold, the paper's: the first within α/2 of the draws",
    "exact": "Exact: it sees the target, and needs no draws",
}


def show_choices(scenario: Scenario) -> None:
    """What to learn from, and how."""
    controls.bound(
        st.segmented_control,
        "Learner",
        "algorithm",
        options=list(_LEARNERS),
        format_func=_LEARNERS.get,
        required=True,
        label_visibility="collapsed",
    )
    if scenario.algorithm == "both":
        return
    controls.example_picker(label_visibility="collapsed", width=200)
    settings = controls.drawer("Settings", "learn_settings")
    if settings.open:
        with settings:
            _settings(scenario)
    if scenario.oracle != "exact":
        controls.rows(label_visibility="collapsed", width=125)


def show_rows_needed(scenario: Scenario) -> None:
    words, rows = rows_needed(scenario.run.replace(rows=0, seed=0))
    if words:
        st.container().markdown(markdown(words))  # wraps beside the controls, not under them
    if rows and scenario.rows < rows <= MAX_CELLS // scenario.network.n_outputs:
        st.button("Draw them", on_click=_draw, args=(rows,))


def _draw(rows: int) -> None:
    state.update(rows=rows)


def _settings(scenario: Scenario) -> None:
    label = "The oracle, which says YES or NO to each candidate"
    controls.bound(st.radio, label, "oracle", options=list(_ORACLES), format_func=_ORACLES.get)
    if scenario.oracle == "threshold":
        controls.synced(
            st.text_input,
            "α, the least difference that it must notice",
            "alpha",
            "" if scenario.alpha is None else written(scenario.alpha),
            lambda text: state.update(alpha=text.strip() or None),
            placeholder="This network's gap",
        )
    elif scenario.oracle == "likelihood":
        meaning = "Our aids for large tables and few rows. Off, it is the paper's algorithm."
        controls.bound(st.toggle, "Screen and rewire", "aided", help=meaning)
    controls.p_off()
    controls.seed()
    with st.expander("The class that the learner is told"):
        controls.class_controls()
