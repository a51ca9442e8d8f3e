"""One server for many users: large jobs take turns, and none starts without the memory for it.

Python runs one thread at a time, so each job that runs slows every other user's clicks.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Condition, get_ident

import psutil
import streamlit as st

from noisyor_core.errors import InputError

MEMORY_BUDGET = min(4 * 2**30, psutil.virtual_memory().total // 2)
SMALL_BYTES = 16 * 2**20
"""Work of up to this size neither waits nor is refused."""
LARGE_NETWORK_CELLS = 10_000
"""Every page is a large job for a network with more pairs of input and output."""

WAITING = "Other large jobs are running on this server. Yours starts when its turn comes."

_LOOK_SECONDS = 0.2


class Line:
    """Threads work a few at a time, in the order in which they came."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._threads: list[int] = []
        self._moved = Condition()

    @contextmanager
    def joined(self) -> Iterator[Callable[[float | None], bool]]:
        """Gives a function that waits up to some seconds, and says whether the turn has come."""
        thread = get_ident()

        def has_turn(seconds: float | None) -> bool:
            with self._moved:
                return self._moved.wait_for(
                    lambda: thread in self._threads[: self._places], seconds
                )

        if thread in self._threads:  # one large job within another
            yield has_turn
            return
        with self._moved:
            self._threads.append(thread)
        try:
            yield has_turn
        finally:
            with self._moved:
                self._threads.remove(thread)
                self._moved.notify_all()


_large_jobs = Line(places=2)  # so that one user's job keeps nobody waiting


@contextmanager
def _turn() -> Iterator[None]:
    with _large_jobs.joined() as has_turn:
        if not has_turn(0):
            with st.spinner(WAITING, show_time=True):
                while not has_turn(_LOOK_SECONDS):
                    # Any look at the session lets Streamlit end a run whose user has moved on.
                    st.session_state.get("scenario")
        yield


def taking_turns(is_large: bool = True) -> AbstractContextManager[None]:
    return _turn() if is_large else nullcontext()


@contextmanager
def large_job(size: int) -> Iterator[None]:
    """Work that needs about this many bytes."""
    with taking_turns(size > SMALL_BYTES):
        require_memory(size)
        yield


def require_memory(size: int) -> None:
    if size > SMALL_BYTES and memory_in_use() + min(size, MEMORY_BUDGET // 2) > MEMORY_BUDGET:
        raise InputError(
            "The server has too little memory free for a job of this size. Use fewer rows or a "
            "smaller network, or try again when other large jobs are closed."
        )


def memory_in_use() -> int:
    return psutil.Process().memory_info().rss
