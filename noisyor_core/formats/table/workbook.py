"""Tables in xlsx workbooks."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from typing import IO

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import listed, quoted
from noisyor_core.formats.table.grid import Grid
from noisyor_core.formats.table.layout import SAMPLE_ROWS, Row, find_layout
from noisyor_core.limits import refuse_above

# A sheet is held whole, at about 80 bytes a cell.
MAX_SHEET_CELLS = 10_000_000
MAX_UNZIPPED_BYTES = 400 * 2**20

_BLOCK_BYTES = 1 << 22
_REMEDY = "Save the table as CSV, which may be far larger."


def read_workbook(file: IO[bytes]) -> Grid:
    """The cells of the workbook's largest visible sheet."""
    try:
        _check_size(file)
        file.seek(0)
        sheet, others = _largest_sheet(CalamineWorkbook.from_filelike(file))
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # damage shows as a dozen errors, and a Rust panic is no Exception
        raise InputError("The file is not a readable xlsx workbook. Save it again.") from None
    if sheet.start is None:
        raise InputError("The workbook is empty.")
    note = f"Read from the sheet {quoted(sheet.name)}"
    note += f", the largest. Not read: {listed(others)}." if others else "."
    rows = dropwhile(Row.is_empty, _rows(sheet))
    sample = list(islice(rows, SAMPLE_ROWS))
    grid = Grid(find_layout(sample), [note])
    grid.add_rows(chain(sample, rows))
    return grid


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    # An error such as #DIV/0! must not pass for a blank cell.
    rows: Iterator[list] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows, start=1):
        yield Row(number, [cell.value if type(cell) is CellError else cell for cell in cells])


def _largest_sheet(book: CalamineWorkbook) -> tuple[CalamineSheet, list[str]]:
    names = [
        each.name
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sheet = max(sheets, key=lambda each: each.height * each.width)
    return sheet, [name for name in names if name != sheet.name]


def _check_size(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file) as archive:
        archive.getinfo("xl/workbook.xml")  # other kinds of workbook would pass unmeasured
        unzipped = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_UNZIPPED_BYTES, unzipped, "bytes once unzipped", _REMEDY)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as part:
                    remedy = f"Delete any stray cell far from the table. {_REMEDY}"
                    refuse_above(MAX_SHEET_CELLS, _area(part), "cells in a sheet", remedy)


def _area(part: IO[bytes]) -> int:
    """The cells from A1 to the furthest filled one: a tiny file can span billions."""
    width = height = 0
    block = b""
    while more := part.read(_BLOCK_BYTES):
        block = block[-200:] + more
        filled = re.findall(rb'c r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>', block)
        width = max([width, *map(_column_number, {letters for letters, _ in filled})])
        height = max([height, *map(int, {digits for _, digits in filled})])
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
