"""A likelihood for the whole table, at a cost that is linear in the number of outputs.

Each output is conditioned on the few earlier ones that say most about it (Vecchia's
approximation). Unlike a sum over all pairs or triples it counts no evidence twice, so its
differences can be read as log-likelihood ratios. Up to `WIDTH` outputs it is exact.

The free model's E-steps do not serve here. Rival graphs have dozens of copied and one-child inputs,
which are too many to sum over, and whose tight loops mislead belief propagation.
"""

from functools import cache

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.certify.estimation.moments import Moments, spread_over
from noisyor_core.certify.estimation.settings import Given, Graph, Setting
from noisyor_core.free.posterior import Coins
from noisyor_core.model.distribution import patterns, silence, subset_products
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

WIDTH = 6
_LEAST_CHANCE = 1e-13


class Windows:
    """The first few outputs, then each later one behind the earlier ones that it depends on."""

    def __init__(self, moments: Moments) -> None:
        usable = moments.usable
        later = WIDTH + spread_over(moments.depths[usable[WIDTH:]], CAPS.windows)
        windows = [usable[:WIDTH]]
        for place in later:
            scores = moments.tally.association[usable[place], usable[:place]]
            windows.append(usable[[*np.argsort(-scores)[: WIDTH - 1], place]])
        self.outputs = np.array(windows)
        self.counts = np.array([moments.tally.patterns(each) for each in self.outputs.tolist()])

    def seen_in(self, draws: Bits) -> np.ndarray:
        """The pattern of each window (rows) in each draw (columns)."""
        is_off = ~draws.T[self.outputs]
        return np.packbits(is_off, axis=1, bitorder="little")[:, 0]


class Model:
    """A graph on every window at once. Inputs that look alike in a window share one factor."""

    def __init__(self, windows: Windows, graph: Graph, given: Given) -> None:
        n_windows, width = windows.outputs.shape
        digits = (len(given.network_class.weights) + 1,) * width
        codes = np.ravel_multi_index(tuple(graph[:, side] for side in windows.outputs.T), digits)
        distinct, kinds = np.unique(codes, return_inverse=True)
        self._given, self._kinds = given, np.stack(np.unravel_index(distinct, digits), axis=-1)
        self._times = np.zeros((n_windows, len(distinct)))
        np.add.at(self._times, (np.arange(n_windows), kinds), 1)
        self._members, self._to_patterns = _subsets(width)
        self._powers = (self._kinds == 1) @ self._members  # of η
        counted = graph[:, [*windows.outputs[0], *windows.outputs[1:, -1]]]
        inputs = len(graph) if given.network_class.absent < 1 else counted.any(axis=1).sum()
        self._coins = np.array([inputs, (counted == 1).sum(), counted.shape[1]])

    def chances(self, setting: Setting) -> Floats:
        """Of each pattern (columns) in each window (rows)."""
        return self._equation_4(setting)[-1]

    def expect(self, setting: Setting, counts: Floats) -> tuple[float, Coins]:
        """The E-step. A coin's heads exceed their mean by its variance times the slope in it."""
        all_fail, factors, q, chances = self._equation_4(setting)
        others = _others(chances)
        by_pattern = counts / chances * (chances > _LEAST_CHANCE) - _others(counts) / others
        by_log_q = q * (by_pattern @ self._to_patterns.T)
        by_factor = self._times.T @ by_log_q / factors
        on, fires, leak = coins = setting.chances()
        excess = [
            on * (1 - on) * np.vdot(by_factor, all_fail - 1),
            -on * fires * np.vdot(by_factor, all_fail * self._powers),
            -leak * (self._members @ by_log_q.sum(axis=0)).sum(),
        ]
        tosses = 1e-9 + counts[0].sum() * self._coins * [1, on, 1]
        height = float(np.vdot(counts, np.log(chances / others)))
        return height, Coins(tosses * coins + excess, tosses)

    def _equation_4(self, setting: Setting) -> tuple[Floats, Floats, Floats, Floats]:
        all_fail = subset_products(self._given.weights(setting)[self._kinds])
        factors = np.maximum(silence(all_fail, setting.p_off), _LEAST_CHANCE)
        q = np.exp(self._times @ np.log(factors) - setting.floor * self._members.sum(axis=0))
        return all_fail, factors, q, np.maximum(q @ self._to_patterns, _LEAST_CHANCE)


def log_conditionals(chances: Floats) -> Floats:
    """In each window but the first, condition the last output on the others."""
    return np.log(chances / _others(chances))


def _others(table: Floats) -> Floats:
    """Each pattern summed with its twin in the last output; in the first window, with all."""
    summed = table + table[:, np.arange(table.shape[1]) ^ table.shape[1] // 2]
    summed[0] = table[0].sum()
    return summed


@cache
def _subsets(width: int) -> tuple[Floats, Floats]:
    """Outputs by subsets, 1 for a member; and inclusion and exclusion as a matrix."""
    members = np.arange(1 << width) >> np.arange(width)[:, None] & 1
    return members.astype(float), patterns(np.eye(1 << width))
