"""Noisy-OR models with a bias for each input or a weight for each edge, on a few outputs.

Every output has a leak of its own here, which stands for the parents that it does not share.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.distribution import patterns, silence, subset_products
from noisyor_core.model.network import Floats

MAX_OUTPUTS = 10
"""The likelihood is exact, over all 2^n patterns."""

_MOST_ROUNDS, _MOST_STEPS, _PAIRS_TRIED = 10, 250, 2
_AJAR = 0.97  # the weight from which a missing edge can grow
_LEAST_CHANCE = 1e-12
_MARGIN = 1e-4  # keeps every number off 0 and 1, where slopes are infinite


class Relaxed(NamedTuple):
    p_off: Floats
    eta: Floats
    leak: Floats
    numbers: int = 0
    """How many were fitted."""
    log_likelihood: float = -math.inf

    def q_table(self) -> Floats:
        factors = silence(subset_products(self.eta), self.p_off[:, None])
        return factors.prod(axis=0) * subset_products(1 - self.leak)

    def chances(self) -> Floats:
        return np.maximum(patterns(self.q_table()), _LEAST_CHANCE)

    def merit(self, rows: float) -> float:
        """The log-likelihood less Schwarz's penalty."""
        return self.log_likelihood - self.numbers * math.log(rows) / 2


def grow(counts: Floats) -> Relaxed:
    """The freest model of these pattern counts: add inputs for as long as each earns its place."""
    rows = counts.sum()
    leak = _both_on(counts / rows).diagonal()
    best = refit(Relaxed(np.empty(0), np.empty((0, len(leak))), leak), counts)
    for _ in range(_MOST_ROUNDS):
        trials = (_pruned(refit(start, counts), counts) for start in _widenings(best, counts))
        wider = next((each for each in trials if each.merit(rows) > best.merit(rows) + 1), None)
        if wider is None:
            break
        best = wider
    return best


def _widenings(model: Relaxed, counts: Floats) -> Iterator[Relaxed]:
    """Starts with one input more: for the pairs least explained, then by halving each input."""
    excess = _correlations(counts / counts.sum()) - _correlations(model.chances())
    np.fill_diagonal(excess, 0)
    # Every edge is open again, so that the new input can take over part of an old one.
    eta = np.minimum(model.eta, _AJAR)
    for place in np.argsort(-np.triu(excess), axis=None)[:_PAIRS_TRIED]:
        pair = list(divmod(place, len(excess)))
        row = np.where(excess[pair].min(axis=0) > excess.flat[place] / 2, 0.5, _AJAR)
        row[pair] = 0.4
        yield Relaxed(np.append(model.p_off, 0.8), np.vstack([eta, row]), model.leak)
    for i, row in enumerate(eta):
        is_fed = row < _AJAR
        side = np.linalg.eigh(excess * np.outer(is_fed, is_fed))[1][:, -1] > 0
        halves = np.where([side, ~side], row, np.sqrt(row))
        p_off = np.append(np.delete(model.p_off, i), [math.sqrt(model.p_off[i])] * 2)
        yield Relaxed(p_off, np.vstack([np.delete(eta, i, axis=0), halves]), model.leak)


def _pruned(model: Relaxed, counts: Floats) -> Relaxed:
    """Without edges that are within noise of none, or inputs that then feed one output alone."""
    is_faint = model.eta > 1 - max(0.08, 6 / math.sqrt(counts.sum()))
    kept = (~is_faint).sum(axis=1) > 1
    eta = np.where(is_faint, 1, model.eta)[kept]
    return refit(Relaxed(model.p_off[kept], eta, model.leak), counts)


def refit(
    start: Relaxed, counts: Floats, one_bias: bool = False, one_weight: bool = False
) -> Relaxed:
    """The likeliest numbers for the edges of `start`."""
    from scipy.optimize import minimize  # slow to import, and needed only after a misfit

    is_edge = start.eta != 1
    parts = start.p_off, start.eta[is_edge], start.leak
    source = _sources([len(part) for part in parts], (one_bias, one_weight, False))
    ends = np.cumsum([len(part) for part in parts[:2]])
    members, shares = _membership(counts), counts / counts.sum()

    def unpacked(numbers: Floats) -> Relaxed:
        p_off, weights, leak = np.split(numbers[source], ends)
        eta = np.ones(is_edge.shape)
        eta[is_edge] = weights
        return Relaxed(p_off, eta, leak, len(numbers))

    def loss(numbers: Floats) -> tuple[float, Floats]:
        model = unpacked(numbers)
        q, fails = model.q_table(), subset_products(model.eta)
        chances = np.maximum(patterns(q), _LEAST_CHANCE)
        by_log_q = q * patterns((shares / chances)[::-1])[::-1]  # reversing transposes the map
        by_factor = by_log_q / silence(fails, model.p_off[:, None])
        by_eta = (by_factor * fails) @ members * (1 - model.p_off[:, None]) / model.eta
        by_leak = -(by_log_q @ members) / (1 - model.leak)
        slopes = np.concatenate([(by_factor * (1 - fails)).sum(axis=1), by_eta[is_edge], by_leak])
        return -shares @ np.log(chances), -np.bincount(source, slopes).astype(float)

    first = np.bincount(source, np.concatenate(parts)) / np.bincount(source)
    found = minimize(
        loss,
        np.clip(first, 0.02, 0.98),
        jac=True,
        method="L-BFGS-B",
        bounds=[(_MARGIN, 1 - _MARGIN)] * len(first),
        options={"maxiter": _MOST_STEPS, "ftol": 1e-4 / counts.sum(), "maxcor": 20},
    )
    return unpacked(found.x)._replace(log_likelihood=-found.fun * counts.sum())


def _sources(sizes: list[int], are_shared: tuple[bool, ...]) -> NDArray[np.intp]:
    """For each number of the model, which of the fitted numbers it is."""
    is_new = [
        place == 0 or not is_shared
        for size, is_shared in zip(sizes, are_shared, strict=True)
        for place in range(size)
    ]
    return np.cumsum(is_new) - 1


def _membership(table: Floats) -> Floats:
    """1 where an entry of a table over subsets (rows) holds an output (columns)."""
    width = len(table).bit_length() - 1
    return (np.arange(len(table))[:, None] >> np.arange(width) & 1).astype(float)


def _both_on(chances: Floats) -> Floats:
    is_on = 1 - _membership(chances)
    return is_on.T @ (is_on * chances[:, None])


def _correlations(chances: Floats) -> Floats:
    both_on = _both_on(chances)
    on = both_on.diagonal()
    spread = np.sqrt(np.maximum(on * (1 - on), _LEAST_CHANCE))
    return (both_on - np.outer(on, on)) / np.outer(spread, spread)
