"""Tables in text: CSV, TSV and space-separated."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from noisyor_core.errors import InputError
from noisyor_core.formats.table.header import Header, Row, find_header, head_of
from noisyor_core.formats.table.layouts import are_baskets, from_baskets
from noisyor_core.formats.table.regular_lines import regular_block
from noisyor_core.formats.table.rows import Body
from noisyor_core.formats.table.sheet import BLOCK_CELLS, Sheet
from noisyor_core.formats.table.writing import header_line, original_name
from noisyor_core.limits import MAX_CELLS, refuse_above

_LINE_LETTERS = 1 << 21  # holds the longest header that the limits allow
MAX_TEXT_BYTES = 2 * MAX_CELLS + _LINE_LETTERS  # the largest table, as `write_table` writes it

_BLOCK_LETTERS = 2 * BLOCK_CELLS
_EXCEL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
# Commas may be decimal marks and spaces may be padding, so they yield to the others.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_NOT_TEXT = "The file is neither text nor an xlsx workbook. Save it as CSV or xlsx."


def read_text(file: IO[bytes], layout: str | None) -> Sheet:
    """The cells of a text file, read a block at a time."""
    encoding = _encoding(file.read(_LINE_LETTERS))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        sheet, separator = _sheet(text, layout)
    finally:
        text.detach()  # the file may be the caller's
    note = f"Read as text separated by {_SEPARATORS[separator]}"
    if not encoding.lower().startswith("utf"):
        note += f", in the {encoding} encoding. If a name looks wrong, save the file as UTF-8"
    sheet.notes.insert(0, f"{note}.")
    return sheet


def check_bytes(count: int) -> None:
    refuse_above(MAX_TEXT_BYTES, count, "or more bytes", "Keep fewer rows or columns.")


def _encoding(start: bytes) -> str:
    if start.isascii() and b"\0" not in start:  # loading chardet takes longer than most tables
        return "utf-8"
    import chardet

    found = chardet.detect(start, max_bytes=len(start), include_encodings=_EXCEL_ENCODINGS)
    if found["encoding"] is None:
        raise InputError(_NOT_TEXT)
    return found["encoding"]


def _sheet(text: IO[str], layout: str | None) -> tuple[Sheet, str]:
    blocks = _blocks(text)
    start = next(blocks, "\n")
    if re.match(r'\s*\{\s*"', start):
        raise InputError("This file is JSON, as a network is. A table of draws is CSV or xlsx.")
    top = start.split("\n", 100)[:-1]
    if layout != "baskets" and (names := _our_header(top)):
        separator, header = ",", Header(names, len(names), 2, ["Row 1 is taken for the header."])
    else:
        separator = _separator(top)
        rows = _rows(_lines(chain([start], blocks)), separator, 1)
        if are_baskets(head := head_of(rows), layout):
            return from_baskets(head, rows), separator
        header = find_header(head)
    text.seek(0)
    list(islice(_rows(iter(text.readline, ""), separator, 1), header.first_row - 1))
    body, blocks = Body(header), _blocks(text)
    for block in blocks:
        if sheet := regular_block(block, separator, header.width):
            body.add(sheet)
        else:  # from here on, a quoted cell may run over a block's end
            body.read(_rows(_lines(chain([block], blocks)), separator, body.next_row))
    return body.sheet(), separator


def _blocks(text: IO[str]) -> Iterator[str]:
    """Whole lines, some millions of letters at a time."""
    size = 0
    while block := text.read(_BLOCK_LETTERS):
        rest = text.readline(_LINE_LETTERS + 1)
        remedy = "Put each draw on a line of its own."
        refuse_above(_LINE_LETTERS, len(rest), "or more characters in one row", remedy)
        block += rest
        check_bytes(size := size + len(block))
        if "\0" in block:
            raise InputError(_NOT_TEXT)
        is_last = len(block) < _BLOCK_LETTERS or not block.endswith("\n")
        yield block.rstrip("\n") + "\n" if is_last else block


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks))


def _our_header(top: list[str]) -> list[str]:
    """The names, if the file starts exactly as `write_table` would start it."""
    cells = re.findall(r'"((?:[^"]|"")*+)"|([^,"]+)', top[0])
    all_off = ",".join("0" * len(cells))
    if not cells or any(line.replace("1", "0") != all_off for line in top[1:20]):
        return []
    names = [original_name(inside.replace('""', '"')) or bare for inside, bare in cells]
    are_distinct = len(set(filter(None, names))) == len(names)
    return names if are_distinct and header_line(names) == top[0] + "\n" else []


def _separator(top: list[str]) -> str:
    """The first mark that a third of the lines hold: titles have stray ones, and baskets none."""
    filled = [bare for line in top if (bare := line.strip(" "))]
    lower = re.sub(r'"[^"\n]*"', "x", "\n".join(filled[len(filled) // 2 :])).split("\n")
    marks = (mark for mark in _SEPARATORS if 3 * sum(mark in line for line in lower) > len(lower))
    return next(marks, ",")


def _rows(lines: Iterable[str], separator: str, first: int) -> Iterator[Row]:
    """Unlike pandas, `csv` pads no short row, so that a lost cell cannot pass for a blank."""
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row: Row = (first - 1, [])
    try:
        for row in enumerate(reader, start=first):
            yield row
    except csv.Error as error:
        raise InputError(f"Row {row[0] + 1} cannot be read ({error}). Check its quotes.") from None
