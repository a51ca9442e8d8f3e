"""A sweep's results as they come in, with its progress and its files."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.api.sweep import NETWORK_FILE
from noisyor_core.errors import InputError
from noisyor_core.formats.network_file import dump_network
from noisyor_core.model.network import Network
from noisyor_core.views.experiments.marks import marks_of
from noisyor_core.views.experiments.results import sweep_view
from noisyor_core.views.experiments.words import conclusion, how_it_is_measured
from noisyor_core.views.text import markdown
from pages.ui import files
from pages.ui.component import show_view
from pages.ui.experiments import settings
from pages.ui.experiments.failures import failure_picker, pick, picked_mark
from pages.ui.experiments.jobs import Job, session_jobs

_REFRESH_SECONDS = 0.4
_FIRST_WAIT_SECONDS = 0.2


def show_results(button_place: DeltaGenerator) -> None:
    """Show what is known of the current settings' sweep, and follow it while it runs."""
    # Taken up here, after every setting that came with the same click has been stored.
    is_wanted = st.session_state.pop("sweep_wanted", None)
    try:
        job = _current_job()
    except InputError as error:
        st.error(markdown(str(error)))
        return
    if is_wanted:
        job.start()
        job.has_curve.wait(_FIRST_WAIT_SECONDS)
    elif is_wanted is not None:
        job.stop()
    live = job.running
    button_place.button(
        "Stop" if job.wanted else "Run more" if job.sweep.share_done else "Run",
        key="sweep_stop" if job.wanted else "sweep_run",
        type="secondary" if job.wanted else "primary",
        on_click=partial(st.session_state.update, sweep_wanted=not job.wanted),
        disabled=job.sweep.finished,
    )
    _offer_files(job)
    st.fragment(_follow, run_every=_REFRESH_SECONDS if live else None)(job, live, count())


def _current_job() -> Job:
    sweep = settings.planned_sweep()
    network = _fixed_network(sweep)
    # Replaying a run moves the network's own p, which the options override.
    key = (*sweep.options.items(), sweep.runs, network and network.replace(p_off=0))
    return session_jobs().take_up(sweep, key)


def _fixed_network(sweep: Sweep) -> Network | None:
    return sweep.design.targets.network if "network" in sweep.options else None  # type: ignore[attr-defined]


def _offer_files(job: Job) -> None:
    if job.running or job.sweep.share_done:
        name = f"sweep-{job.sweep.options['against']}.csv"
        files.offer("The whole table, as CSV", name, lambda: job.sweep.snapshot().csv())
    if network := _fixed_network(job.sweep):
        label = f"{NETWORK_FILE}, which the command reads"
        files.offer(label, NETWORK_FILE, partial(dump_network, network))


def _follow(job: Job, live: bool, calls: Iterator[int]) -> None:
    running, sweep = job.running, job.sweep.snapshot()
    # Only a full run can start or end the refreshing. The first call is part of one.
    if next(calls) and running != live:
        st.rerun()
    if isinstance(job.error, InputError):
        st.error(markdown(str(job.error)))
    elif job.error:
        raise job.error
    doing = "Finished: " if sweep.finished else "Running: " if running else ""
    status = f"{doing}{sweep.status()}, on {settings.targets_in_words()}"
    # A bar that stands still would look stalled.
    with st.container(height=48, border=False):
        if running:
            st.progress(sweep.share_done, status)
        else:
            st.caption(status)
    design = sweep.design
    marks = marks_of(sweep) if isinstance(design, Recovery) else None
    picked = picked_mark(marks or {})
    show_view(sweep_view(sweep, marks, picked), "plot", on_pick=pick)
    st.markdown(conclusion(sweep) + " Press **Run**." * (not running and not sweep.share_done))
    if isinstance(design, Recovery) and marks:
        failure_picker(design, marks, picked)
    with st.expander("How it is measured"):
        st.markdown(how_it_is_measured(sweep))
        st.markdown("This command prints the same table:")
        st.markdown(markdown(sweep.command))
