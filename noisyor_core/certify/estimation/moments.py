"""How often each output and each pair is 0, on the scale where parents add up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import Indices
from noisyor_core.paper.tally import Tally


@dataclass(frozen=True)
class Moments:
    """With one weight, `depths` are floor + parents × step and `links` are shared × bond."""

    tally: Tally

    @cached_property
    def depths(self) -> Floats:
        """−ln Q_j."""
        return -np.log(self.tally.both_off.diagonal())

    @cached_property
    def depth_errors(self) -> Floats:
        return np.sqrt(np.expm1(self.depths) / (self.tally.rows + 1))

    @cached_property
    def links(self) -> Floats:
        """ln(Q_ij / (Q_i·Q_j))."""
        return np.log(self.tally.both_off) + self.depths + self.depths[:, None]

    @cached_property
    def link_errors(self) -> Floats:
        inverse = np.exp(self.depths)
        spread = 1 / self.tally.both_off - inverse - inverse[:, None] + 2 * np.exp(self.links) - 1
        return np.sqrt(np.maximum(spread, 1e-12) / (self.tally.rows + 1))

    def twist(self, triple: Sequence[int]) -> tuple[float, float]:
        """ln(Q_ijk·Q_i·Q_j·Q_k / (Q_ij·Q_ik·Q_jk)), and its standard error."""
        subsets = np.arange(8)
        sizes = np.bitwise_count(subsets)
        q = (self.tally.all_off(triple) + 0.5**sizes) / (self.tally.rows + 1)
        signs = np.where(sizes % 2, 1, -1)
        spread = (signs / q) @ q[subsets | subsets[:, None]] @ (signs / q)
        return signs @ np.log(q), math.sqrt(max(spread, 0) / (self.tally.rows + 1))

    @cached_property
    def always_on(self) -> NDArray[np.bool_]:
        return self.tally.pairs.diagonal() == 0

    @cached_property
    def always_off(self) -> NDArray[np.bool_]:
        return self.tally.pairs.diagonal() == self.tally.rows

    @cached_property
    def originals(self) -> Indices:
        """For each column that varies, the first column that equals it; for others, themselves."""
        off = self.tally.pairs.diagonal()
        first = ((self.tally.pairs == off) & (off[:, None] == off)).argmax(axis=1)
        return np.where(self.always_on | self.always_off, np.arange(len(off)), first)

    @cached_property
    def usable(self) -> Indices:
        """The outputs to estimate from. A stuck or copied column would bend every estimate."""
        every = np.arange(self.tally.n_outputs)
        kept = every[(self.originals == every) & ~self.always_on]
        return kept if len(kept) else every

    def around(self, first: int, size: int) -> list[int]:
        """Grow a set from one output, each time by the one that goes most with those so far."""
        pull = np.maximum(self.tally.association, 0)
        chosen, left = [first], [j for j in self.usable.tolist() if j != first]
        while left and len(chosen) < size:
            chosen.append(left.pop(pull[chosen][:, left].sum(axis=0).argmax()))
        return chosen


def spread_over(values: Floats, most: int) -> Indices:
    """The places of up to `most` values, evenly spaced from the least to the greatest."""
    ranks = np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(np.intp)
    return np.argsort(values, kind="stable")[ranks]
