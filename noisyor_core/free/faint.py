"""Faint edges, for a table that is full of them, as real ones are.

No single one pays its price, but together they predict new rows better. Belief propagation is
biased against broad, faint causes, so this EM samples the causes instead (Gibbs).
"""

from collections.abc import Callable

import numpy as np

from noisyor_core.free.climbing import inside
from noisyor_core.free.evidence import rough_losses
from noisyor_core.free.fitting import Fit
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.posterior import Coins
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats

_HINT, _BY_CHANCE = 3.0, 0.007  # chance gives an absent edge this gain this often
_BUDGET, _FEWEST_SWEEPS, _MOST_SWEEPS = 1.6e9, 20, 120
_AJAR = 0.05  # an absent edge starts at this share of its output's chance of being on
_LEAST_FIRINGS, _LEAST_LOSS = 2.5, 0.5
_PRIOR = 0.01  # more would add up, over every possible edge, to firings that never were


def has_faint_edges(found: Fit) -> bool:
    """Whether far more absent edges show a hint of a gain than chance allows."""
    absent = np.count_nonzero(~found.numbers.edges)
    if not absent or _cost(found.posterior.rows, found.numbers) * _FEWEST_SWEEPS > _BUDGET:
        return False
    hints = np.count_nonzero(found.openings.gain(found.openings.strength) > _HINT)
    return bool(hints > 2 * _BY_CHANCE * absent + 8)


def with_faint_edges(found: Fit, spend: Callable[[float], None]) -> Numbers:
    """Open every edge and let EM run. Then close those that hardly fire, and average the rest."""
    rows, numbers, chain = found.posterior.rows, found.numbers, _Chain(found)
    cost = _cost(rows, numbers)
    sweeps = int(min(_MOST_SWEEPS, _BUDGET / cost))
    ajar = np.minimum(numbers.eta, 1 - _AJAR * (1 - numbers.q))
    numbers, path = numbers.with_causes(numbers.p_off, ajar), list[Floats]()
    for sweep in range(sweeps):
        spend(cost)
        if sweep == sweeps * 5 // 6:
            firings = rows.times_known * (1 - numbers.silences)
            shows = (firings > _LEAST_FIRINGS) & (rough_losses(rows, numbers) > _LEAST_LOSS)
            numbers, path = numbers.keeping(found.numbers.edges | shows), []
        heads, tosses = chain.sweep(numbers)
        path.append(inside((heads + _PRIOR) / (tosses + 2 * _PRIOR)))
        numbers = numbers.with_chances(path[-1])
    return numbers.with_chances(np.mean(path, axis=0))


def _cost(rows: Rows, numbers: Numbers) -> float:
    return len(numbers.p_off) * (5e4 + 12.0 * sum(map(len, rows.rows_on))) + rows.on.size


class _Chain:
    """One state of the causes for each row. Only the cells that are on enter a sweep."""

    def __init__(self, found: Fit) -> None:
        self._rows, self._random = found.posterior.rows, np.random.default_rng(0)
        self._output, self._row = np.nonzero(self._rows.on)
        self._cells_of = self._rows.on.sum(axis=1)
        self._states = (found.posterior.causes > 0.5).astype(np.float32)

    def sweep(self, numbers: Numbers) -> Coins:
        rows, output, row, states = self._rows, self._output, self._row, self._states
        theta = -np.log(numbers.eta).astype(np.float32)
        drive = (theta.T @ states)[output, row] - np.log1p(-numbers.leak).astype("f")[output]
        all_off = (np.log(1 / numbers.p_off - 1) - theta.sum(axis=1))[:, None]
        if rows.unknown_singles is not None:
            all_off = all_off + theta @ rows.unknown_singles
        chances, fired = np.empty_like(states), np.empty(theta.shape)
        for i, state in enumerate(states):
            own = theta[i].repeat(self._cells_of)
            others = np.maximum(drive - state.take(row) * own, 1e-6)
            off = np.exp(-others)
            on = 1 - off * numbers.eta[i].astype(np.float32).repeat(self._cells_of)
            evidence = np.bincount(row, np.log(on / (1 - off)) + own, len(state))
            chances[i] = (1 + np.tanh((all_off[i] + evidence) / 2)) / 2
            state[:] = self._random.random(len(state)) < chances[i]
            drive = others + state.take(row) * own
            fired[i] = np.bincount(output, (chances[i] * rows.counts).take(row) / on, len(rows.on))
        leaked = np.bincount(output, rows.counts[row] / -np.expm1(-drive), len(rows.on))
        fired *= 1 - numbers.eta
        return Coins.of(rows, numbers.edges, chances, fired, leaked * numbers.leak)
