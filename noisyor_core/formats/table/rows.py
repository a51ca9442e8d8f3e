"""Gather the rows under a header into a sheet, a block at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from operator import getitem
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import quoted, text_of
from noisyor_core.formats.table.choices import MAY_BE_BASKETS
from noisyor_core.formats.table.header import Header, Row, find_header, head_of
from noisyor_core.formats.table.layouts import are_baskets, from_baskets
from noisyor_core.formats.table.sheet import (
    BLOCK_CELLS,
    MAX_TEXTS,
    Column,
    Sheet,
    check_width,
    numbering,
)
from noisyor_core.limits import check_cells, refuse_above
from noisyor_core.model.numbers import counted


def from_rows(rows: Iterator[Row], layout: str | None) -> Sheet:
    if are_baskets(head := head_of(rows), layout):
        return from_baskets(head, rows)
    body = Body(find_header(head))
    body.read(islice(chain(head, rows), body.next_row - 1, None))
    return body.sheet()


class Body:
    """It is refused as soon as it is too large."""

    def __init__(self, header: Header) -> None:
        check_width(header.width)
        self._header, self._width = header, header.width
        self._blocks: list[Sheet] = []
        self._blank_lines: list[int] = []
        self._n_rows = self._n_texts = 0

    @property
    def next_row(self) -> int:
        return self._header.first_row + self._n_rows + len(self._blank_lines)

    def add(self, block: Sheet) -> None:
        self._blocks.append(block)
        self._n_rows += len(block.bits)
        self._n_texts += sum(len(column.texts) for column in block.written.values())
        check_cells(self._n_rows * self._width, "cells so far")
        refuse_above(MAX_TEXTS, self._n_texts, "different values so far", "Keep only the outputs.")

    def read(self, rows: Iterable[Row]) -> None:
        whole, step = self._whole(rows), BLOCK_CELLS // self._width
        for first in whole:
            self.add(_coded(chain([first], islice(whole, step)), self._width))

    def sheet(self) -> Sheet:
        header, blocks = self._header, self._blocks
        bits = np.concatenate([np.zeros((0, self._width), bool), *(each.bits for each in blocks)])
        columns = sorted({j for block in blocks for j in block.written})
        written = {j: Column.joined([block.column(j) for block in blocks]) for j in columns}
        rows: Any = range(header.first_row, self.next_row)
        if self._blank_lines:
            rows = np.setdiff1d(np.arange(rows.start, rows.stop), self._blank_lines, True)
        return Sheet(bits, written, rows, header.names, list(header.notes))

    def _whole(self, rows: Iterable[Row]) -> Iterator[Sequence[Any]]:
        """Each row at full length, and no blank line."""
        width, blank_lines = self._width, self._blank_lines
        for number, cells in rows:
            if len(cells) == width:
                yield cells
            elif any(texts := [*map(text_of, cells)]):
                if len(texts) < width or any(texts[width:]):
                    raise InputError(
                        f"Row {number} has {counted(len(texts), 'cell')}, starting with "
                        f"{quoted(texts[0])}, where the table has {counted(width, 'column')}. "
                        f"Mend or delete that row. {MAY_BE_BASKETS}"
                    )
                yield cells[:width]
            elif width == 1:
                yield [""]
            else:
                blank_lines.append(number)
                excess = 2 * len(blank_lines) - number  # a file may be double-spaced
                refuse_above(1 << 18, excess, "or more empty lines", "Delete them.")


def _coded(rows: Iterable[Sequence[Any]], width: int) -> Sheet:
    """Each column numbers its cells as they come. No Python code runs for a cell."""
    code_of = [numbering(2) | {"0": 0, "1": 1} for _ in range(width)]
    numbered = map(getitem, cycle(code_of), chain.from_iterable(rows))
    codes = np.fromiter(numbered, np.intp).reshape(-1, width)
    written = {
        j: Column(codes[:, j], [*map(text_of, cells)])
        for j, cells in enumerate(code_of)
        if len(cells) > 2
    }
    return Sheet(codes == 1, written)
