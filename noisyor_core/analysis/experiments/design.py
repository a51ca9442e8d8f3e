"""What every experiment provides, and how large one may be."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats

MAX_LEARNINGS = 1_000_000
MAX_ROUNDS = 100_000_000
MAX_POINTS = 200
MAX_SWEPT_OUTPUTS = 256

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
    refuse_above(MAX_POINTS, points, "points on one curve", "List fewer values.")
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
