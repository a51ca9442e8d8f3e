"""Tables in text: CSV, TSV and space-separated."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from noisyor_core.errors import InputError
from noisyor_core.formats.table.grid import Grid
from noisyor_core.formats.table.layout import SAMPLE_ROWS, Layout, Row, find_layout
from noisyor_core.formats.table.regular_lines import plain_bits, regular_codes
from noisyor_core.formats.table.writing import header_line, original_name
from noisyor_core.limits import MAX_CELLS, refuse_above

_HEAD_BYTES = 1 << 21  # holds the longest header that the limits allow
MAX_TEXT_BYTES = 2 * MAX_CELLS + _HEAD_BYTES  # the largest table, as `write_table` writes it

_BLOCK_LETTERS = 1 << 19
_EXCEL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
# Commas may be decimal marks and spaces may be padding, so they yield to the others.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def read_text(file: IO[bytes]) -> Grid:
    """The cells of a text file, read a block at a time."""
    refuse_above(
        MAX_TEXT_BYTES, file.seek(0, io.SEEK_END), "or more bytes", "Keep fewer rows or columns."
    )
    encoding = _encoding(file)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    head = _head(text)
    if re.match(r'\s*\{\s*"', "".join(head[:2])):
        raise InputError("This file is JSON, as a network is. A table of draws is CSV or xlsx.")
    if names := _our_header(head):
        separator = ","
        notes = ["Read as text separated by commas.", "Row 1 is taken for the header."]
        grid = Grid(Layout(len(names), names, first_row=2), notes, is_ours=True)
    else:
        separator = _separator(head)
        grid = Grid(find_layout(_sample(head, text, separator)), [_note(separator, encoding, head)])
    text.seek(0)
    _add_lines(grid, text, separator)
    return grid


def _encoding(file: IO[bytes]) -> str:
    import chardet

    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    found = chardet.detect(head, max_bytes=_HEAD_BYTES, include_encodings=_EXCEL_ENCODINGS)
    if found["encoding"] is None:
        raise InputError("The file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    return found["encoding"]


def _head(text: IO[str]) -> list[str]:
    """The first lines, down to the last of `SAMPLE_ROWS` that hold something."""
    lines: list[str] = []
    filled = 0
    while filled < SAMPLE_ROWS and (line := _line(text)):
        refuse_above(1 << 20, len(lines) - filled, "empty rows at the top", "Delete them.")
        lines.append(line)
        filled += bool(line.strip(' \t\n,;|"'))
    return lines


def _line(text: IO[str]) -> str:
    line = text.readline(_HEAD_BYTES + 1)
    remedy = "Put each draw on a line of its own."
    refuse_above(_HEAD_BYTES, len(line), "or more characters in one row", remedy)
    return line


def _lines(text: IO[str]) -> Iterator[str]:
    return iter(lambda: _line(text), "")


def _our_header(head: list[str]) -> list[str]:
    """The names, if the file starts exactly as `write_table` would start it."""
    cells = re.findall(r'"((?:[^"]|"")*+)"|([^,"\n]+)', head[0] if head else "")
    names = [original_name(inside.replace('""', '"')) or bare for inside, bare in cells]
    if not names or len(set(filter(None, names))) < len(names) or header_line(names) != head[0]:
        return []
    body = "".join(head[1:])
    return names if not body or plain_bits(body, ",", len(names), 0) is not None else []


def _separator(head: list[str]) -> str:
    """Sniff the commonest kind of line, since titles and names hold stray marks."""
    bare = (re.sub(r'"[^"]*"', "x", line).strip(" \n") for line in reversed(head) if line.strip())
    kinds = Counter("".join(mark for mark in _SEPARATORS if mark in line) for line in bare)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    commonest = max(kinds, key=kinds.__getitem__, default="")
    return sniffer.sniff(commonest, "".join(_SEPARATORS)).delimiter if commonest else ","


def _sample(head: list[str], rest: IO[str], separator: str) -> list[Row]:
    # A quoted cell may run on past the head.
    return list(islice(_rows(chain(head, _lines(rest)), separator, 0), len(head)))


def _note(separator: str, encoding: str, head: list[str]) -> str:
    note = f"Read as text separated by {_SEPARATORS[separator]}"
    if encoding.lower().startswith("utf") or all(map(str.isascii, head)):
        return f"{note}."
    return f"{note}, in the {encoding} encoding. If a name looks wrong, save the file as UTF-8."


def _rows(lines: Iterable[str], separator: str, before: int) -> Iterator[Row]:
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = before
    try:
        for number, cells in enumerate(reader, start=before + 1):
            yield Row(number, cells)
    except csv.Error as error:
        raise InputError(f"Row {number + 1} cannot be read ({error}). Check its quotes.") from None


def _add_lines(grid: Grid, text: IO[str], separator: str) -> None:
    """Take each block of lines by NumPy if it is regular, and cell by cell if not."""
    layout = grid.layout
    done = sum(1 for _ in islice(_rows(text, separator, 0), layout.first_row - 1))
    while block := text.read(_BLOCK_LETTERS) + _line(text):
        if (codes := regular_codes(block, separator, grid)) is not None:
            grid.add_codes(codes, range(done + 1, done + 1 + len(codes)))
        else:
            # A quoted cell may span lines, so after a quote a block's end need not end a row.
            lines = chain(io.StringIO(block), _lines(text) if '"' in block else ())
            grid.add_rows(_rows(lines, separator, done))
        done += block.count("\n") if codes is None else len(codes)
