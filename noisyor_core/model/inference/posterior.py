"""The answers for a table of evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic

import numpy as np

from noisyor_core.limits import refuse_above
from noisyor_core.model.inference import by_inputs
from noisyor_core.model.inference.solver import CELLS_AT_ONCE, Solver
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import Bits

MAX_CHANCES = 100_000_000

_REPORT_SECONDS = 0.25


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
    solver = Solver(network, width, list(outputs), rows, seed, _reporter(progress, rows))
    step = max(1, CELLS_AT_ONCE // (network.n_inputs + network.n_outputs))
    if by_inputs.cost(network.n_inputs, 0, 0, step) > 0.5:
        step = min(step, 512)  # so that progress is reported, and the work can be stopped
    for start in range(0, rows, step):
        solver.report(start)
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


def _reporter(progress: Callable[[float, str], None] | None, rows: int) -> Callable[[int], None]:
    """Hears of every row, and tells `progress` a few times a second."""
    due, furthest = 0.0, 0

    def report(row: int) -> None:
        nonlocal due, furthest
        if progress and monotonic() >= due:
            due, furthest = monotonic() + _REPORT_SECONDS, max(furthest, row)
            progress(furthest / rows, f"Row {furthest + 1:,} of {rows:,}")

    return report
