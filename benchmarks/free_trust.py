"""Can the free learner's solid causes, intervals and verdicts be believed?"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import click
import numpy as np

from benchmarks.free_networks import hub, matches, nested, overlapping, table_of, two_causes
from benchmarks.report import judged, mostly, rarely, row, table
from noisyor_core import Network, sample
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.results import Discovery, Interval
from noisyor_core.model.random_networks import random_free_network

FAMILIES: dict[str, tuple[Callable[[int], Network], int]] = {
    "two causes": (two_causes, 20),
    "nested": (nested, 20),
    "hub": (hub, 15),
    "five overlapping": (overlapping, 20),
    "12 × 40": (partial(random_free_network, 12, 40), 6),
}
"""How to make each kind of network, and the runs at each number of rows."""


def tally(target: Network, found: Discovery) -> Counter[str]:
    """A cause is true if it has a true one's children, to within one edge."""
    counts = Counter(runs=1, causes=target.n_inputs, misfits=found.verdict == "misfit")
    counts["solid"] = sum(cause.support == "solid" for cause in found.causes)
    numbers: list[tuple[Interval | None, float]] = list(zip(found.leaks, target.leaks, strict=True))
    kinds = ["leak"] * len(numbers)
    for i, k, wrong in matches(target.eta < 1, found.network.eta < 1):
        if wrong <= 1:
            cause, weights = found.causes[k], dict(zip(target.outputs, target.eta[i], strict=True))
            counts["true"] += cause.support == "solid"
            numbers += [(cause.p_off, target.biases[i])]
            numbers += [(edge.eta, weights[edge.output]) for edge in cause.edges]
            kinds += ["p", *["η"] * len(cause.edges)]
    for kind, (interval, truth) in zip(kinds, numbers, strict=True):
        if interval:
            counts[kind] += 1
            counts[f"{kind} held"] += bool(interval.low <= truth <= interval.high)
    return counts


def coverage(counts: Counter[str], kind: str) -> str:
    share = counts[f"{kind} held"] / max(1, counts[kind])
    return judged(f"{share:.1%}", "90 to 99%", 0.9 <= share <= 0.99)


def trust(seed: int) -> None:
    heads = "Solid of all true", "Solid that are true", "p held", "η held", "Leak held", "Misfits"
    table("Trust", "Networks", "Rows", *heads)
    for rows in 300, 1_000, 5_000:
        total: Counter[str] = Counter()
        for name, (make, runs) in FAMILIES.items():
            counts: Counter[str] = Counter()
            for own in range(seed + rows, seed + rows + runs):
                target = make(own)
                counts.update(tally(target, find_causes(table_of(sample(target, rows, own)))))
            total.update(counts)
            _print(name, rows, counts)
        _print("**all**", rows, total)


def _print(name: str, rows: int, counts: Counter[str]) -> None:
    solid = counts["solid"]
    row(
        name,
        f"{rows:,}",
        f"{solid} of {counts['causes']}",
        mostly(counts["true"], solid, 0.95) if solid else "",
        *(coverage(counts, kind) for kind in ("p", "η", "leak")),
        f"{counts['misfits']} of {counts['runs']}",
    )


def shuffled(seed: int) -> None:
    table("Shuffled columns", "Outputs", "Rows", "Runs with a cause")
    for n_outputs, rows in (10, 300), (10, 5_000), (40, 300), (40, 5_000), (200, 1_000):
        alarms, runs = 0, 200
        for own in range(seed, seed + runs):
            target = overlapping(own)
            if n_outputs > target.n_outputs:
                target = random_free_network(n_outputs // 4, n_outputs, own)
            draws = np.random.default_rng(own).permuted(sample(target, rows, own), axis=0)
            alarms += bool(find_causes(table_of(draws)).causes)
        row(n_outputs, f"{rows:,}", rarely(alarms, runs, 0.02))


PARTS = {"trust": trust, "shuffled": shuffled}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=80_000, help="The first seed.")
def main(parts: tuple[str, ...], seed: int) -> None:
    for part in parts or PARTS:
        PARTS[part](seed)


if __name__ == "__main__":
    main()
