"""Time and peak memory, of a call or of a command.

A process inherits its parent's peak memory, so a command is started by this small script:
`python measuring.py COMMAND…` prints what it cost. It imports nothing heavy.
"""

import resource
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the whole process, with the interpreter and the libraries."""


def timed(work: Callable[[], T], clock: Callable[[], float] = perf_counter) -> tuple[T, float]:
    start = clock()
    return work(), clock() - start


def best_seconds(work: Callable[[], object], repeats: int) -> float:
    return min(timed(work)[1] for _ in range(repeats))


def peak_megabytes(of: int = resource.RUSAGE_SELF) -> float:
    """Of this process, or with RUSAGE_CHILDREN of the largest child that has ended."""
    return resource.getrusage(of).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def alone(job: Callable[..., T], *arguments: object) -> T:
    """Call `job` in a new interpreter, where nothing is cached and the peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def command_cost(*command: object, repeats: int = 3) -> Cost:
    """The quickest of several runs. What the command prints is dropped."""
    watched = [sys.executable, "-P", __file__, *map(str, command)]
    reports = (subprocess.check_output(watched).split() for _ in range(repeats))
    return min(Cost(*map(float, report)) for report in reports)


if __name__ == "__main__":
    _, seconds = timed(lambda: subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL))
    print(seconds, peak_megabytes(resource.RUSAGE_CHILDREN))
