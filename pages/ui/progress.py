"""A progress bar that shows only when work turns out to be slow."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from time import monotonic, thread_time

import streamlit as st

from noisyor_core.certify.runs import Progress
from noisyor_core.views.text import markdown
from pages.ui.server.capacity import taking_turns

_QUIET_SECONDS = 0.3
_LARGE_SECONDS = 2  # of its own computing, after which work takes turns with other large jobs


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Each update also lets Streamlit stop the work if the user has moved on."""
    place, due = st.empty(), monotonic() + _QUIET_SECONDS
    turn, large_at = ExitStack(), thread_time() + _LARGE_SECONDS

    def report(share: float, doing: str) -> None:
        nonlocal due, large_at
        if monotonic() > due:
            place.progress(min(1.0, share), markdown(doing))
            if thread_time() > large_at:
                large_at = inf
                turn.enter_context(taking_turns())
            due = monotonic() + _QUIET_SECONDS

    try:
        with turn:
            yield report
    finally:
        place.empty()
