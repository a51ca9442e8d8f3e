"""Learn 700 inputs and 1,000 outputs, against one float32 product YᵀY of the same table.

Times are on the clock, as both sides use every core. Each run has a process of its own, so
nothing is cached. Its peak memory includes the interpreter, the libraries and the table.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np

from noisyor_core import equivalent, learn, random, sample

INPUTS, OUTPUTS, FAN_IN, ETA, P_OFF = 700, 1000, 3, 0.25, 0.6
ROWS = (10_000, 100_000)
SEEDS = range(700_000, 700_005)


class Run(NamedTuple):
    exact: bool
    verdict: str
    seconds: float
    megabytes: float
    product_seconds: float


def measure(rows: int, seed: int) -> Run:
    target = random(INPUTS, OUTPUTS, FAN_IN, ETA, P_OFF, seed=seed)
    draws = sample(target, rows, seed + SEEDS.stop)
    start = perf_counter()
    result = learn(draws, fan_in=FAN_IN, eta=[ETA], p_off=P_OFF)
    seconds = perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6

    table, products = draws.astype(np.float32), []
    for _ in range(2):  # the first one starts the threads
        start = perf_counter()
        table.T @ table
        products.append(perf_counter() - start)
    return Run(
        equivalent(result.network, target), result.verdict, seconds, megabytes, min(products)
    )


def main() -> None:
    seconds = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for rows in ROWS:
            runs = [pool.submit(measure, rows, seed).result() for seed in SEEDS]
            seconds.append(median(run.seconds for run in runs))
            print(
                f"{rows:7,} rows: {sum(run.exact for run in runs)} of {len(runs)} exact, "
                f"{sum(run.verdict == 'certified' for run in runs)} certified; "
                f"{seconds[-1]:.2f} s, "
                f"{median(run.seconds / run.product_seconds for run in runs):.1f} times YᵀY; "
                f"at most {max(run.megabytes for run in runs):.0f} MB"
            )
    print(f"{ROWS[1] // ROWS[0]} times the rows take {seconds[1] / seconds[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
