"""Tables in xlsx workbooks."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import fromstring

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import listed, quoted
from noisyor_core.formats.table.header import Row
from noisyor_core.formats.table.rows import from_rows
from noisyor_core.formats.table.sheet import Sheet
from noisyor_core.limits import refuse_above

# A sheet is held whole, at about 80 bytes a cell.
MAX_SHEET_CELLS = 10_000_000
MAX_UNZIPPED_BYTES = 400 * 2**20

_EXCEL_ROWS = 1 << 20
_BLOCK_BYTES = 1 << 22
_REMEDY = "Save the table as CSV, which may be far larger."


def read_workbook(file: IO[bytes], layout: str | None) -> Sheet:
    """The cells of the workbook's largest visible sheet."""
    try:
        with zipfile.ZipFile(file) as archive:
            _check_size(archive)
            file.seek(0)
            tab, others = _largest_sheet(CalamineWorkbook.from_filelike(file))
            n_rows = _rows_in_use(archive, tab.name)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # damage shows as a dozen errors, and a Rust panic is no Exception
        raise InputError("The file is not a readable xlsx workbook. Save it again.") from None
    if tab.start is None:
        raise InputError("The workbook is empty.")
    sheet = from_rows(_rows(tab, tab.start[1], n_rows), layout)
    note = f"Read from the sheet {quoted(tab.name)}"
    sheet.notes.insert(0, note + (f", the largest. Not read: {listed(others)}." if others else "."))
    sheet.is_cropped = True
    return sheet


def _rows(tab: CalamineSheet, margin: int, n_rows: int) -> Iterator[Row]:
    number = 0
    # An error such as #DIV/0! must not pass for a blank cell.
    rows: Iterator[list] = tab.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows, start=1):
        cells = [cell.value if type(cell) is CellError else cell for cell in cells]
        yield number, [""] * margin + cells
    empty = [""] * (margin + tab.width)
    if n_rows < _EXCEL_ROWS and n_rows * len(empty) <= MAX_SHEET_CELLS:  # not whole columns styled
        yield from ((later, empty) for later in range(number + 1, n_rows + 1))


def _rows_in_use(archive: zipfile.ZipFile, name: str) -> int:
    """As Excel would save them to CSV: with the empty rows at the end, which calamine omits."""
    tabs = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    tab = next(tab for tab in tabs if tab.get("name") == name)
    [link_id] = (value for key, value in tab.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    path = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    with archive.open("xl/" + path.removeprefix("/xl/")) as part:
        extent = re.search(rb'dimension ref="[A-Z0-9]+:[A-Z]+([0-9]{1,9})"', part.read(4096))
    return int(extent[1]) if extent else 0


def _largest_sheet(book: CalamineWorkbook) -> tuple[CalamineSheet, list[str]]:
    names = [
        each.name
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sheet = max(sheets, key=lambda each: each.height * each.width)
    return sheet, [name for name in names if name != sheet.name]


def _check_size(archive: zipfile.ZipFile) -> None:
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
