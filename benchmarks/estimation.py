"""Learning from a bare table: trust, intervals, the diagnosis, and time against being told.

`python -m benchmarks.estimation [PART …] [--runs N] [--seed S] [--images FOLDER]`. The folder
holds a published table and its true η, as draws.txt and weights.txt.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import numpy as np

from benchmarks import outside_tables as outside
from benchmarks.measuring import timed
from benchmarks.report import at_most, duration, judged, rarely, row, table, times
from benchmarks.trust import graph
from noisyor_core import Network, learn, random, sample
from noisyor_core.certify.diagnosis import Reason
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.verdict import Verdict

SHAPES = ((6, 8, 2), (8, 10, 2), (6, 8, 3), (12, 16, 3), (3, 4, 2), (4, 6, 3))
"""Inputs, outputs and fan-in."""
ROWS = (30, 300, 3_000, 30_000)
NUMBERS = ("p_off", "eta", "leak")
OUTSIDE_ROWS = 20_000

BREAKS: dict[Reason, outside.MakeTable] = {
    Reason.UNEQUAL_BIASES: outside.unequal_biases,
    Reason.MORE_WEIGHTS: outside.more_weights,
    Reason.NOT_NOISY_OR: outside.noisy_copies,
    Reason.LARGER_FAN_IN: outside.larger_fan_in,
    Reason.EXCLUSION: outside.exclusion,
}


def is_exact(findings: Findings, edges: outside.Edges | None) -> bool:
    return edges is not None and graph(findings.network.eta != 1) == graph(edges)


def targets(runs: int, rng: np.random.Generator) -> Iterator[Network]:
    """p in [0.4, 0.9], η in [0.05, 0.6], and a leak in half of them."""
    for run in range(runs):
        eta, p_off = rng.uniform((0.05, 0.4), (0.6, 0.9))
        leak = rng.choice([0, 0, 0.02, 0.1])
        yield random(*SHAPES[run % len(SHAPES)], eta, p_off, seed_from(rng), leak=leak)


def seed_from(rng: np.random.Generator) -> int:
    return int(rng.integers(2**32))


def truth_of(target: Network) -> dict[str, Any]:
    return {"p_off": target.p_off, "eta": target.weights[0], "leak": target.leak}


def trust(runs: int, rng: np.random.Generator) -> None:
    """In-class tables, told nothing, and told a random part of the truth."""
    heads = "Exact", "Certified", "Wrong and certified", "Misfit", "95% intervals hold p, η, leak"
    table("Trust in the paper's model, with estimates", "Told", "Rows", *heads)
    for is_told_part in False, True:
        for rows in ROWS:
            tally: Counter[object] = Counter()
            for target in targets(runs, rng):
                truth = truth_of(target)
                told = {**truth, "fan_in": target.fan_in} if is_told_part else {}
                told = {name: value for name, value in told.items() if rng.random() < 0.5}
                findings = learn(sample(target, rows, seed_from(rng)), model="paper", **told)
                exact = is_exact(findings, target.eta != 1)
                tally.update({findings.verdict: 1, "exact": exact})
                tally["wrong"] += findings.verdict is Verdict.CERTIFIED and not exact
                for name in findings.estimates.keys() & truth:
                    _, low, high = findings.estimates[name]
                    tally.update({name: 1, (name, "covered"): low <= truth[name] <= high})
            covered = ", ".join(f"{tally[n, 'covered'] / max(1, tally[n]):.0%}" for n in NUMBERS)
            row(
                "a part" if is_told_part else "nothing",
                f"{rows:,}",
                *(f"{tally[each] / runs:.0%}" for each in ("exact", Verdict.CERTIFIED)),
                rarely(tally["wrong"], runs, 0.01),
                rarely(tally[Verdict.MISFIT], runs, 0.02),
                covered,
            )


def misfits(runs: int, rng: np.random.Generator) -> None:
    """Tables from outside the class. Only a larger fan-in needs a fan-in to be given."""
    heads = "Wrong and certified", "Misfit", "Cause named rightly", "Named instead"
    table(f"{OUTSIDE_ROWS:,} rows from outside the class, told nothing", "", *heads)
    for cause, make in BREAKS.items():
        wrong, named = 0, Counter[str]()
        for _ in range(runs):
            draws, edges = make(OUTSIDE_ROWS, seed_from(rng))
            fan_in = outside.FAN_IN if cause is Reason.LARGER_FAN_IN else None
            findings = learn(draws, model="paper", fan_in=fan_in)
            wrong += findings.verdict is Verdict.CERTIFIED and not is_exact(findings, edges)
            named.update([findings.diagnosis.cause.value] if findings.diagnosis else [])
        misfit, right = named.total(), named.pop(cause, 0)
        instead = ", ".join(f"{other}: {count}" for other, count in named.items())
        row(cause, rarely(wrong, runs, 0.01), misfit, right, instead)


def against_told(target: Network, draws: Any) -> tuple[Findings, float, float]:
    """Told nothing: the findings, the CPU seconds, and their ratio to being told everything."""
    findings, seconds = timed(lambda: learn(draws), process_time)
    _, told = timed(lambda: learn(draws, fan_in=target.fan_in, **truth_of(target)), process_time)
    return findings, seconds, seconds / told


def describe(name: str, target: Network, draws: Any) -> None:
    findings, seconds, ratio = against_told(target, draws)
    values = ", ".join(f"{key} {each.value:.4g}" for key, each in findings.estimates.items())
    table(f"{name}, told nothing", "Verdict", "Exact", "Estimates", "CPU time", "÷ being told")
    exact = "yes" if is_exact(findings, target.eta != 1) else "no"
    row(findings.verdict, exact, values, duration(seconds), times(ratio))


def images(runs: int, rng: np.random.Generator) -> None:
    """8 inputs, 64 outputs, 10,000 rows and a leak of 0.001; some outputs have no parent."""
    heads = "Exact and certified", "Worst error in p or η", "Most CPU time"
    table("8 inputs, 64 outputs and 10,000 rows, told nothing", "Fan-in", *heads)
    for fan_in in 3, 4, 5:
        good, error, longest = 0, 0.0, 0.0
        for _ in range(runs):
            eta, p_off = rng.uniform((0.05, 0.6), (0.3, 0.9))
            parents = rng.integers(0, fan_in, 64, endpoint=True)
            edges = rng.permuted(np.arange(8)[:, None] < parents, axis=0)
            target = Network(np.where(edges, eta, 1), p_off, leak=0.001)
            findings, seconds, _ = against_told(target, sample(target, 10_000, seed_from(rng)))
            good += findings.verdict is Verdict.CERTIFIED and is_exact(findings, edges)
            found = findings.network
            error = max(error, *abs(found.biases - p_off), *abs(np.array(found.weights) - eta))
            longest = max(longest, seconds)
        worst = judged(f"{error:.3f}", "≤ 0.02", error <= 0.02)
        row(fan_in, f"{good} of {runs}", worst, duration(longest))


def choice(_runs: int, rng: np.random.Generator) -> None:
    """What trying both models costs a table from the paper's class."""
    table("Told nothing, 10,000 rows", "Inputs × outputs", "CPU time", "÷ the paper's model alone")
    for shape in (4, 6, 2), (6, 12, 3), (12, 24, 3), (8, 64, 3), (40, 200, 3):
        tables = [sample(random(*shape, 0.25, 0.7, seed_from(rng)), 10_000, s) for s in range(5)]
        either, paper = (
            median(timed(partial(learn, each, model=model), process_time)[1] for each in tables)
            for model in ("auto", "paper")
        )
        row(f"{shape[0]} × {shape[1]}", duration(either), at_most(either / paper, 2))


def scale(_runs: int, rng: np.random.Generator) -> None:
    target = random(700, 1000, 3, 0.25, seed=seed_from(rng))
    describe(
        "700 inputs, 1,000 outputs and 100,000 rows",
        target,
        sample(target, 100_000, seed_from(rng)),
    )


PARTS = {part.__name__: part for part in (trust, misfits, images, choice, scale)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}.")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--images", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options.runs, np.random.default_rng(options.seed))
    if options.images:
        published = Network(np.loadtxt(options.images / "weights.txt"), p_off=0.75, leak=0.001)
        describe("The published table", published, options.images / "draws.txt")


if __name__ == "__main__":
    main()
