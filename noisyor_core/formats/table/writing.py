"""Write draws as CSV that a spreadsheet shows as it is, and that reads back exactly."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import numpy as np

from noisyor_core.formats.table.cells import IS_ON
from noisyor_core.model.network import checked_names
from noisyor_core.model.sampling import Bits

_BLOCK_CELLS = 1 << 18
# Leading apostrophes count too, so that the name '=x and the guarded name =x stay apart.
_FORMULA = re.compile(r"'*[=+\-@]")
_PLAIN_NAME = re.compile(r"[^\W\d]\w*( \w+)*")


def write_table(draws: Bits, outputs: Sequence[str], file: IO[bytes]) -> None:
    """Write a header, then a line of 0 and 1 for each draw, to a binary file."""
    width = draws.shape[1]
    file.write(header_line(checked_names(outputs, width, "output")).encode())
    # Each cell and the mark after it make one 16-bit number, so a line is a single addition.
    all_off = np.frombuffer(b"0," * (width - 1) + b"0\n", dtype="<u2")
    for block in _blocks(draws):
        file.write(np.add(all_off, block, order="C").astype("<u2", copy=False).tobytes())


def write_json(draws: Bits, outputs: Sequence[str], file: IO[bytes]) -> None:
    """Write {"outputs": […], "draws": [[0, 1, …], …]}, a block of rows at a time."""
    file.write(f'{{"outputs": {json.dumps(outputs, ensure_ascii=False)}, "draws": ['.encode())
    all_off = np.frombuffer(f", {[0] * draws.shape[1]}".encode(), dtype=np.uint8)
    for number, block in enumerate(_blocks(draws)):
        rows = np.tile(all_off, (len(block), 1))
        rows[:, 3::3] += block
        file.write(rows.tobytes()[0 if number else 2 :])
    file.write(b"]}\n")


def _blocks(draws: Bits) -> Iterator[Bits]:
    step = max(1, _BLOCK_CELLS // draws.shape[1])
    return (draws[start : start + step] for start in range(0, len(draws), step))


def dump_table(draws: Bits, outputs: Sequence[str]) -> bytes:
    """The table as a CSV file for a spreadsheet.

    >>> print(dump_table(np.array([[True, False, True]]), ["Fever", "=1+1", "0"]).decode(), end="")
    Fever,"'=1+1","0"
    1,0,1
    """
    file = io.BytesIO()
    if not all(map(str.isascii, outputs)):
        file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    write_table(draws, outputs, file)
    return file.getvalue()


def header_line(outputs: Iterable[str]) -> str:
    """The names, in quotes wherever one could pass for a value or for several cells."""
    return ",".join(map(_header_cell, outputs)) + "\n"


def spreadsheet_text(name: str) -> str:
    """The name, after an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{name}" if _FORMULA.match(name) else name


def original_name(cell: str) -> str:
    """Undo `spreadsheet_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _header_cell(name: str) -> str:
    if _PLAIN_NAME.fullmatch(name) and name.lower() not in IS_ON:
        return name
    return '"' + spreadsheet_text(name).replace('"', '""') + '"'
