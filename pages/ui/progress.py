"""A progress bar that shows only when work turns out to be slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from noisyor_core.learning.runs import Progress
from pages.ui.text import markdown

_QUIET_SECONDS = 0.3


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Each update also lets Streamlit stop the work if the user has moved on."""
    place, due = st.empty(), monotonic() + _QUIET_SECONDS

    def report(share: float, doing: str) -> None:
        nonlocal due
        if monotonic() > due:
            place.progress(min(1.0, share), markdown(doing))
            due = monotonic() + _QUIET_SECONDS

    try:
        yield report
    finally:
        place.empty()
