"""What each learner asks of the exact oracle as networks grow, beside Theorem 3.2's bound."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from noisyor_core.analysis.bounds import seq_bound
from noisyor_core.analysis.experiments.design import Record, check_work, run_seeds
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.caps import CAPS
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import CandidatesTried, Event
from noisyor_core.paper.learner import ALGORITHMS, learner
from noisyor_core.paper.oracles import ExactOracle, hoeffding_rows
from noisyor_core.paper.queries import Assumptions

MAX_CANDIDATES_IN_ALL = 20_000_000_000


class Cost(NamedTuple):
    seqs: int
    largest_seq: int
    frequencies: float
    """What answering from draws would measure: 2^r − 1 for each set of r outputs asked about."""


@dataclass(frozen=True)
class QueryCosts:
    """Both learners meet the same random networks. A point is a class and a size."""

    points: tuple[Targets, ...]
    p_off: float
    alpha: float | None
    seed: int
    methods: tuple[str, ...] = tuple(ALGORITHMS)

    def measure(self, run: int, point: Targets) -> Sequence[Cost]:
        target = point.draw(self.p_off, run_seeds(self.seed, run)[0])
        oracle = ExactOracle(Structure.of(target.eta, point.network_class.absent))
        assumptions = Assumptions(point.network_class, self.p_off, point.leak)
        return [cost_of(learner(oracle, assumptions, each)) for each in self.methods]

    def summarise(self, point: Targets, method: str, outcomes: Floats) -> Record:
        seqs, largest, frequencies = outcomes.T
        alpha, most_frequencies = point.alpha(self.p_off, self.alpha), int(frequencies.max())
        return {
            "learner": method,
            "fan_in": point.network_class.fan_in,
            "inputs": point.n_inputs,
            "outputs": point.n_outputs,
            "runs": len(outcomes),
            "mean_seqs": float(seqs.mean()),
            "fewest_seqs": int(seqs.min()),
            "most_seqs": int(seqs.max()),
            "bound": seq_bound(point.network_class, point.n_inputs, point.n_outputs),
            "largest_seq": int(largest.max()),
            "frequencies": most_frequencies,
            "alpha": alpha,
            "hoeffding_rows": hoeffding_rows(alpha, most_frequencies),
        }

    def check_size(self, runs: int) -> None:
        check_work(self, runs, [point.shape for point in self.points])
        what = "wirings for the simple learner to list"
        remedy = "Lower the sizes, the fan-in or the number of weight values."
        most = max(map(_most_wirings, self.points))
        refuse_above(CAPS.candidates, most, f"{what} for one output", remedy)
        total = runs * sum(point.n_outputs * _most_wirings(point) for point in self.points)
        refuse_above(MAX_CANDIDATES_IN_ALL, total, what, "Lower the runs or the sizes.")


def cost_of(events: Iterable[Event]) -> Cost:
    seqs, asked = 0, set()
    for event in events:
        if isinstance(event, CandidatesTried):
            seqs += event.queries
            asked.add(frozenset(event.question.outputs))
    return Cost(seqs, max(map(len, asked)), float(sum(2 ** len(each) - 1 for each in asked)))


def _most_wirings(point: Targets) -> int:
    """Multisets of at most k edges, each with a weight, from a known input or a fresh one."""
    edges = (point.shape[0] + 1) * len(point.network_class.weights)
    return math.comb(edges + point.network_class.fan_in, point.network_class.fan_in)
