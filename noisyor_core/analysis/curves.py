"""A gap as a function of p: the least, or the largest, of a few differences of polynomials."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from noisyor_core.analysis.polynomials import Difference
from noisyor_core.analysis.roots import boundary, turning_points, zeros
from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import Indices

Interval = tuple[float, float]

_ROUNDING = 1e-14  # relative to the terms of a sum; anything smaller is a root
_CELLS_AT_ONCE = 2**16


class _Pieces(NamedTuple):
    """Intervals on each of which the gap only rises or only falls."""

    knots: Floats
    heights: Floats
    in_play: list[Indices]
    """For each interval, the differences that may be the gap somewhere in it."""


class GapCurve:
    """The lower or upper envelope of |difference|, with its good intervals and its zeros."""

    def __init__(
        self,
        differences: Sequence[Difference],
        envelope: Literal["lower", "upper"],
        no_leak: Sequence[float],
    ) -> None:
        """`no_leak` is the chance, for each difference, that none of its outputs leaks."""
        self.differences, self._lower = tuple(differences), envelope == "lower"
        self._extreme = np.minimum if self._lower else np.maximum
        self._no_leak = np.array(no_leak)
        self._alive = [d for d, n in zip(differences, no_leak, strict=True) if n and not d.vanishes]
        length = max(len(d.core) for d in differences)
        self._cores = np.array([_elevated(d, length) for d in differences]).T
        most = max(len(d.shared) for d in differences)
        shared = [[*d.shared, *[(1, 0)] * (most - len(d.shared))] for d in differences]
        self._shared = (
            np.array(shared, dtype=float).reshape(len(shared), most, 2).transpose(1, 2, 0)
        )

    def signed(self, p_off: ArrayLike) -> Floats:
        """Each difference (rows) at each bias (columns)."""
        p = np.atleast_1d(np.asarray(p_off, dtype=float))
        every = np.arange(len(self.differences))[:, None]
        parts = np.array_split(p, 1 + len(p) * len(every) // _CELLS_AT_ONCE)
        return np.hstack([self._values(every, part) for part in parts])

    def __call__(self, p_off: ArrayLike) -> Floats:
        """The gap at each bias."""
        return self._extreme.reduce(np.abs(self.signed(p_off)))

    def at(self, p_off: float) -> float:
        return float(self(p_off)[0])

    def binding(self, p_off: ArrayLike) -> list[int]:
        """Which difference is the gap at each bias; at p = 0 and 1, where many tie, just inside."""
        sizes = np.abs(self.signed(np.clip(np.asarray(p_off, dtype=float), 1e-9, 1 - 1e-9)))
        return (sizes.argmin(axis=0) if self._lower else sizes.argmax(axis=0)).tolist()

    @cached_property
    def flat(self) -> bool:
        """Whether the gap is 0 at every bias, as it is for twins."""
        return len(self._alive) < (len(self.differences) if self._lower else 1)

    @cached_property
    def bad(self) -> tuple[float, ...] | None:
        """The biases strictly between 0 and 1 where the gap is 0; None if it is 0 everywhere."""
        if self.flat:
            return None
        roots = [set(zeros(d.core)) for d in self._alive]
        return tuple(sorted(set.union(*roots) if self._lower else set.intersection(*roots)))

    @property
    def knots(self) -> Floats:
        """Biases from 0 to 1, between which the gap only rises or only falls."""
        return self._pieces.knots

    @property
    def best(self) -> float | None:
        """The bias with the largest gap; None if there is no gap anywhere."""
        return float(self.knots[self._pieces.heights.argmax()]) if self.peak else None

    @property
    def peak(self) -> float:
        return float(self._pieces.heights.max())

    @property
    def summits(self) -> list[float]:
        """The height of each hill of the curve."""
        heights = np.pad(self._pieces.heights, 1)
        is_top = (heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:])
        return heights[1:-1][is_top].tolist()

    def good(self, alpha: float) -> list[Interval]:
        """The α-good biases: where the gap is at least α."""
        return self.good_for_each([alpha])[0]

    def good_for_each(self, alphas: ArrayLike) -> list[list[Interval]]:
        knots, heights, in_play = self._pieces
        levels = np.asarray(alphas, dtype=float)
        above = heights >= levels[:, None]
        level, piece = np.nonzero(above[:, :-1] != above[:, 1:])
        falls, gap = above[level, piece], self._envelope([in_play[each] for each in piece])
        crossings = boundary(
            lambda p: gap(p) >= levels[level], knots[piece + ~falls], knots[piece + falls]
        )
        found = []
        for number, (first, last) in enumerate(above[:, [0, -1]].tolist()):
            ends = [0.0] * first + crossings[level == number].tolist() + [1.0] * last
            found.append(list(zip(ends[::2], ends[1::2], strict=True)))
        return found

    @cached_property
    def _pieces(self) -> _Pieces:
        found = [p for d in self._alive for p in (*zeros(d.core), *turning_points(d))]
        knots = np.unique([0.0, *found, 1.0])
        # Each |difference| is monotone between these knots. The sign makes any envelope a lower.
        sizes = np.abs(self.signed(knots)) * (1 if self._lower else -1)
        left, right = sizes[:, :-1], sizes[:, 1:]
        may_bind = np.minimum(left, right) <= np.maximum(left, right).min(axis=0)
        rises = right > left
        in_play = [np.flatnonzero(column) for column in may_bind.T]
        # So it turns at most once there: where those that rise hand over to those that fall.
        turns = np.flatnonzero((may_bind & rises).any(axis=0) & (may_bind & ~rises).any(axis=0))
        rising, falling = (
            self._envelope([in_play[t][side[in_play[t], t]] for t in turns])
            for side in (rises, ~rises)
        )
        corners = boundary(
            lambda p: (rising(p) < falling(p)) == self._lower, knots[turns], knots[turns + 1]
        )
        finer = np.union1d(knots, corners)
        within = np.searchsorted(knots, finer[:-1], side="right") - 1
        return _Pieces(finer, self(finer), [in_play[piece] for piece in within])

    def _envelope(self, in_play: Sequence[Indices]) -> Callable[[Floats], Floats]:
        """A function of one bias for each group of differences: that group's envelope there."""
        counts = np.array([len(group) for group in in_play], dtype=int)
        which, starts = np.concatenate([counts[:0], *in_play]), np.cumsum(counts) - counts
        return lambda p: self._extreme.reduceat(
            np.abs(self._values(which, np.repeat(p, counts))), starts
        )

    def _values(self, which: Indices, p: Floats) -> Floats:
        powers = np.arange(len(self._cores)).reshape(-1, *[1] * which.ndim)
        terms = self._cores[:, which] * (p ** powers[::-1] * (1 - p) ** powers)
        core = terms.sum(axis=0)
        # A float holds 1 − p less well as p nears 1.
        core[np.abs(core) * (1 - p) <= _ROUNDING * np.abs(terms).sum(axis=0)] = 0
        shared = silence(self._shared[:, 0, which], p) ** self._shared[:, 1, which]
        return core * shared.prod(axis=0) * self._no_leak[which]


def measure(intervals: Sequence[Interval]) -> float:
    """Their total length: the chance that a uniformly drawn p lies in one."""
    return float(sum(high - low for low, high in intervals))


def _elevated(difference: Difference, length: int) -> Floats:
    """The core with this many coefficients, by multiplying with p + (1 − p)."""
    core: Floats = np.array(difference.core, dtype=float)
    while len(core) < length:
        core = np.convolve(core, [1, 1]).astype(float)
    return core
