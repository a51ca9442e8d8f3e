"""A table as the fitter reads it: each distinct row once, with its count."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noisyor_core.free.numbers import Indices
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

Singles = NDArray[np.float32]

_ROWS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class Rows:
    on: Bits
    """Outputs by distinct rows."""
    unknown: Bits | None
    counts: Singles

    @classmethod
    def of(
        cls, draws: Bits, unknown: Bits | None = None, counts: ArrayLike | None = None
    ) -> "Rows":
        """Rows are sorted, so their order in the table changes nothing."""
        unknown = unknown if unknown is not None and unknown.any() else None
        packed = np.packbits(draws if unknown is None else np.hstack([draws, unknown]), axis=1)
        keys = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel()
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        totals = np.bincount(which, None if counts is None else np.asarray(counts, dtype=float))
        return cls(
            draws[first].T.copy(),
            None if unknown is None else unknown[first].T.copy(),
            totals.astype(np.float32),
        )

    @cached_property
    def total(self) -> float:
        return float(self.counts.sum(dtype=float))

    @cached_property
    def off(self) -> Bits:
        return ~(self.on if self.unknown is None else self.on | self.unknown)

    @cached_property
    def rows_on(self) -> list[Indices]:
        return [np.flatnonzero(each) for each in self.on]

    @cached_property
    def times_on(self) -> Floats:
        return np.array([self.counts[each].sum(dtype=float) for each in self.rows_on])

    @cached_property
    def times_known(self) -> Floats:
        if self.unknown is None:
            return np.full(len(self.on), self.total)
        return np.array([self.counts[~each].sum(dtype=float) for each in self.unknown])

    @cached_property
    def on_singles(self) -> Singles:
        return self.on.astype(np.float32)

    @cached_property
    def unknown_singles(self) -> Singles | None:
        return None if self.unknown is None else self.unknown.astype(np.float32)

    @cached_property
    def pairs(self) -> Floats:
        """Entry (a, b, i, j) counts the rows in which output i is a and output j is b."""
        both = self._together(self.on, self.on)
        if self.unknown is None:
            first = np.broadcast_to(self.times_on[:, None], both.shape)
            known = np.full_like(both, self.total)
        else:
            is_known = ~self.unknown
            first, known = self._together(self.on, is_known), self._together(is_known, is_known)
        cells = [[known - first - first.T + both, first.T - both], [first - both, both]]
        return np.maximum(cells, 0)

    def _together(self, first: Bits, second: Bits) -> Floats:
        total, roots = np.zeros((len(first), len(second))), np.sqrt(self.counts)
        for start in range(0, len(roots), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            left = first[:, part] * roots[part]
            # BLAS halves the work when both sides are one array.
            total += left @ (left if second is first else second[:, part] * roots[part]).T
        return total
