"""The paper's bounds, to stand beside the true figures."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.analysis.curves import GapCurve, measure
from noisyor_core.analysis.gaps import LeastGap
from noisyor_core.analysis.polynomials import degree
from noisyor_core.analysis.roots import boundary
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import exact
from noisyor_core.paper.classes import NetworkClass

_SMALLEST_ALPHA = 1e-300
_GRID = 2**13


def seq_bound(network_class: NetworkClass, n_inputs: int, n_outputs: int) -> int:
    """Theorem 3.2's m·n·k^(2k)·ℓ^k. It omits wirings with fewer or fresh parents.

    >>> seq_bound(NetworkClass(fan_in=2, weights=(0.5,)), n_inputs=6, n_outputs=8)
    768
    """
    k = network_class.fan_in
    return n_inputs * n_outputs * k ** (2 * k) * len(network_class.weights) ** k


class BadMeasureBound(NamedTuple):
    """Theorem 4.2 for r polynomials of degree at most d with leading coefficients c or more."""

    r: int
    d: int
    log10_c: float
    """With many weak edges c itself is too small for a float."""

    @classmethod
    def of(cls, curve: LeastGap) -> "BadMeasureBound":
        """For a gap that is not 0 everywhere. Each pair's polynomial is that of its contest."""
        differences, leak = curve.all_differences, curve.leak
        cores = {(each.ours, each.theirs): each for each in differences}
        expanded = {key: each.expanded_core() for key, each in cores.items()}
        degrees, leading = [], []
        for each in differences:
            core = expanded[each.ours, each.theirs]
            degrees.append(len(core) - 1 + degree(each.shared))
            powers = [(abs(core[-1]), 1), (1 - exact(leak), each.size)]
            powers += [(1 - w, times) for w, times in each.shared]
            leading.append(sum(times * math.log10(base) for base, times in powers))
        return cls(len(differences), max(degrees), min(leading))

    def at(self, alpha: float) -> float:
        """8·d·r·(α/2c)^(1/d): at most this measure of biases is not α-good."""
        return 8 * self.d * self.r * 10 ** ((math.log10(alpha / 2) - self.log10_c) / self.d)


def largest_alphas(
    curve: GapCurve, deltas: Sequence[float], tolerance: float = 1e-7
) -> list[float]:
    """Theorem 4.3: for each δ, the largest α whose good biases have measure 1 − δ or more.

    `tolerance` is relative.
    """
    if not curve.peak:
        return [0.0] * len(deltas)
    wanted = 1 - np.array(deltas)

    def enough(logs: Floats) -> NDArray:
        return np.array([measure(good) for good in curve.good_for_each(np.exp(logs))]) >= wanted

    # On a grid, the share of points below α is off by at most one point for each time that the
    # gap turns. So the grid's quantiles bracket the answer, and spare most of the bisection.
    turns = 2 * len(curve.summits) + 1
    grid = np.sort(curve((np.arange(_GRID) + 0.5) / _GRID))
    ranked = np.concatenate([[0], grid, [curve.peak]]).clip(min=_SMALLEST_ALPHA)
    ranks = (np.array(deltas) * _GRID).astype(int) + 1
    low, high = (np.log(ranked.take(ranks + slack, mode="clip")) for slack in (-turns, turns))
    halvings = math.ceil(math.log2(max((high - low).max() / tolerance, 1)))
    found = boundary(enough, low, high, halvings)
    return np.where(found > math.log(2 * _SMALLEST_ALPHA), np.exp(found), 0).tolist()
