"""Read a table of draws from a file or from Python."""

import io
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError, one_of
from noisyor_core.formats.files import PathName, opened
from noisyor_core.formats.table.body import Body
from noisyor_core.formats.table.cells import text_of
from noisyor_core.formats.table.counts import take_counts
from noisyor_core.formats.table.grid import BLOCK_CELLS, Grid
from noisyor_core.formats.table.layout import (
    SAMPLE_ROWS,
    Layout,
    Row,
    check_width,
    find_layout,
    layout_under,
)
from noisyor_core.formats.table.meaning import BLANK_CHOICES, cells_on, rows_kept
from noisyor_core.formats.table.text import MAX_TEXT_BYTES, read_text
from noisyor_core.limits import check_cells
from noisyor_core.model.network import checked_names
from noisyor_core.model.sampling import Bits
from noisyor_core.model.table import Table


def read_table(
    source: Any,
    blank: str | None = None,
    on: object = None,
    *,
    leave_out: str | int | Iterable[str | int] | None = None,
    counts: str | int | None = None,
    layout: str | None = None,
) -> Table:
    """Read a path, a file's bytes, an array, a list of rows or a DataFrame.

    `blank` says whether a blank cell is "zero" or makes its row "drop" out. `on` is the value
    that means on in columns such as 1/2. If one is needed and not given, the error is a
    `ChoiceNeededError`.

    >>> table = read_table(b"id;Fever;Cough;n\\n7;yes;no;2\\n8;no;no;1\\n")
    >>> table.outputs, table.draws.astype(int).tolist()
    (('Fever', 'Cough'), [[1, 0], [1, 0], [0, 0]])
    """
    if isinstance(source, Table):
        return source
    if leave_out or counts or layout or blank == "unknown":
        raise InputError("That way of reading a table is not supported yet.")
    if blank is not None:
        one_of(BLANK_CHOICES, blank, "blank")
    if type(source) is np.ndarray and source.dtype == bool and on is None:
        _check_shape(source.shape)
        return _table(source, None, ())
    body = Body(_grid(source))
    times = take_counts(body)
    _check_shape(body.codes.shape)
    draws = cells_on(body, on)
    if not body.is_plain and not (kept := rows_kept(body, blank, times is not None)).all():
        draws, times = draws[kept], None if times is None else times[kept]
    if times is not None:
        draws = np.repeat(draws, times, axis=0)
    return _table(draws, body.names, body.notes)


def _table(draws: Bits, names: Sequence[str] | None, notes: Iterable[str]) -> Table:
    check_width(draws.shape[1])
    return Table(draws, checked_names(names, draws.shape[1], "output"), tuple(notes))


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise InputError(f"A table needs rows and columns, but this array has the shape {shape}.")
    if shape[1] == 0:
        raise InputError("The table has no column of 0/1, true/false or yes/no.")
    check_width(shape[1], may_have_extras=True)
    check_cells(shape[0] * shape[1])


def _grid(source: Any) -> Grid:
    if isinstance(source, str | PathLike):
        return _from_path(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return _from_file(io.BytesIO(source))
    try:
        if hasattr(source, "iloc") and hasattr(source, "columns"):
            return _from_frame(source)
        if isinstance(source, np.ndarray):
            return _from_array(source)
        if isinstance(source, list | tuple):
            return _from_rows(source)
    except TypeError:  # from looking up a list or another cell that has no hash
        raise InputError("Each cell of a table must be a single value, such as 0 or 1.") from None
    raise InputError(
        "A table must be a path, a file's bytes, an array, a list of rows or a pandas DataFrame, "
        f"not a {type(source).__name__}."
    )


def _from_path(path: PathName) -> Grid:
    with opened(path) as file:
        is_whole_file = file.seekable() and file.tell() == 0
        return _from_file(file if is_whole_file else io.BytesIO(file.read(MAX_TEXT_BYTES + 1)))


def _from_file(file: IO[bytes]) -> Grid:
    if file.read(4) != b"PK\x03\x04":
        return read_text(file)
    from noisyor_core.formats.table.workbook import read_workbook

    return read_workbook(file)


def _from_rows(rows: Sequence[Any]) -> Grid:
    numbered = []
    for number, row in enumerate(rows, start=1):
        if isinstance(row, str | bytes | Mapping | set) or not isinstance(row, Iterable):
            raise InputError(f"Row {number} must be a list of cells, not {reprlib.repr(row)}.")
        numbered.append(Row(number, row.tolist() if isinstance(row, np.ndarray) else list(row)))
    layout = find_layout(numbered[:SAMPLE_ROWS])
    if layout.names is None:  # a list has no title: a first row of None is a draw with blanks
        layout = layout_under(None, [row.texts() for row in numbered[:SAMPLE_ROWS]])
    grid = Grid(layout, has_margins=False)
    grid.add_rows(numbered)
    return grid


def _from_array(array: NDArray) -> Grid:
    _check_shape(array.shape)
    if array.dtype.kind not in "biuf":
        return _from_rows(array.tolist())
    return _from_blocks(Layout(array.shape[1], None), len(array), array.__getitem__)


def _from_frame(frame: Any) -> Grid:
    _check_shape(frame.shape)
    is_unnamed = list(frame.columns) == list(range(frame.shape[1]))
    labels = zip(frame.columns, frame.columns.to_flat_index().isna(), strict=True)
    names = [
        name if isinstance(name, str) else "" if is_missing else text_of(name)
        for name, is_missing in labels
    ]
    sample = frame.iloc[:SAMPLE_ROWS].to_numpy().tolist()
    layout = Layout(len(names), None)
    if not is_unnamed:
        layout = layout_under(names, [Row(0, cells).texts() for cells in sample])
    return _from_blocks(layout, len(frame), lambda rows: frame.iloc[rows].to_numpy())


def _from_blocks(layout: Layout, n_rows: int, block_of: Callable[[slice], NDArray]) -> Grid:
    grid = Grid(layout, has_margins=False)
    step = max(1, 8 * BLOCK_CELLS // layout.width)
    for start in range(0, n_rows, step):
        block = block_of(slice(start, start + step))
        numbers = range(start + 1, start + 1 + len(block))
        cells = block[:, grid.columns] if layout.labels else block
        is_numeric = cells.dtype.kind in "biuf" and type(cells) is np.ndarray  # so not masked
        if is_numeric and ((is_on := cells == 1) | (cells == 0)).all():
            grid.add_codes(is_on.view(np.uint8), numbers)
        else:
            grid.add_rows(map(Row, numbers, block.tolist()))
    return grid
