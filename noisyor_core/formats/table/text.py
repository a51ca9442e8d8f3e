"""Tables in text: CSV, TSV and space-separated."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from noisyor_core.errors import InputError
from noisyor_core.formats.table.arrays import block_of
from noisyor_core.formats.table.cells import IS_ON, word_of
from noisyor_core.formats.table.header import Header, Row, find_header, head_of
from noisyor_core.formats.table.layouts import are_baskets, from_baskets
from noisyor_core.formats.table.regular_lines import regular_block
from noisyor_core.formats.table.sheet import BLOCK_CELLS, Sheet, stacked
from noisyor_core.formats.table.writing import header_line, original_name
from noisyor_core.limits import MAX_CELLS, refuse_above

_LINE_BYTES = 1 << 21  # holds the longest header that the limits allow
MAX_TEXT_BYTES = 2 * MAX_CELLS + _LINE_BYTES  # the largest table, as `write_table` writes it

_BLOCK_LETTERS = 2 * BLOCK_CELLS
_EXCEL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
# Commas may be decimal marks and spaces may be padding, so they yield to the others.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_QUOTED = r'"(?<![^{0}\n]")[^"{0}\n]*"(?![^{0}\n])'  # a whole cell, with no separator inside
_NOT_TEXT = "The file is neither text nor an xlsx workbook. Save it as CSV or xlsx."


def read_text(file: IO[bytes], layout: str | None) -> Sheet:
    """The cells of a text file, read a block at a time."""
    encoding = _encoding(file.read(_LINE_BYTES))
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
    top = list(islice(_lines(text), 20))
    if re.match(r'\s*\{\s*"', "".join(top[:2])):
        raise InputError("This file is JSON, as a network is. A table of draws is CSV or xlsx.")
    if layout != "baskets" and (names := _our_header(top)):
        separator, head = ",", []
        header = Header(names, len(names), 2, ["Row 1 is taken for the header."])
    else:
        top += islice(_lines(text), 80)
        separator = _separator(top)
        rows = _rows(chain(top, _lines(text)), separator, 1)
        if are_baskets(head := head_of(rows), layout):
            return from_baskets(chain(head, rows)), separator
        header = find_header(head)
    text.seek(0)
    list(islice(_rows(_lines(text), separator, 1), header.first_row - 1))
    body = [row.cells for row in head if row.number >= header.first_row]
    return header.over(stacked(_blocks(text, separator, header, body), header.width)), separator


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(_LINE_BYTES + 1):
        remedy = "Put each draw on a line of its own."
        refuse_above(_LINE_BYTES, len(line), "or more characters in one row", remedy)
        yield line


def _our_header(top: list[str]) -> list[str]:
    """The names, if the file starts exactly as `write_table` would start it."""
    cells = re.findall(r'"((?:[^"]|"")*+)"|([^,"\n]+)', top[0] if top else "")
    names = [original_name(inside.replace('""', '"')) or bare for inside, bare in cells]
    if not names or len(set(filter(None, names))) < len(names) or header_line(names) != top[0]:
        return []
    all_off = ",".join("0" * len(names)) + "\n"
    return names if all(line.replace("1", "0") == all_off for line in top[1:]) else []


def _separator(top: list[str]) -> str:
    """The first mark that a third of the lines hold: titles have stray ones, and baskets none."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" \n") for line in top if line.strip(" \n")]
    lower = bare[len(bare) // 2 :]
    times = Counter(mark for line in lower for mark in _SEPARATORS if mark in line)
    return next((mark for mark in _SEPARATORS if 3 * times[mark] > len(lower)), ",")


def _rows(lines: Iterable[str], separator: str, first: int) -> Iterator[Row]:
    """Rows of any length, which pandas would pad: for the head, baskets and faults."""
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = first - 1
    try:
        for number, cells in enumerate(reader, start=first):
            yield Row(number, cells)
    except csv.Error as error:
        raise InputError(f"Row {number + 1} cannot be read ({error}). Check its quotes.") from None


def _blocks(
    text: IO[str], separator: str, header: Header, head: Sequence[Sequence[str]]
) -> Iterator[Sheet]:
    first, size = header.first_row, 0
    while block := text.read(_BLOCK_LETTERS) + next(_lines(text), ""):
        if block.count('"') % 2:  # a quoted cell runs on over the block's end
            block += _through_next_quote(text)
        check_bytes(size := size + len(block))
        if "\0" in block:
            raise InputError(_NOT_TEXT)
        block = block.removesuffix("\n") + "\n"
        if sheet := regular_block(block, separator, header.width, first):
            yield sheet
            first += len(sheet.bits)
        else:
            kept, numbers, first = _whole_rows(block, separator, header, first)
            if numbers:
                yield block_of(_tokenised(kept, separator, header.width, head), numbers)


def _through_next_quote(text: IO[str]) -> str:
    lines = []
    for line in islice(_lines(text), 1000):
        lines.append(line)
        if line.count('"') % 2:
            break
    return "".join(lines)


def _whole_rows(
    block: str, separator: str, header: Header, first: int
) -> tuple[str, Sequence[int], int]:
    """The block with each row at full length and no blank line, their numbers, and the next."""
    refuse_above(1 << 19, block.count("\n\n\n"), "or more runs of empty lines", "Delete them.")
    if header.width == 1:
        block = block.rstrip("\n") + "\n" if len(block) < _BLOCK_LETTERS else block
    lines = block.split("\n")[:-1]
    is_even = {line.count(separator) for line in lines} == {header.width - 1}
    are_quotes_simple = '"' not in block or '"' not in re.sub(_QUOTED.format(separator), "", block)
    if is_even and are_quotes_simple and (separator != " " or not re.search("(?m)^ | $|  ", block)):
        return block, range(first, first + len(lines)), first + len(lines)
    rows = list(_rows(io.StringIO(block), separator, first))
    kept = [row for row in rows if header.admits(row)]
    tidy = io.StringIO()
    writer = csv.writer(tidy, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows(row.cells[: header.width] or [""] for row in kept)
    return tidy.getvalue(), [row.number for row in kept], first + len(rows)


def _tokenised(block: str, separator: str, width: int, head: Sequence[Sequence[str]]) -> object:
    import pandas as pd

    # Numbers parse fastest, but any other column must keep its text: 1.000 may be a thousand.
    columns = zip(*(row for row in head if len(row) >= width), strict=False)
    as_text = {
        j: object
        for j, column in zip(range(width), columns, strict=False)
        if not all(word_of(text) in IS_ON for text in set(column))
    }
    return pd.read_csv(
        io.BytesIO(block.encode()),
        sep=separator,
        names=range(width),
        dtype=as_text or None,
        true_values=["yes", "Yes", "YES"],
        false_values=["no", "No", "NO"],
        na_filter=False,
        skip_blank_lines=False,
        low_memory=False,
    )
