"""The controls above the player."""

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import ORACLES
from noisyor_core.limits import MAX_CELLS
from noisyor_core.model.numbers import counted, written
from noisyor_core.paper.oracles import ThresholdOracle, on_draws
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.player import check_replay_size, replay_html
from noisyor_core.views.learn.runs import threshold_alpha
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.upload import Upload, forget_upload

_ORACLES = {"exact": "Exact oracle", "threshold": "Threshold", "likelihood": "Likelihood"}
_LEARNERS = {"block": "Block learner", "simple": "Simple", "both": "Both"}


def show_choices(upload: Upload | None) -> None:
    """What to learn from, and how."""
    scenario = state.current()
    if upload is None:
        controls.example_picker(label_visibility="collapsed", width=210)
    else:
        st.button(
            markdown(upload.name[:24]),
            icon=":material/close:",
            on_click=forget_upload,
            help="You are stepping through your own table. Click to go back to the network.",
        )
    controls.synced(
        st.segmented_control,
        "Oracle",
        "oracle",
        "likelihood" if upload and scenario.oracle == "exact" else scenario.oracle,
        lambda oracle: state.update(oracle=oracle),
        options=[oracle for oracle in ORACLES if upload is None or oracle != "exact"],
        format_func=_ORACLES.get,
        required=True,
        label_visibility="collapsed",
    )
    controls.bound(
        st.segmented_control,
        "Learner",
        "algorithm",
        options=list(_LEARNERS),
        format_func=_LEARNERS.get,
        required=True,
        label_visibility="collapsed",
    )
    if upload is not None:
        _aids()
    elif scenario.oracle != "exact":
        controls.bound(
            st.selectbox,
            "Rows",
            "rows",
            options=sorted({*controls.ROWS, scenario.rows}),
            format_func=lambda rows: counted(rows, "row"),
            label_visibility="collapsed",
            width=145,
        )
    with st.popover("Settings", icon=":material/tune:"):
        _settings(upload)


def show_replay_button(film: Film) -> None:
    try:
        check_replay_size(film)
        refusal = None
    except InputError as error:
        refusal = str(error)
    st.download_button(
        "Replay file",
        lambda: replay_html(film),
        "noisyor-replay.html",
        "text/html",
        icon=":material/download:",
        on_click="ignore",
        disabled=refusal is not None,
        help=refusal or "One file to hand out. It steps through this run with no server.",
    )


def show_threshold(film: Film, upload: Upload | None) -> None:
    """Where α comes from and how many rows it needs, with an offer to draw them."""
    oracle, likelihood = film.run.result.oracle, on_draws(film.run.result.oracle)
    assert isinstance(oracle, ThresholdOracle)
    assert likelihood is not None
    alpha = f"α = {oracle.alpha:.3g} is {threshold_alpha(state.current(), upload).source}."
    needed, rows = oracle.rows_needed(), likelihood.tally.rows
    if needed is None:
        st.markdown(f"{alpha} No number of rows is enough for that.")
        return
    st.markdown(
        f"{alpha} To keep every frequency within α/2, Hoeffding's bound asks for "
        f"**{counted(needed, 'row')}**; there are {rows:,}.",
        width="content",
    )
    if upload is None and rows < needed:
        if needed * oracle.n_outputs > MAX_CELLS:
            st.markdown("That is too many to draw here.", width="content")
        elif st.button("Draw them", type="tertiary", icon=":material/casino:"):
            state.update(rows=needed)
            st.rerun()


def _settings(upload: Upload | None) -> None:
    if upload is None:
        controls.p_off()
        controls.seed()
        _aids()
    alpha = state.current().alpha
    controls.synced(
        st.text_input,
        "α for the threshold oracle",
        "alpha",
        "" if alpha is None else written(alpha),
        lambda text: state.update(alpha=text.strip() or None),
        placeholder="The gap at this p",
        help="The least difference in Q_Y between two networks that the oracle must tell apart.",
    )
    if upload is None:
        with st.expander("The class that the learner is told"):
            controls.class_controls()


def _aids() -> None:
    controls.bound(
        st.toggle,
        "Screen and rewire",
        "aided",
        help="Our aids for large tables and few rows. Switch them off for the paper's algorithm.",
    )
