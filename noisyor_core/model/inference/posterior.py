"""Choose a method for each row, and gather the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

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
from noisyor_core.model.numbers import some_of
from noisyor_core.model.sampling import Bits

EXACT_UP_TO = 20
"""Inputs, or outputs that are on."""
MAX_CHANCES = 100_000_000

_CELLS_AT_ONCE = 1 << 20
_PATIENCE = 30.0  # estimated seconds for one row's exact sum; only a dense network needs more
_SPARE = 3.0  # estimated seconds that a table may spend on exact sums beyond the promised ones
_SAMPLING = 2e-3  # a sum as quick as this is always better than sampling
_ONE_ROW = 5e-4


@dataclass(frozen=True)
class Posterior:
    """Each array has one row for each row of evidence. An error is a standard error, 0 if exact."""

    inputs: Floats
    """Pr[on] of each input; NaN for an impossible row."""
    inputs_error: Floats
    outputs: Floats
    """Pr[on] of each output that was asked about, were it drawn anew from the same inputs."""
    outputs_error: Floats
    log_likelihood: Floats
    """Of the row's known cells; −inf for an impossible row."""
    log_likelihood_error: Floats
    exact: Bits


def posterior(
    network: Network,
    draws: Bits,
    unknown: Bits | None = None,
    *,
    inputs: bool = True,
    outputs: Sequence[int] = (),
    seed: int = 0,
    progress: Callable[[float, str], None] | None = None,
) -> Posterior:
    """What each row of `draws` says. With `inputs` false, their chances are not worked out.

    >>> found = posterior(Network([[0.5], [0.5]], p_off=0.5), np.array([[True], [False]]))
    >>> found.inputs.round(3).tolist(), np.exp(found.log_likelihood).round(4).tolist()
    ([[0.714, 0.714], [0.333, 0.333]], [0.4375, 0.5625])
    """
    rows, width = len(draws), network.n_inputs * inputs
    refuse_above(MAX_CHANCES, rows * width, "chances (rows × inputs)", "Use fewer rows.")
    solver = _Solver(network, width, list(outputs), rows, seed)
    step = max(1, _CELLS_AT_ONCE // (network.n_inputs + network.n_outputs))
    if by_inputs.cost(network.n_inputs, 0, 0, step) > 0.5:
        step = min(step, 1024)  # so that progress is reported, and the work can be stopped
    for start in range(0, rows, step):
        if progress:
            progress(start / rows, f"Row {start + 1:,} of {rows:,}")
        block = slice(start, start + step)
        known = True if unknown is None else ~unknown[block]
        solver.solve(start, draws[block] & known, ~draws[block] & known)
    off, errors = solver.off.clip(0, 1, out=solver.off), solver.errors
    off[:, width:] *= 1 - network.leaks[solver.asked]
    on = np.subtract(1, off, out=off)
    return Posterior(
        *(on[:, :width], errors[:, :width], on[:, width:], errors[:, width:]),
        *(solver.log_likelihood, solver.log_likelihood_error, solver.exact),
    )


def why_impossible(network: Network, on: Bits, off: Bits) -> str:
    """The reason that one row has no chance at all."""
    evidence, _ = fold(prior_of(network), on[None], off[None])
    never_fails = network.eta == 0
    for j in np.flatnonzero(off):
        if network.leaks[j] == 1:
            return f"{network.outputs[j]} cannot be off: its leak is 1."
        for i in np.flatnonzero(never_fails[:, j] & (network.biases == 0)):
            cause = network.inputs[i]
            return f"{network.outputs[j]} cannot be off: {cause} is always on, and always fires it."
    j = unexplained(evidence)[0].argmax()
    parents = network.eta[:, j] < 1
    against = np.flatnonzero(off & never_fails[parents].any(axis=0))
    if len(against):
        silent = some_of([network.outputs[each] for each in against])
        reason = f"with {silent} off, none of its causes can be on"
    else:
        reason = "its causes are never on" if parents.any() else "it has no cause"
    return f"{network.outputs[j]} cannot be on: it has no leak, and {reason}."


class _Solver:
    """Fills in, row by row, the chance that each of `width` inputs and each probe is off."""

    def __init__(self, network: Network, width: int, asked: list[int], rows: int, seed: int):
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
        for r in np.flatnonzero(~is_impossible):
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
        a_row = (evidence.on @ (evidence.theta > 0).sum(axis=0)).mean() + n_inputs
        chains, sweeps = annealing.effort(a_row * len(self.off))
        step = max(1, int(_CELLS_AT_ONCE / chains / a_row))
        for start in range(0, len(places), step):
            block, seed = places[start : start + step], self.seed + int(places[start])
            rows = evidence.rows(slice(start, start + step))
            found = annealing.estimate(rows, self.probes, chains, sweeps, seed)
            found.chances[:, :n_inputs] = 1 - found.chances[:, :n_inputs]
            self.log_likelihood[block], self.log_likelihood_error[block] = found[:2]
            self.off[block] = found.chances[:, n_inputs - self.width :]
            self.errors[block] = found.errors[:, n_inputs - self.width :]
