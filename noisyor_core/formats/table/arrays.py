"""Tables that are already in cells: arrays, sparse matrices, DataFrames and lists of rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import text_of
from noisyor_core.formats.table.header import Header, Row, find_header, head_of
from noisyor_core.formats.table.layouts import are_baskets, from_baskets
from noisyor_core.formats.table.sheet import BLOCK_CELLS, Column, Sheet, check_width, stacked
from noisyor_core.limits import check_cells

_NUMERIC = "biuf"


def from_array(array: Any) -> Sheet:
    check_shape(array.shape)
    if hasattr(array, "tocsr"):
        rows = array.tocsr()
        return _in_blocks(array.shape, lambda span: rows[span].toarray())
    if np.ma.isMaskedArray(array):
        return _in_blocks(array.shape, lambda span: np.ma.filled(array[span].astype(float), np.nan))
    return _in_blocks(array.shape, np.asarray(array).__getitem__)


def from_frame(frame: Any) -> Sheet:
    check_shape(frame.shape)
    sheet = _in_blocks(frame.shape, frame.iloc.__getitem__)
    if list(frame.columns) != list(range(sheet.width)):
        labels = zip(frame.columns, frame.columns.to_flat_index().isna(), strict=True)
        sheet.names = [
            name if isinstance(name, str) else "" if is_missing else text_of(name)
            for name, is_missing in labels
        ]
    return sheet


def from_rows(rows: Iterator[Row], layout: str | None) -> Sheet:
    head = head_of(rows)
    if are_baskets(head, layout):
        return from_baskets(chain(head, rows))
    header = find_header(head)
    body = (row for row in chain(head, rows) if row.number >= header.first_row)
    return header.over(stacked(_blocks(body, header), header.width))


def block_of(cells: Any, row_numbers: Iterable[int]) -> Sheet:
    """Some rows, from an array or a DataFrame."""
    is_frame = hasattr(cells, "iloc")
    dtypes = cells.dtypes if is_frame else [cells.dtype] * cells.shape[1]
    is_plain = np.array([dtype.kind in _NUMERIC for dtype in dtypes])
    bits = np.zeros(cells.shape, dtype=bool)
    if is_plain.any():
        numeric = slice(None) if is_plain.all() else is_plain
        numbers = cells.iloc[:, numeric].to_numpy(float, na_value=np.nan) if is_frame else cells
        bits[:, numeric] = is_one = numbers == 1
        is_plain[numeric] = (is_one | (numbers == 0)).all(axis=0)
    others = np.flatnonzero(~is_plain).tolist()
    columns = (cells.iloc[:, others].to_numpy(object) if is_frame else cells[:, others]).T
    return Sheet(bits, dict(zip(others, map(Column.of, columns), strict=True)), [row_numbers])


def check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[1] == 0:
        raise InputError(f"A table needs rows and columns, but this one has the shape {shape}.")
    check_width(shape[1])
    check_cells(shape[0] * shape[1])


def _in_blocks(shape: Sequence[int], cells_in: Callable[[slice], Any]) -> Sheet:
    rows, width = shape
    step = BLOCK_CELLS // width
    blocks = (
        block_of(cells_in(slice(start, start + step)), range(start + 1, start + 1 + step))
        for start in range(0, rows, step)
    )
    return stacked(blocks, width)


def _blocks(rows: Iterable[Row], header: Header) -> Iterator[Sheet]:
    filled = (row for row in rows if header.admits(row))
    while block := list(islice(filled, BLOCK_CELLS // header.width)):
        cells = np.full((len(block), header.width), "", dtype=object)
        for line, row in zip(cells, block, strict=True):
            line[: len(row.cells)] = row.cells[: header.width]
        yield block_of(cells, [row.number for row in block])
