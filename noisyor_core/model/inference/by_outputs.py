"""Sum over the subsets of the outputs that are on, for one row.

The chance of each set of "outputs that have not fired yet" is carried through the inputs. Unlike
Heckerman's Quickscore, whose alternating signs cancel badly, this adds only positive terms.
"""

import numpy as np

from noisyor_core.model.distribution import subset_products
from noisyor_core.model.inference.evidence import Evidence, Indices
from noisyor_core.model.network import Floats

_GROUP = 4  # outputs that one small matrix moves at once
_MOST_CELLS = 10_000_000  # inputs × probes
_UNDERFLOW = 1e-280


def cost(theta: Floats, n_probes: int, probed: Floats) -> float:
    """Roughly, in seconds. `probed` counts, for each input, the probes that it feeds."""
    if len(theta) * n_probes > _MOST_CELLS:
        return np.inf
    is_shared = (theta > 0).sum(axis=1) > 1
    shared, changes = is_shared.sum(), probed[is_shared].sum()
    passes = shared + min(changes * np.log2(shared + 2) / 2, shared * n_probes)
    return 2e-4 + (passes + 1) * (1.5e-5 + 4e-9 * 2.0 ** min(theta.shape[1], 99))


def sum_over_outputs(row: Evidence, probes: Floats) -> tuple[Floats, Floats]:
    """The log-likelihood, and the chance given the row that each probe stays off.

    Raises FloatingPointError for a row too unlikely to be worked out without logarithms.
    """
    total, (on,) = row.priors()
    off = np.exp(row.log_off - total)[0]
    # Each probe is a variant of the row, in which an active input must also fail to fire it.
    weights = on * np.vstack([np.ones(len(on)), probes.T])
    is_shared = (row.theta > 0).sum(axis=1) > 1
    scale, leaks = _as_leaks(off[~is_shared], weights[:, ~is_shared], row.theta[~is_shared], row)
    chances = scale * _all_fire(off[is_shared], weights[:, is_shared], row.theta[is_shared], leaks)
    if chances[0] < _UNDERFLOW:
        raise FloatingPointError
    return total.sum(axis=1) + np.log(chances[0]), chances[None, 1:] / chances[0]


def _as_leaks(off: Floats, on: Floats, theta: Floats, row: Evidence) -> tuple[Floats, Floats]:
    """An input with one child is part of that child's leak. Gives each variant's weight too."""
    total = off + on
    fires = on / np.maximum(total, 1e-300) * -np.expm1(-theta.sum(axis=1))
    with np.errstate(divide="ignore"):
        silent = np.maximum(np.log1p(-fires), -1e3) @ (theta > 0)
    return total.prod(axis=1), -np.expm1(silent - row.leak_theta)


def _all_fire(off: Floats, on: Floats, theta: Floats, leaks: Floats) -> Floats:
    """For each variant (a row of `on` and of `leaks`), the chance that every output fires."""
    n_outputs = theta.shape[1]
    moves = [(t, *_moves(theta[:, t : t + _GROUP])) for t in range(0, n_outputs, _GROUP)]
    half = n_outputs // 2
    leak_low, leak_high = subset_products(leaks[:, :half]), subset_products(leaks[:, half:])
    chances = np.empty(len(on))

    def through(unfired: Floats, i: int, weight: float) -> Floats:
        active = unfired
        for t, matrices, is_fed in moves:
            if is_fed[i] and t == 0:
                active = active.reshape(-1, len(matrices[i])) @ matrices[i].T
            elif is_fed[i]:
                active = matrices[i] @ active.reshape(-1, len(matrices[i]), 1 << t)
        active *= weight
        return np.add(active.ravel(), off[i] * unfired, out=active.ravel())

    def finish(unfired: Floats, inputs: Indices, variants: Indices) -> None:
        """Inputs may come in any order, so pass those on which the variants agree just once."""
        weights = on[variants[:, None], inputs]
        is_open = (weights != weights[0]).any(axis=0)
        for i in inputs[~is_open]:
            unfired = through(unfired, i, on[variants[0], i])
        if not is_open.any():
            leaked = leak_high[variants] @ unfired.reshape(-1, 1 << half) * leak_low[variants]
            chances[variants] = leaked.sum(axis=1)
            return
        changes = np.flatnonzero((weights[1:] != weights[:-1]).any(axis=1)) + 1
        middle = changes[len(changes) // 2]
        finish(unfired, inputs[is_open], variants[:middle])
        finish(unfired, inputs[is_open], variants[middle:])

    start = np.zeros(1 << n_outputs)
    start[-1] = 1
    alike_together = np.lexsort([np.arange(len(on)), *(on != on[0]).T])
    finish(start, np.arange(len(theta)), alike_together)
    return chances


def _moves(theta: Floats) -> tuple[Floats, list[bool]]:
    """For each input, the chance that it takes these few outputs from one subset to another."""
    one = np.zeros((*theta.shape, 2, 2))
    one[..., 0, 0], one[..., 0, 1], one[..., 1, 1] = 1, -np.expm1(-theta), np.exp(-theta)
    matrices = one[:, 0]
    for t in range(1, theta.shape[1]):
        product = one[:, t, :, None, :, None] * matrices[:, None, :, None, :]
        matrices = product.reshape(-1, 2 << t, 2 << t)
    return matrices, (theta.sum(axis=1) > 0).tolist()
