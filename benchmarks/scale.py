"""Learn 700 inputs and 1,000 outputs, against one float32 product YᵀY of the same table.

Times are on the clock, as both sides use every core. Each run has a process of its own, so
nothing is cached. Its peak memory includes the interpreter, the libraries and the table.
"""

from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.measuring import alone, best_seconds, peak_megabytes, timed
from benchmarks.report import at_most, duration, judged, row, size, table, times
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
    result, seconds = timed(lambda: learn(draws, fan_in=FAN_IN, eta=[ETA], p_off=P_OFF))
    megabytes, floats = peak_megabytes(), draws.astype(np.float32)
    product = best_seconds(lambda: floats.T @ floats, 2)  # the first one starts the threads
    return Run(equivalent(result.network, target), result.verdict, seconds, megabytes, product)


def main() -> None:
    heads = "Rows", "Exact", "Certified", "Time", "÷ YᵀY", "Peak", f"÷ {ROWS[0]:,} rows"
    table(f"Learning {INPUTS} inputs and {OUTPUTS:,} outputs, told the class", *heads)
    seconds = []
    for rows in ROWS:
        runs = [alone(measure, rows, seed) for seed in SEEDS]
        seconds.append(median(run.seconds for run in runs))
        exact, peak = sum(run.exact for run in runs), max(run.megabytes for run in runs)
        ratio = median(run.seconds / run.product_seconds for run in runs)
        has_targets = rows == ROWS[-1]
        row(
            f"{rows:,}",
            judged(f"{exact} of {len(runs)}", "all", exact == len(runs)) if has_targets else exact,
            sum(run.verdict == "certified" for run in runs),
            duration(seconds[-1]),
            at_most(ratio, 3) if has_targets else times(ratio),
            judged(size(peak), "< 1 GB", peak < 1000) if has_targets else size(peak),
            at_most(seconds[-1] / seconds[0], 10) if has_targets else "",
        )


if __name__ == "__main__":
    main()
