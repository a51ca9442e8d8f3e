"""Counts from a table of draws: all that an oracle on draws ever looks at."""

from collections.abc import Sequence

import numpy as np

from noisyor_core.model.distribution import patterns
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits


class Tally:
    """Each output's column as one integer, with a bit set for each row where it is 0."""

    def __init__(self, draws: Bits) -> None:
        self.rows, self.n_outputs = draws.shape
        self._every_row = (1 << self.rows) - 1
        packed = np.packbits(draws.T, axis=1, bitorder="little")
        self._off = [self._every_row ^ int.from_bytes(column, "little") for column in packed]

    def all_off(self, outputs: Sequence[int]) -> Floats:
        """For each subset of these outputs, the number of rows in which all of it is 0."""
        counts = [0] * (1 << len(outputs))

        def count(subset: int, rows: int, start: int) -> None:
            counts[subset] = rows.bit_count()
            for place in range(start, len(outputs) if rows else 0):
                count(subset | 1 << place, rows & self._off[outputs[place]], place + 1)

        count(0, self._every_row, 0)
        return np.array(counts, dtype=float)

    def frequencies(self, outputs: Sequence[int]) -> Floats:
        """The observed Q_Y for each subset; all 0 if there are no rows."""
        return self.all_off(outputs) / max(1, self.rows)

    def patterns(self, outputs: Sequence[int]) -> Floats:
        """For each subset of these outputs, the number of rows in which exactly it is 0."""
        return patterns(self.all_off(outputs))
