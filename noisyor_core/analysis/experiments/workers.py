"""Spread numbered pieces of work over the cores, and hand back their results in order.

All sweeps in a process share one pool. Each keeps only a few short batches in its queue, so
they take turns, and one that stops just leaves the queue.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import cache
from multiprocessing import resource_tracker
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Any, TypeVar

from noisyor_core.errors import InputError

T = TypeVar("T")

HEAD_START_SECONDS = 0.4
"""Workers are started after this long, and only if as much work is left."""

_BATCH_SECONDS = 0.05
_IDLE_SECONDS = 60
_NICENESS = 5  # the app and the browser come first
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")

_pool_lock = Lock()


def spread(
    work: Callable[[int], T], numbers: range, workers: int | None
) -> Generator[T, None, None]:
    """Yield `work(number)` for each number, on at most this many cores; None means all.

    The caller's own thread does the work until the workers have started, and all of a short job.
    """
    start, pool, started = monotonic(), None, None
    try:
        for done, number in enumerate(numbers, start=1):
            yield work(number)
            spent = monotonic() - start
            left = spent / done * (len(numbers) - done)
            if pool is None and workers != 1 and min(spent, left) > HEAD_START_SECONDS:
                workers = _cores(workers)
                with _pool_lock:
                    pool = _pool(workers)
                started = _submit(pool, work, range(0))
            if pool and workers and started and started.done():
                yield from _in_batches(pool, work, numbers[done:], 2 * workers)
                return
    except BrokenExecutor:
        _pool.cache_clear()
        raise InputError(
            "A worker process was ended, perhaps for lack of memory. Use fewer rows or workers."
        ) from None


def _in_batches(
    pool: Executor, work: Callable[[int], T], numbers: range, most_queued: int
) -> Iterator[T]:
    queued: deque[Future] = deque()
    size = 1
    try:
        while numbers or queued:
            while numbers and len(queued) < most_queued:
                queued.append(_submit(pool, work, numbers[:size]))
                numbers = numbers[size:]
            results, seconds = queued.popleft().result()
            size = min(2 * size, 1 + int(len(results) * _BATCH_SECONDS / max(seconds, 1e-6)))
            yield from results
    finally:
        for batch in queued:
            batch.cancel()


def _batch(work: Callable[[int], T], numbers: range) -> tuple[list[T], float]:
    start = monotonic()
    return [work(number) for number in numbers], monotonic() - start


def _submit(pool: Executor, work: Callable[[int], Any], numbers: range) -> Future:
    with _interrupts_held():
        return pool.submit(_batch, work, numbers)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started meanwhile inherit this, so Ctrl-C cannot catch one that is still loading."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    resource_tracker.ensure_running()  # started along with a worker, it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _cores(wanted: int | None) -> int:
    from loky import cpu_count  # a short sweep never needs loky

    return min(wanted or cpu_count(), cpu_count())


@cache
def _pool(workers: int) -> Executor:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
    )


def _serve(parent: int) -> None:
    """In a new worker: leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere an orphan is not given a new parent, and idles out instead
        Thread(target=watch, daemon=True).start()
        os.nice(_NICENESS)
