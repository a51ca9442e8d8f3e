"""The pair gap when one group of inputs has the bias p₁ and all others have p₂."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from noisyor_core.analysis.pairs import no_leak, subsets_up_to
from noisyor_core.analysis.roots import boundary
from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats, Network

MAX_OUTPUTS = 6
GRID = np.arange(1, 100) / 100

_ZERO = 1e-11  # relative to Q_Y
_MOST_TRACED = 8
_MOST_POLISHED = 30


class TwoBiases:
    """Both networks have the same outputs in the same order, and take the first one's leaks.

    The gap vanishes only where the difference does for every subset at once. That is a curve if
    the differences have a common factor, and otherwise a few points or nothing.
    """

    def __init__(
        self, ours: Network, theirs: Network, groups: tuple[Collection[str], Collection[str]]
    ) -> None:
        what, remedy = "outputs for a map over two biases", "Compare the networks on fewer."
        refuse_above(MAX_OUTPUTS, ours.n_outputs, what, remedy)
        self.outputs = ours.outputs
        self.subsets = subsets_up_to(ours.n_outputs, range(ours.n_outputs))
        self._no_leak = [no_leak(ours, subset) for subset in self.subsets]
        self._sides = []
        for network, group in zip((ours, theirs), groups, strict=True):
            for name in sorted(set(group) - set(network.inputs), key=str):
                raise InputError(f"The group names {name!r}, which is not an input of its network.")
            layers = [int(name not in group) for name in network.inputs]
            fails = (np.sort(network.eta[:, list(s)]).prod(axis=1).tolist() for s in self.subsets)
            self._sides.append([Counter(zip(layers, each, strict=True)) for each in fails])

    @cached_property
    def gaps(self) -> Floats:
        """On the grid, with p₁ across and p₂ down."""
        sides = (self._q(n, *np.meshgrid(GRID, GRID)) for n in range(len(self.subsets)))
        return np.max([np.abs(ours - theirs) for ours, theirs in sides], axis=0)

    @cached_property
    def differing(self) -> list[int]:
        """The subsets whose difference is not 0 everywhere, largest first."""
        every = reversed(range(len(self.subsets)))
        return [n for n in every if np.abs(self._relative(n, 0.3183, GRID)).max() > _ZERO]

    @cached_property
    def vanishing(self) -> Floats:
        """Points (p₁, p₂) where the gap is 0: along any curve at each grid line, and lone ones."""
        traced = [self.crossings(n) for n in self.differing[:_MOST_TRACED]]
        points = np.vstack([np.empty((0, 2)), *traced])
        on_curve = points[self._is_zero(points)]
        lone = np.reshape(list(self._polished(on_curve)), (-1, 2))
        return np.unique(np.vstack([on_curve, lone[self._is_zero(lone)]]).round(9), axis=0)

    def crossings(self, subset: int) -> Floats:
        """Points (p₁, p₂) on the grid's lines at which this subset's difference changes sign."""
        points = np.stack(np.meshgrid(GRID, GRID), axis=-1)
        before = np.vstack([points[:-1].reshape(-1, 2), points[:, :-1].reshape(-1, 2)])
        after = np.vstack([points[1:].reshape(-1, 2), points[:, 1:].reshape(-1, 2)])

        def is_above(at: Floats) -> NDArray[np.bool]:
            return self._relative(subset, *at.T)[:, None] > 0

        changes = (is_above(before) != is_above(after))[:, 0]
        start = is_above(before[changes])
        return boundary(lambda at: is_above(at) == start, before[changes], after[changes])

    def _polished(self, known: Floats) -> list[Floats]:
        """The lowest hollows of the gap away from a known curve, each followed to its bottom."""
        from scipy.optimize import least_squares  # slow to import

        if not self.differing:
            return []
        worst = self._worst(*np.meshgrid(GRID, GRID))
        around = sliding_window_view(np.pad(worst, 1, constant_values=np.inf), (3, 3))
        down, across = np.nonzero(worst == around.min(axis=(2, 3)))
        starts = np.c_[GRID[across], GRID[down]][worst[down, across].argsort()]
        starts = [at for at in starts if not (np.abs(known - at).max(axis=1) < 0.015).any()]

        def misses(at: Floats) -> Floats:
            return np.array([self._relative(n, *at) for n in self.differing])

        exact = {"bounds": (0, 1), "xtol": 1e-15, "gtol": None, "ftol": 1e-6, "max_nfev": 60}
        ends = (least_squares(misses, at, **exact).x for at in starts[:_MOST_POLISHED])
        return [at for at in ends if at.min() > 1e-3 and at.max() < 1 - 1e-3]

    def _is_zero(self, points: Floats) -> NDArray[np.bool]:
        return self._worst(*points.T) < _ZERO

    def _worst(self, first: Floats, second: Floats) -> Floats:
        sizes = [np.abs(self._relative(n, first, second)) for n in self.differing]
        return np.max([np.zeros_like(first), *sizes], axis=0)

    def _relative(self, subset: int, first: ArrayLike, second: ArrayLike) -> Floats:
        ours, theirs = self._q(subset, first, second)
        return (ours - theirs) / np.maximum(ours + theirs, 1e-300)

    def _q(self, subset: int, first: ArrayLike, second: ArrayLike) -> list[Floats]:
        biases = np.broadcast_arrays(first, second)
        tables = []
        for side in self._sides:
            q = np.full(biases[0].shape, self._no_leak[subset])
            for (layer, fail), times in side[subset].items():
                q *= silence(fail, biases[layer]) ** times
            tables.append(q)
        return tables
