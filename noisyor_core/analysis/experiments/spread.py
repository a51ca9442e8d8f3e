"""What unequal biases do to the paper's learner, which is told one p, and to the free one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from noisyor_core.analysis.experiments.design import Record, check_work, rate_of, run_seeds
from noisyor_core.analysis.experiments.recovery import Trial, check_draws
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.certify.runs import assumptions_for, run_learner
from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import sample
from noisyor_core.model.table import Table

MAX_FREE_CELLS = 2_000_000_000


@dataclass(frozen=True)
class BiasSpread:
    """A point is a spread: the biases lie evenly over that width, around `p_off`."""

    targets: Targets
    points: tuple[float, ...]
    p_off: float
    rows: int
    seed: int
    methods: tuple[str, ...] = ("paper", "free")

    def trial(self, run: int, spread: float) -> Trial:
        network_seed, draws_seed, order_seed = run_seeds(self.seed, run)
        network = self.targets.draw(self.p_off, network_seed)
        places = np.random.default_rng(order_seed).permutation(network.n_inputs)
        offsets = (places - places.mean()) / max(1, places.max())
        biases = (self.p_off + spread * offsets).round(6)
        return Trial(network.replace(p_off=biases), self.rows, draws_seed)

    def measure(self, run: int, point: float) -> Sequence[Sequence[float]]:
        from noisyor_core.free.discovery import find_causes  # the other sweeps start without it

        target, rows, seed = self.trial(run, point)
        draws, truth = sample(target, rows, seed), shared_causes(target)
        told = assumptions_for(target, self.targets.network_class)
        by_paper = run_learner(draws, told, target.outputs).network
        by_free = find_causes(Table(draws, target.outputs)).network
        found = map(shared_causes, (by_paper, by_free))
        return [(causes == truth, causes.total(), truth.total()) for causes in found]

    def summarise(self, point: float, method: str, outcomes: Floats) -> Record:
        recovered, found, true = outcomes.T
        head = {"learner": method, "spread": point, "rows": self.rows}
        causes = {"mean_causes": float(found.mean()), "true_causes": float(true.mean())}
        return head | rate_of(recovered == 1) | causes

    def check_size(self, runs: int) -> None:
        if self.targets.network_class.absent != 1:
            raise InputError("A sweep against spread needs a class without weak edges.")
        if self.points[-1] > 2 * min(self.p_off, 1 - self.p_off) + 1e-9:
            raise InputError(
                f"A spread of {self.points[-1]:g} around p = {self.p_off:g} leaves the range "
                "from 0 to 1. List smaller spreads, or move p towards 0.5."
            )
        check_work(self, runs, [self.targets.shape] * len(self.points))
        cells = check_draws(self.targets, [self.rows] * len(self.points), runs)
        refuse_above(MAX_FREE_CELLS, cells, "cells for the free learner", "Lower the runs or rows.")


def shared_causes(network: Network) -> Counter[bytes]:
    """The children of each input that has several. To the free learner, the others are leaks."""
    return Counter(row.tobytes() for row in network.eta != 1 if row.sum() > 1)
