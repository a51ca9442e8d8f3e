"""Sweeps that run beside the app, each in its own thread, for as long as their browser stays."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from functools import cache
from threading import Event, Lock, Thread

import streamlit as st

from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.api.sweep import sweep as planned
from noisyor_core.views.experiments.words import RUNS_TO_CONCLUDE
from pages.ui.experiments.settings import TWO_CURVES
from pages.ui.server.capacity import Line
from pages.ui.server.private import connection_check

_MOST_KEPT = 12

# A sweep's first runs are made in this process. Sweeps take turns a run at a time.
_runs = Line(places=2)


class Job:
    """A sweep that can be stopped and taken up again."""

    def __init__(self, sweep: Sweep, is_watched: Callable[[], bool]) -> None:
        self.sweep, self._is_watched = sweep, is_watched
        self.error: Exception | None = None
        self.has_curve = Event()
        """Set once every point has been visited, or nothing more will come."""
        self.wanted = self._working = False
        self._lock = Lock()

    @property
    def running(self) -> bool:
        return self._working

    def start(self) -> None:
        with self._lock:
            self.wanted, self.error = not self.sweep.finished, None
            if self.wanted and not self._working:
                self._working = True
                Thread(target=self._work, name="sweep", daemon=True).start()

    def stop(self) -> None:
        self.wanted = False

    def _work(self) -> None:
        try:
            with closing(self.sweep.steps()) as steps:
                for _ in _in_turns(steps):
                    if self.sweep.runs_done:
                        self.has_curve.set()
                    with self._lock:
                        self._working = self.wanted and self._is_watched()
                        if not self._working:
                            return
        except Exception as error:  # the page raises it, where the user can see it
            self.error = error
        self.wanted = self._working = False
        self.has_curve.set()


def _in_turns(steps: Iterator[object]) -> Iterator[None]:
    while True:
        with _runs.joined() as has_turn:
            has_turn(None)
            try:
                next(steps)
            except StopIteration:
                return
        yield


class Jobs:
    """One browser's latest sweeps. Going back to earlier settings finds their results."""

    def __init__(self, is_watched: Callable[[], bool]) -> None:
        self._is_watched = is_watched
        self._kept: dict[Hashable, Job] = {}

    def take_up(self, sweep: Sweep, key: Hashable) -> Job:
        """The job for these settings. It stops any other of the same experiment."""
        job = self._kept.pop(key, None) or Job(_begun(sweep), self._is_watched)
        for other in self._kept.values():
            if other.sweep.options["against"] == sweep.options["against"]:
                other.stop()
        if len(self._kept) >= _MOST_KEPT:
            oldest = min(self._kept, key=lambda each: self._kept[each].running)
            self._kept.pop(oldest).stop()
        self._kept[key] = job
        if job.wanted:  # it paused while the connection was lost
            job.start()
        return job


def session_jobs() -> Jobs:
    """They pause when the browser's connection is lost, and go on if it comes back."""
    return st.session_state.setdefault("sweep_jobs", Jobs(connection_check()))


def _begun(sweep: Sweep) -> Sweep:
    """The page's opening settings come with their first runs done, once for all visitors."""
    usual = planned(oracle=TWO_CURVES, start=False)
    is_usual = (sweep.options, sweep.runs) == (usual.options, usual.runs)
    return opening_sweep().snapshot() if is_usual else sweep


@cache
def opening_sweep() -> Sweep:
    sweep = planned(oracle=TWO_CURVES, start=False)
    for _ in sweep.steps(workers=1):
        if sweep.runs_done == RUNS_TO_CONCLUDE:
            break
    return sweep
