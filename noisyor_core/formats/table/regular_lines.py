"""Lines with one cell for each column and a few short values, read without a loop over cells.

This is several times faster than `csv`, which reads whatever is not so regular.
"""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from noisyor_core.formats.table.sheet import Column, Sheet, numbering
from noisyor_core.model.sampling import Bits

_BIT = re.compile(r'("?)[01](\.0+)?(e\+00)?\1')
_QUOTED = re.compile(r'^"([^"\n]*)"$', re.MULTILINE)
_RARE, _CACHED_CELLS = 255, 1 << 14


def regular_block(text: str, separator: str, width: int) -> Sheet | None:
    content, mark = text.encode(), separator.encode()
    if (bits := _bits(content, text[:99].partition(separator)[0], separator, width)) is not None:
        return Sheet(bits, {})
    cells = mark + content.replace(b"\n", mark)
    letters = np.frombuffer(cells, np.uint8)
    is_stop = letters == ord(mark)
    if '"' in text:
        is_stop &= ~np.logical_xor.accumulate(letters == ord('"'))
    stops = np.flatnonzero(is_stop)
    line_stops = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n")) + 1
    is_padded = separator == " " and (b"  " in cells or b"\t" in cells)
    if is_padded or not np.array_equal(stops[width::width], line_stops):
        return None
    codes, common = _common(cells, stops, mark)
    codes, written = codes.reshape(-1, width), {}
    if (texts := _texts(common)) is None:
        return None
    highest = codes.max(axis=0)
    for j in np.flatnonzero(highest > 1).tolist():
        column = codes[:, j].copy()
        more: list[str] | None = []
        if highest[j] == _RARE:
            rows, column = np.flatnonzero(column == _RARE), column.astype(np.intp)
            rare = _between(cells, stops[j::width][rows], stops[j + 1 :: width][rows])
            code_of = numbering(len(texts))
            column[rows] = np.fromiter(map(code_of.__getitem__, rare), np.intp, len(rare))
            more = _texts(list(code_of))
        if more is None:
            return None
        written[j] = Column(column, texts + more)
    return Sheet(codes == 1, written)


def _bits(content: bytes, first: str, separator: str, width: int) -> Bits | None:
    """The cells, if the lines differ only in their 0s and 1s."""
    off = first.replace("1", "0")
    all_off = np.frombuffer((separator.join([off] * width) + "\n").encode(), np.uint8)
    if not _BIT.fullmatch(off) or len(content) % len(all_off):
        return None
    changes = np.frombuffer(content, np.uint8).reshape(-1, len(all_off)) ^ all_off
    bits = changes[:, off.index("0") :: len(off) + 1] == 1
    return bits if np.count_nonzero(changes) == np.count_nonzero(bits) else None


def _common(cells: bytes, stops: NDArray, mark: bytes) -> tuple[NDArray[np.uint8], list[bytes]]:
    """Each cell's place in a list of the commonest, which starts with 0 and 1; or else _RARE."""
    sample = np.arange(100) * 104_729 % (len(stops) - 1)  # a prime scatters it over the columns
    seen = Counter(_between(cells, stops[sample], stops[sample + 1])).most_common(8)
    common = [*dict.fromkeys([b"0", b"1", *(cell for cell, n in seen if n > 1 and len(cell) < 8)])]
    # Up to eight bytes, a cell and its separator are one number. Longer ones are shifted to 0.
    ending_at = np.ndarray(len(cells), "<u8", bytes(7) + cells, strides=(1,))
    codes = np.full(len(stops) - 1, _RARE, np.uint8)
    for start in range(0, len(codes), _CACHED_CELLS):
        some, part = stops[start : start + _CACHED_CELLS + 1], codes[start : start + _CACHED_CELLS]
        keys = ending_at[some[1:]] >> (64 - 8 * (some[1:] - some[:-1])).view(np.uint64)
        for code, cell in enumerate(common):
            part -= (keys == int.from_bytes(cell + mark, "little")) * np.uint8(_RARE - code)
    return codes, common


def _between(cells: bytes, starts: NDArray, stops: NDArray) -> list[bytes]:
    return [cells[a:b] for a, b in zip((starts + 1).tolist(), stops.tolist(), strict=True)]


def _texts(cells: list[bytes]) -> list[str] | None:
    """None unless any quotes stand around a whole cell, with none inside."""
    lines = b"\n".join(cells).decode()
    if '"' in lines and '"' in (lines := _QUOTED.sub(r"\1", lines)):
        return None
    return [*map(str.strip, lines.split("\n"))]
