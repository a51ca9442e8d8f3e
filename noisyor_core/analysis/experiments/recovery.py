"""How often draws give back the exact target: against rows, against p, and as in Theorem 4.4."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from noisyor_core.analysis.curves import measure
from noisyor_core.analysis.experiments.design import Record, check_work, rate_of, run_seeds
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.analysis.rows import rows_curve
from noisyor_core.certify.runs import Method, Result, assumptions_for, run_learner
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above
from noisyor_core.model.equivalence import equivalent
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import sample
from noisyor_core.paper.candidates import check_class
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.paper.oracles import (
    frequencies_tested,
    hoeffding_rows,
)
from noisyor_core.paper.tally import Tally

METHODS = ("threshold", "likelihood", "aided")
"""The two oracles on draws, then the likelihood oracle with pair screening and rewiring."""

MAX_CELLS_IN_A_SAMPLE = 100_000_000
MAX_CELLS_IN_ALL = 200_000_000_000

_BIAS_STEPS = 10**6
_NETWORKS_PREDICTED = 9


class Point(NamedTuple):
    rows: int
    p_off: float | None
    """None where each run draws its own p, uniformly."""


class Trial(NamedTuple):
    """All it takes to repeat one run at one point: its draws are `sample(network, rows, seed)`."""

    network: Network
    rows: int
    seed: int


class Outcome(NamedTuple):
    recovered: bool
    certified: bool
    rescued: bool
    """Some round had no YES. The paper's learner stops there; ours takes the nearest candidate."""


@dataclass(frozen=True)
class Recovery:
    """A run keeps its network and its coins at every point, so the points differ only as asked."""

    targets: Targets
    points: tuple[Point, ...]
    methods: tuple[str, ...]
    alpha: float | None
    seed: int

    def trial(self, run: int, point: Point) -> Trial:
        network_seed, draws_seed, bias_seed = run_seeds(self.seed, run)
        drawn = (1 + bias_seed % (_BIAS_STEPS - 1)) / _BIAS_STEPS
        p_off = drawn if point.p_off is None else point.p_off
        return Trial(self.targets.draw(p_off, network_seed), point.rows, draws_seed)

    def measure(self, run: int, point: Point) -> Sequence[Outcome]:
        network, rows, seed = self.trial(run, point)
        told = assumptions_for(network, self.targets.network_class)
        tally = Tally(sample(network, rows, seed))
        methods = (self.method(name, network) for name in self.methods)
        return [_outcome(run_learner(tally, told, network.outputs, m), network) for m in methods]

    def method(self, name: str, target: Network) -> Method:
        if name == "threshold":
            alpha = self.targets.alpha(target.common_p_off, self.alpha)
            return Method("threshold", aided=False, alpha=alpha)
        return Method(aided=name == "aided")

    def summarise(self, point: Point, method: str, outcomes: Floats) -> Record:
        recovered, certified, rescued = outcomes.T == 1
        return {
            "oracle": method,
            "rows": point.rows,
            "p_off": point.p_off,
            **rate_of(recovered),
            "without_rescue": int((recovered & ~rescued).sum()),
            "certified": int(certified.sum()),
            "certified_wrong": int((certified & ~recovered).sum()),
        } | self.theory(point)

    def theory(self, point: Point) -> Record:
        """What the paper's analysis says of the threshold oracle at this point."""
        if point.p_off is None:
            guarantee = self.guarantees([point.rows])
            return {"guarantee": None if guarantee is None else guarantee[0]}
        alpha = self.targets.alpha(point.p_off, self.alpha)
        return {
            "gap": self.targets.gap(point.p_off),
            "alpha": alpha,
            "hoeffding_rows": hoeffding_rows(alpha, self.frequencies),
        }

    def predicted_rows(self, biases: Sequence[float]) -> Floats | None:
        """The rows at which likelihood should succeed nine times in ten; None if out of reach.

        Random networks each have a curve of their own, and this is the median of the first few.
        """
        runs = range(_NETWORKS_PREDICTED if self.targets.network is None else 1)
        try:
            networks = [self.trial(run, self.points[0]).network for run in runs]
            curves = [rows_curve(each, self.targets.network_class)(biases) for each in networks]
        except InputError:
            return None
        return np.sort(curves, axis=0)[len(curves) // 2]

    @property
    def frequencies(self) -> int:
        """T: the most frequencies that the block learner may test."""
        return frequencies_tested(self.targets.network_class.fan_in, self.targets.n_outputs)

    def guarantees(self, sample_sizes: Sequence[int]) -> list[float] | None:
        """Theorem 4.4's proof: success has chance 1 − δ wherever p is good for an α in reach."""
        curve = self.targets.curve
        if curve is None:
            return None
        # Hoeffding's number falls as 1/α², so its value at α = 1 gives the α for any rows.
        at_one = hoeffding_rows(1, self.frequencies) or 0
        in_reach = [math.sqrt(at_one / max(1, rows)) for rows in sample_sizes]
        if self.alpha is None:
            return [(1 - DELTA) * measure(good) for good in curve.good_for_each(in_reach)]
        chance = (1 - DELTA) * measure(curve.good(self.alpha))
        return [chance * (alpha <= self.alpha) for alpha in in_reach]

    def check_size(self, runs: int) -> None:
        check_work(self, runs, [self.targets.shape] * len(self.points))
        check_draws(self.targets, [point.rows for point in self.points], runs)


def check_draws(targets: Targets, rows: Sequence[int], runs: int) -> int:
    """Refuse samples or a class that are too large. Returns the cells to draw in all."""
    if targets.n_outputs > 2:
        check_class(targets.network_class)
    cells = [count * targets.n_outputs for count in rows]
    what = "cells (rows × outputs) to draw"
    refuse_above(MAX_CELLS_IN_A_SAMPLE, max(cells), f"{what} in one run", "Draw fewer rows.")
    refuse_above(MAX_CELLS_IN_ALL, runs * sum(cells), what, "Lower the runs or the rows.")
    return runs * sum(cells)


def _outcome(result: Result, target: Network) -> Outcome:
    return Outcome(
        recovered=equivalent(target, result.network),
        certified=result.verdict is Verdict.CERTIFIED,
        rescued=any(
            isinstance(doubt, CandidatesTried) and not doubt.answer.accepted
            for doubt in result.doubts
        ),
    )


def failed_runs(outcomes: Floats, strict: bool = False) -> list[int]:
    """The runs that ended with a wrong network; if `strict`, also those that were rescued."""
    recovered, _, rescued = outcomes.T == 1
    return (~recovered | rescued & strict).nonzero()[0].tolist()
