"""Does the free learner, told nothing, find the causes with exactly their children? How fast?"""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

import click
import numpy as np

from benchmarks.free_networks import n_exact, overlapping, pictures, table_of
from benchmarks.measuring import alone, peak_megabytes, timed
from benchmarks.report import at_most, duration, judged, mostly, row, size, table
from noisyor_core import Network, sample
from noisyor_core.free.discovery import find_causes
from noisyor_core.model.random_networks import random_free_network
from noisyor_core.model.table import Table

PICTURES = {
    "strong": partial(pictures, eta=(0.05, 0.2), on=(0.1, 0.3), leak=0.001),
    "weak (η 0.6 to 0.85)": partial(pictures, eta=(0.6, 0.85), on=(0.1, 0.3), leak=0.01),
    "rare (on 0.5 to 3%)": partial(pictures, eta=(0.1, 0.4), on=(0.005, 0.03), leak=0.01),
    "clutter (leak 0.25)": partial(pictures, eta=(0.1, 0.4), on=(0.1, 0.3), leak=0.25),
}
RANDOM = ((12, 40, 5_000, 11, 10), (40, 200, 20_000, 39, 4), (200, 1_000, 50_000, 195, 3))
"""Causes, outputs, rows, the causes that must be exact, and runs."""


def learned(target: Network, draws: Table) -> tuple[int, int, float]:
    """The causes that are exact, the causes found, and the seconds."""
    found, seconds = timed(lambda: find_causes(draws), process_time)
    return n_exact(target.eta < 1, found.network.eta < 1), len(found.causes), seconds


def small(seed: int) -> None:
    table("Exact graphs", "Table", "Exactly the true causes", "Median time")

    def family(
        name: str, make: Callable[[int], Network], rows: int, runs: int, flipped: float = 0
    ) -> None:
        exact, times = 0, []
        for own in range(seed, seed + runs):
            target = make(own)
            draws = sample(target, rows, own)
            draws ^= np.random.default_rng([own, 2]).random(draws.shape) < flipped
            right, found, seconds = learned(target, table_of(draws))
            exact += right == found == target.n_inputs
            times.append(seconds)
        row(f"{name}, {runs} runs", mostly(exact, runs, 0.9), duration(median(times)))

    family("5 overlapping causes × 10 outputs × 5,000 rows", overlapping, 5_000, 100)
    for name, make in PICTURES.items():
        family(f"8 × 64 × 10,000, {name}", make, 10_000, 5)
    family("8 × 64 × 10,000, 10% of cells flipped", PICTURES["strong"], 10_000, 5, flipped=0.1)


def at_random(seed: int) -> None:
    table("Random networks", "Table", "Exact causes, by run", "Found", "Median time")
    for unknown in 0, 0.3:
        for n_causes, n_outputs, rows, least, runs in RANDOM[:2]:
            results = []
            for own in range(seed, seed + runs):
                target = random_free_network(n_causes, n_outputs, own)
                results.append(learned(target, table_of(sample(target, rows, own), unknown, own)))
            exact, found, times = zip(*results, strict=True)
            cell = judged(_listed(exact), f"≥ {least}", min(exact) >= least)
            name = f"{n_causes} × {n_outputs} × {rows:,}, {unknown:.0%} unknown"
            row(name, _listed(exact) if unknown else cell, _listed(found), duration(median(times)))


def largest(seed: int) -> None:
    n_causes, n_outputs, rows, least, runs = RANDOM[-1]
    heads = "Rows", "Exact causes", "Found", "Time", "Against", "Peak memory"
    table(f"{n_causes} causes and {n_outputs:,} outputs", *heads)
    for own in range(seed, seed + runs):
        exact, found, seconds, megabytes, product = alone(_large, rows, own)
        against = f"one float32 YᵀY: {at_most(seconds / product, 20)}"
        memory = judged(size(megabytes), "< 2 GB", megabytes < 2000)
        cell = judged(str(exact), f"≥ {least}", exact >= least)
        row(f"{rows:,}", cell, found, duration(seconds), against, memory)
    exact, found, tenfold, megabytes, _ = alone(_large, 10 * rows, own)
    against = f"a tenth of the rows: {at_most(tenfold / seconds, 10)}"
    row(f"{10 * rows:,}", exact, found, duration(tenfold), against, size(megabytes))


def _large(rows: int, seed: int) -> tuple[int, int, float, float, float]:
    n_causes, n_outputs, usual_rows, *_ = RANDOM[-1]
    target = random_free_network(n_causes, n_outputs, seed)
    draws = sample(target, rows, seed)
    result, megabytes = learned(target, table_of(draws)), peak_megabytes()
    y = draws[:usual_rows].astype(np.float32)
    return *result, megabytes, median(timed(lambda: y.T @ y, process_time)[1] for _ in range(3))


def _listed(counts: tuple[int, ...]) -> str:
    return " ".join(map(str, counts))


PARTS = {"small": small, "random": at_random, "largest": largest}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=8_000, help="The first seed.")
def main(parts: tuple[str, ...], seed: int) -> None:
    for part in parts or PARTS:
        PARTS[part](seed)


if __name__ == "__main__":
    main()
