"""A table's cells as small codes, so that a hundred million of them fit in memory."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import BLANK, quoted, text_of, word_of
from noisyor_core.formats.table.layout import Layout, Row
from noisyor_core.limits import check_cells
from noisyor_core.model.numbers import counted

Codes = NDArray[np.unsignedinteger]

BLOCK_CELLS = 1 << 17
EMPTY_ROW = 2
"""The code of each cell in an empty row. Codes 0 and 1 stand for themselves."""


class Vocabulary(dict[Any, int]):
    """Gives each distinct cell a code. `texts[code]` is the cell as it was written."""

    def __init__(self) -> None:
        super().__init__({"0": 0, "1": 1})
        self.texts = ["0", "1", BLANK]

    def __missing__(self, cell: object) -> int:
        if not isinstance(cell, str):
            code = self[text_of(cell)]
            if word_of(self.texts[code]):  # no NaN equals another, so each would be a new key
                self[cell] = code
            return code
        if len(self.texts) >= 1 << 16:
            raise InputError(
                f"The table holds over 65,000 different values, such as {quoted(cell)}. "
                "Each output must be on or off: 0/1, true/false or yes/no."
            )
        self[cell] = len(self.texts)
        self.texts.append(cell.strip())
        return self[cell]


class Grid:
    """Collects the rows of a table, without its row names."""

    def __init__(
        self,
        layout: Layout,
        notes: Sequence[str] = (),
        is_ours: bool = False,
        has_margins: bool = True,
    ) -> None:
        self.layout = layout
        self.notes = [*notes, *layout.notes]
        self.is_ours = is_ours
        """Whether the file is exactly as `write_table` writes one."""
        self.has_margins = has_margins
        """Whether an empty row or column may be mere spacing, as in a file but not an array."""
        self.columns = [j for j in range(layout.width) if j not in layout.labels]
        if not self.columns:
            raise InputError("The table has no column of 0/1, true/false or yes/no.")
        self.vocabulary = Vocabulary()
        self._blocks: list[Codes] = [np.empty((0, len(self.columns)), dtype=np.uint8)]
        self._row_numbers: list[Iterable[int]] = []
        self._cells = 0

    def add_codes(self, codes: Codes, row_numbers: Iterable[int]) -> None:
        self._cells += codes.size
        check_cells(self._cells, "cells so far")
        self._blocks.append(codes)
        self._row_numbers.append(row_numbers)

    def add_rows(self, rows: Iterable[Row]) -> None:
        code_of = self.vocabulary.__getitem__
        codes: list[int] = []
        numbers: list[int] = []
        for row in rows:
            if row.number < self.layout.first_row:
                continue
            if self.has_margins and row.is_empty():
                if len(row.cells) < self.layout.width > 1:
                    continue
                codes += [EMPTY_ROW] * len(self.columns)
            else:
                codes += map(code_of, self._kept_cells(row))
            numbers.append(row.number)
            if len(codes) >= BLOCK_CELLS:
                self._add_listed(codes, numbers)
                codes, numbers = [], []
        self._add_listed(codes, numbers)

    def codes(self) -> Codes:
        """Every row so far."""
        self._blocks = [np.concatenate(self._blocks)]
        return self._blocks[0]

    def row_number(self, index: int) -> int:
        """Where the user will find this row of `codes()`."""
        return int(next(islice(chain.from_iterable(self._row_numbers), index, None)))

    def _kept_cells(self, row: Row) -> Sequence[Any]:
        width, cells = self.layout.width, row.cells
        if len(cells) == width and not self.layout.labels:
            return cells
        if len(cells) < width or any(map(text_of, cells[width:])):
            raise InputError(
                f"Row {row.number} has {counted(len(cells), 'cell')}, starting with "
                f"{quoted(text_of(cells[0]) if cells else '')}, where the table has "
                f"{counted(width, 'column')}. Mend or delete that row."
            )
        kept = list(cells[:width])
        for label in reversed(self.layout.labels):
            del kept[label]
        return kept

    def _add_listed(self, codes: list[int], numbers: list[int]) -> None:
        if len(self.vocabulary.texts) <= 256:
            block: Codes = np.frombuffer(bytes(codes), dtype=np.uint8)
        else:
            block = np.array(codes, dtype=np.uint16)
        self.add_codes(block.reshape(-1, len(self.columns)), np.array(numbers, dtype=np.uint32))
