"""A likelihood for the whole table, at a cost that is linear in the number of outputs.

Each output is conditioned on the few earlier ones that say most about it (Vecchia's
approximation). Unlike a sum over all pairs or triples it counts no evidence twice, so its
differences can be read as log-likelihood ratios. Up to `WIDTH` outputs it is exact.
"""

from collections.abc import Callable

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.certify.estimation.moments import Moments, spread_over
from noisyor_core.certify.estimation.settings import Given, Graph, Setting
from noisyor_core.model.distribution import patterns, silence, subset_products
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

WIDTH = 6
_LEAST_CHANCE = 1e-13

Model = Callable[[Setting], Floats]
"""From a setting to the chance of each pattern (columns) in each window (rows)."""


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

    def model(self, graph: Graph, given: Given) -> Model:
        """Equation 4 on every window at once. Inputs that look alike there share one factor."""
        n_windows, width = self.outputs.shape
        digits = (len(given.network_class.weights) + 1,) * width
        codes = np.ravel_multi_index(tuple(graph[:, side] for side in self.outputs.T), digits)
        distinct, kinds = np.unique(codes, return_inverse=True)
        times = np.zeros((n_windows, len(distinct)))
        np.add.at(times, (np.arange(n_windows), kinds), 1)
        rows = np.stack(np.unravel_index(distinct, digits), axis=-1)
        sizes = np.bitwise_count(np.arange(1 << width))

        def chances(setting: Setting) -> Floats:
            factors = silence(subset_products(given.weights(setting)[rows]), setting.p_off)
            log_q = times @ np.log(np.maximum(factors, _LEAST_CHANCE)) - setting.floor * sizes
            return np.maximum(patterns(np.exp(log_q)), _LEAST_CHANCE)

        return chances

    def seen_in(self, draws: Bits) -> np.ndarray:
        """The pattern of each window (rows) in each draw (columns)."""
        is_off = ~draws.T[self.outputs]
        return np.packbits(is_off, axis=1, bitorder="little")[:, 0]


def log_conditionals(chances: Floats) -> Floats:
    """In each window but the first, condition the last output on the others."""
    halves = chances.reshape(len(chances), 2, -1)
    others = halves.sum(axis=1, keepdims=True)
    others[0] = 1
    return np.log(halves / others).reshape(chances.shape)
