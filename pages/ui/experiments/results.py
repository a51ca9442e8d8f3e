"""A sweep's results as they come in, with its progress and its downloads."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import count

import streamlit as st

from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.api.sweep import NETWORK_FILE
from noisyor_core.errors import InputError
from noisyor_core.formats.network_file import dump_network
from noisyor_core.model.network import Network
from noisyor_core.views.curves import show_plot
from noisyor_core.views.experiments.cost_chart import cost_chart
from noisyor_core.views.experiments.marks import marks_of
from noisyor_core.views.experiments.recovery_chart import recovery_chart
from noisyor_core.views.experiments.words import (
    COST_KEY,
    QUESTIONS,
    RECOVERY_KEY,
    cost_words,
    recovery_words,
)
from noisyor_core.views.text import markdown
from pages.ui.experiments import settings
from pages.ui.experiments.failures import failure_picker, pick, picked_mark
from pages.ui.experiments.jobs import Job, session_jobs

_REFRESH_SECONDS = 0.4
_FIRST_WAIT_SECONDS = 0.2


def show_results() -> None:
    """Start the sweep of the current settings, unless it is known, and follow it."""
    try:
        job = _current_job()
    except InputError as error:
        st.error(markdown(str(error)))
        return
    if job.running:
        job.has_curve.wait(_FIRST_WAIT_SECONDS)
    live = job.running
    st.fragment(_follow, run_every=_REFRESH_SECONDS if live else None)(live, count())


def _current_job() -> Job:
    sweep = settings.planned_sweep()
    network = _fixed_network(sweep)
    # Replaying a run moves the network's own p, which the options override.
    key: Hashable = (*sweep.options.items(), sweep.runs, network and network.replace(p_off=0))
    return session_jobs().take_up(sweep, key)


def _fixed_network(sweep: Sweep) -> Network | None:
    return sweep.design.targets.network if isinstance(sweep.design, Recovery) else None


def _follow(live: bool, calls: Iterator[int]) -> None:
    job = _current_job()
    running, sweep = job.running, job.sweep.snapshot()
    # Only a full run can start or end the refreshing. The first call is part of one.
    if next(calls) and running != live:
        st.rerun()
    _toolbar(job, sweep, running)
    if isinstance(job.error, InputError):
        st.error(markdown(str(job.error)))
    elif job.error:
        raise job.error
    if isinstance(sweep.design, QueryCosts):
        _show_costs(sweep, sweep.design)
    elif isinstance(sweep.design, Recovery):
        _show_recovery(sweep, sweep.design)


def _toolbar(job: Job, sweep: Sweep, running: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        doing = "Stopping" if job.stopping else "Running" if running else "Stopped"
        status = f"{'Finished' if sweep.finished else doing}: {sweep.status()}"
        st.progress(sweep.share_done, status)
        label = "Stop" if running or sweep.finished else "Continue"
        st.button(label, on_click=_stop if running else _resume, disabled=sweep.finished, width=90)
        with st.popover("What the curves mean"):
            st.markdown(RECOVERY_KEY if isinstance(sweep.design, Recovery) else COST_KEY)
        with st.popover("Download", disabled=not sweep.share_done):
            _downloads(sweep)


def _stop() -> None:
    _current_job().stop(by_user=True)


def _resume() -> None:
    _current_job().start()


def _downloads(sweep: Sweep) -> None:
    name = f"sweep-{sweep.options['against']}.csv"
    st.download_button("The table as CSV", sweep.csv(), name, "text/csv", on_click="ignore")
    st.markdown("This command prints the same table. The file holds it too.")
    st.code(sweep.command, language=None, wrap_lines=True)
    if (network := _fixed_network(sweep)) and "network" in sweep.options:
        label = f"{NETWORK_FILE}, which the command reads"
        file = partial(dump_network, network)
        st.download_button(label, file, NETWORK_FILE, "application/json", on_click="ignore")


def _show_recovery(sweep: Sweep, design: Recovery) -> None:
    against, marks = sweep.options["against"], marks_of(sweep, design)
    picked = picked_mark(design, marks)
    alt = f"{QUESTIONS[against]} The share of runs with exact recovery, for each oracle."
    show_plot([recovery_chart(against, design, marks, picked)], "recovery", alt, pick)
    if sweep.share_done:
        _explain(*recovery_words(against, design, marks))
        failure_picker(design, marks, picked)


def _show_costs(sweep: Sweep, design: QueryCosts) -> None:
    table = sweep.table
    alt = "The number and size of each learner's SEQs, and the rows that they would need."
    show_plot(cost_chart(design, table), "cost of SEQs", alt, pick)
    if table:
        _explain(*cost_words(design, table))


def _explain(sentence: str, formula: str) -> None:
    st.markdown(sentence)
    st.markdown(f":small[{formula}]")
