"""Counts from a table of draws: all that an oracle on draws ever looks at."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.distribution import patterns
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

Words = NDArray[np.uint64]

_WORDS_AT_ONCE = 2**17  # fits the processor's cache


class Tally:
    """Each output's column as 64-bit words, with a bit set for each row where it is 0."""

    def __init__(self, draws: Bits) -> None:
        self.rows, self.n_outputs = draws.shape
        self._every_row = _packed(np.ones((self.rows, 1), dtype=bool))[0]
        self._off = _packed(draws) ^ self._every_row

    def all_off(self, outputs: Sequence[int]) -> Floats:
        """For each subset of these outputs, the number of rows in which all of it is 0."""
        counts = np.zeros(1 << len(outputs))
        step = max(8, _WORDS_AT_ONCE >> len(outputs))
        for start in range(0, len(self._every_row), step):
            every_row = self._every_row[start : start + step]
            rows = np.empty((len(counts), len(every_row)), dtype=np.uint64)
            rows[0] = every_row
            for t, j in enumerate(outputs):
                np.bitwise_and(
                    rows[: 1 << t], self._off[j, start : start + step], rows[1 << t : 2 << t]
                )
            counts += _count(rows)
        return counts

    def frequencies(self, outputs: Sequence[int]) -> Floats:
        """The observed Q_Y for each subset; all 0 if there are no rows."""
        return self.all_off(outputs) / max(1, self.rows)

    def patterns(self, outputs: Sequence[int]) -> Floats:
        """For each subset of these outputs, the number of rows in which exactly it is 0."""
        return patterns(self.all_off(outputs))

    @cached_property
    def pairs(self) -> Floats:
        """Entry (i, j) counts the rows in which both are 0; the diagonal counts single outputs."""
        counts = np.empty((self.n_outputs, self.n_outputs))
        side = max(1, math.isqrt(_WORDS_AT_ONCE // max(1, len(self._every_row))))
        bands = [slice(start, start + side) for start in range(0, self.n_outputs, side)]

        def fill(last: int) -> None:
            across = bands[last]
            for down in bands[: last + 1]:
                counts[down, across] = tile = _count(self._off[down, None] & self._off[across])
                counts[across, down] = tile.T

        if len(bands) == 1:
            fill(0)
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(fill, range(len(bands))))
        counts.flags.writeable = False
        return counts

    @cached_property
    def both_off(self) -> Floats:
        """Q_ij, with Q_j on the diagonal. One imagined row of coin tosses keeps it above 0."""
        imagined = (1 + np.eye(self.n_outputs)) / 4
        return (self.pairs + imagined) / (self.rows + 1)

    @cached_property
    def association(self) -> Floats:
        """Each pair's correlation in standard errors of independence; 0 on the diagonal."""
        off = self.both_off.diagonal()
        spread = np.sqrt(off * (1 - off))
        scores = (self.both_off - np.outer(off, off)) / np.outer(spread, spread)
        np.fill_diagonal(scores, 0)
        return scores * np.sqrt(self.rows)


def beyond_chance(tries: float) -> float:
    """An association that independent outputs seldom reach in this many tries."""
    return math.sqrt(2 * math.log(max(1, tries)))


def _packed(draws: Bits) -> Words:
    """A row of words for each column. No count depends on the order of the bits, so each eighth
    of the table goes to one bit of every byte, which is far quicker than transposing it.
    """
    eighth = 8 * math.ceil(len(draws) / 64)
    packed = np.zeros_like(draws, dtype=np.uint8, shape=(eighth, draws.shape[1]))
    for bit in range(8):
        part = draws[bit * eighth : (bit + 1) * eighth]
        packed[: len(part)] |= part * np.uint8(1 << bit)
    return np.ascontiguousarray(packed.T).view(np.uint64)


def _count(words: Words) -> NDArray[np.uint32]:
    return np.bitwise_count(words).sum(axis=-1, dtype=np.uint32)
