"""Choose a method for each row."""

from collections.abc import Callable

import numpy as np

from noisyor_core.limits import refuse_above
from noisyor_core.model.inference import by_inputs, by_outputs
from noisyor_core.model.inference.evidence import (
    NEVER,
    Evidence,
    Indices,
    fold,
    fold_lone_outputs,
    islands,
    log_fired,
    prior_of,
    unexplained,
)
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import Bits

EXACT_UP_TO = 20
"""Inputs, or outputs that are on."""
MAX_SAMPLED_EDGES = 1_000_000

CELLS_AT_ONCE = 1 << 20
_PATIENCE = 30.0  # estimated seconds for one row's exact sum; only a dense network needs more
_SPARE = 3.0  # estimated seconds that a table may spend on exact sums beyond the promised ones
_SAMPLING = 2e-3  # a sum as quick as this is always better than sampling
_ONE_ROW = 5e-4  # Python's own time for a row that is worked out alone


class Solver:
    """Fills in, row by row, the chance that each of `width` inputs and each probe is off."""

    def __init__(
        self,
        network: Network,
        width: int,
        asked: list[int],
        rows: int,
        seed: int,
        report: Callable[[int], None],
    ) -> None:
        self.report = report
        self.prior, self.width, self.asked, self.seed = prior_of(network), width, asked, seed
        self.probes = network.eta[:, asked]
        self.off, self.errors = (np.zeros((rows, width + len(asked))) for _ in range(2))
        self.log_likelihood, self.log_likelihood_error = np.zeros(rows), np.zeros(rows)
        self.exact = np.ones(rows, dtype=bool)

    def solve(self, start: int, on: Bits, off: Bits) -> None:
        evidence, unleaked = fold(self.prior, on, off)
        places = start + np.arange(len(on))
        if self._is_quicker_together(evidence):
            evidence = evidence.part(np.arange(len(evidence.theta)), np.flatnonzero(on.any(axis=0)))
            probes = np.hstack([1 - np.eye(len(self.probes), self.width), self.probes])
            found = by_inputs.sum_over_inputs(evidence, probes)
            self.log_likelihood[places], self.off[places] = found
        else:
            self._row_by_row(evidence, places, np.hstack([on, off]))
        self.log_likelihood[places] += unleaked
        impossible = places[self.log_likelihood[places] < NEVER / 2]
        self.log_likelihood[impossible], self.off[impossible] = -np.inf, np.nan

    def _is_quicker_together(self, evidence: Evidence) -> bool:
        (n_inputs, n_outputs), rows = evidence.theta.shape, len(evidence.on)
        if n_inputs > EXACT_UP_TO:
            return False
        on = evidence.on.sum(axis=1).clip(max=EXACT_UP_TO)
        apart = (_ONE_ROW + 4e-9 * n_inputs * 2.0**on).sum()
        return by_inputs.cost(n_inputs, n_outputs, self.off.shape[1], rows) < apart

    def _row_by_row(self, evidence: Evidence, places: Indices, cells: Bits) -> None:
        is_impossible = unexplained(evidence).any(axis=1)
        is_impossible |= evidence.priors()[0].sum(axis=1) < NEVER / 2
        self.log_likelihood[places[is_impossible]] = NEVER
        first: dict[bytes, int] = {}
        left = []
        for r in np.flatnonzero(~is_impossible).tolist():
            self.report(places[r])
            like = first.setdefault(cells[r].tobytes(), r)
            if like != r and self.exact[places[like]]:
                self.log_likelihood[places[r]] = self.log_likelihood[places[like]]
                self.off[places[r]] = self.off[places[like]]
            elif not self._sum(evidence.rows(slice(r, r + 1)), places[r], self.probes):
                self.exact[places[r]] = False
                left.append(r)
        if left:
            self._sample(evidence.rows(np.array(left)), places[left])
        for r in left if self.asked else ():  # the inputs alone may still be within reach
            if self._sum(evidence.rows(slice(r, r + 1)), places[r], self.probes[:, :0]):
                self.errors[places[r], : self.width] = self.log_likelihood_error[places[r]] = 0

    def _sum(self, whole: Evidence, place: int, probes: Floats) -> bool:
        """Work out one row exactly, island by island, if that is within reach."""
        row = fold_lone_outputs(whole)
        is_edge = row.theta > 0
        is_promised = min(whole.on.sum(), is_edge.any(axis=1).sum()) <= EXACT_UP_TO
        budget = _PATIENCE if is_promised else max(_SPARE / len(self.off), _SAMPLING)
        plans = []
        for inputs, outputs in islands(is_edge, small=8):
            part, is_fed = row.part(inputs, outputs), probes[inputs] < 1
            fed, own = np.flatnonzero(is_fed.any(axis=0)), len(inputs) * bool(self.width)
            first = by_inputs.cost(len(inputs), len(outputs), own + len(fed))
            second = by_outputs.cost(part.theta, own + len(fed), is_fed.sum(axis=1) + bool(own))
            if min(first, second) > budget or min(part.theta.shape) > EXACT_UP_TO + 2:
                return False
            is_first = first <= second and len(inputs) <= EXACT_UP_TO + 2
            method = by_inputs.sum_over_inputs if is_first else by_outputs.sum_over_outputs
            plans.append((method, part, inputs, fed, own))

        (total,), (on,) = row.priors()
        is_alone = ~is_edge.any(axis=1)
        log_likelihood = total[is_alone].sum()
        log_likelihood += log_fired(row.leak_theta[~is_edge.any(axis=0)]).sum()
        off, silent = 1 - on, (1 - on[is_alone, None] * (1 - probes[is_alone])).prod(axis=0)
        for method, part, inputs, fed, own in plans:
            asked = np.hstack([1 - np.eye(len(inputs), own), probes[inputs[:, None], fed]])
            try:
                (found,), (stays_off,) = method(part, asked)
            except FloatingPointError:
                return False
            log_likelihood += found
            off[inputs[:own]] = stays_off[:own]
            silent[fed] *= stays_off[own:]
        self.log_likelihood[place] = log_likelihood
        self.off[place, : self.width + len(silent)] = np.append(off[: self.width], silent)
        return True

    def _sample(self, evidence: Evidence, places: Indices) -> None:
        from noisyor_core.model.inference import annealing  # SciPy is slow to import

        n_inputs = len(evidence.theta)
        edges = evidence.on @ (evidence.theta > 0).sum(axis=0)
        remedy = "Give fewer outputs, or use a network with fewer edges."
        refuse_above(MAX_SAMPLED_EDGES, int(edges.max()), "edges into outputs that are on", remedy)
        a_row = edges.mean() + n_inputs
        chains, sweeps = annealing.effort(a_row * len(self.off))
        step = max(1, int(CELLS_AT_ONCE / chains / a_row))
        for start in range(0, len(places), step):
            block, seed = places[start : start + step], self.seed + int(places[start])
            self.report(block[0])
            rows = evidence.rows(slice(start, start + step))
            found = annealing.estimate(rows, self.probes, chains, sweeps, seed)
            found.chances[:, :n_inputs] = 1 - found.chances[:, :n_inputs]
            self.log_likelihood[block], self.log_likelihood_error[block] = found[:2]
            self.off[block] = found.chances[:, n_inputs - self.width :]
            self.errors[block] = found.errors[:, n_inputs - self.width :]
