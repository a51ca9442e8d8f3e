"""What every experiment provides, and how large one may be."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, Protocol

import numpy as np

from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

MAX_LEARNINGS = 1_000_000
MAX_ROUNDS = 100_000_000
MAX_POINTS = 600
MAX_SWEPT_OUTPUTS = 256

_Z = NormalDist().inv_cdf(0.975)

Record = dict[str, Any]
"""One line of a table."""


class Design(Protocol):
    """A run learns one target at every point, by every method. It depends only on its number."""

    @property
    def points(self) -> Sequence[Any]: ...

    @property
    def methods(self) -> Sequence[str]: ...

    def measure(self, run: int, point: Any) -> Sequence[Sequence[float]]:
        """What happened in this run at this point: some numbers for each method."""
        ...

    def summarise(self, point: Any, method: str, outcomes: Floats) -> Record:
        """A line of the table, from those numbers (columns) in each run (rows)."""
        ...

    def check_size(self, runs: int) -> None:
        """Refuse work that is too large, before any of it starts."""
        ...


def run_seeds(seed: int, run: int) -> list[int]:
    """Independent seeds, short enough to type, for one run's network, draws and bias."""
    return (np.random.SeedSequence([seed, run]).generate_state(3) % 10**9).tolist()


def check_work(design: Design, runs: int, shapes: Sequence[tuple[int, int]]) -> None:
    """Refuse too much learning, given the (inputs with an edge, outputs) at each point."""
    points, methods = len(design.points), len(design.methods)
    refuse_above(MAX_POINTS, points, "points in one sweep", "List fewer values.")
    refuse_above(
        MAX_LEARNINGS,
        runs * points * methods,
        f"networks to learn (runs × points × methods = {runs:,} × {points} × {methods})",
        "Lower the runs or list fewer values.",
    )
    largest = max(outputs for _, outputs in shapes)
    refuse_above(MAX_SWEPT_OUTPUTS, largest, "outputs in a network of a sweep", "Use fewer.")
    refuse_above(
        MAX_ROUNDS,
        runs * methods * sum((1 + inputs) * outputs for inputs, outputs in shapes),
        "rounds of SEQs at most (one for each block and output of each network)",
        "Lower the runs or the size of the networks.",
    )


def rate_of(recovered: Bits) -> Record:
    """The columns that say how often runs succeeded."""
    runs, count = len(recovered), int(recovered.sum())
    low, high = wilson_interval(count, runs)
    return {"runs": runs, "recovered": count, "rate": count / runs, "low": low, "high": high}


def wilson_interval(successes: int, runs: int) -> tuple[float, float]:
    """The 95% score interval for a chance. SciPy's takes a second to import.

    >>> [round(end, 3) for end in wilson_interval(100, 100)]
    [0.963, 1.0]
    """
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (runs - successes) / runs + _Z**2 / 4)
    low, high = (centre - spread) / (runs + _Z**2), (centre + spread) / (runs + _Z**2)
    return low if successes else 0.0, high if successes < runs else 1.0
