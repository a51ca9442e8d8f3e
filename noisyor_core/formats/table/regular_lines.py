"""Lines that differ only in their 0s and 1s, which NumPy reads many times faster than pandas."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from noisyor_core.formats.table.sheet import Column, Sheet
from noisyor_core.model.sampling import Bits

_WORDS = [("False", "True"), ("FALSE", "TRUE"), ("false", "true"), ("no", "yes"), ("No", "Yes")]
_CELL = re.compile(r'("?)[01](\.0+)?(e\+00)?\1')


def regular_block(text: str, separator: str, width: int, first_row: int) -> Sheet | None:
    """The cells, if all are spelt like the first line's last, apart from a leading id."""
    cells = text[: text.index("\n")].split(separator)
    for pair in _WORDS:
        if cells[-1] in pair and (cells[0] in pair or cells[0].isdigit()):  # no name is harmed
            text, cells[-1] = text.replace(pair[0], "0").replace(pair[1], "1"), "0"
    if len(cells) != width or not _CELL.fullmatch(cells[-1]) or not text.isascii():
        return None
    off = cells[-1].replace("1", "0")
    letters = np.frombuffer(text.encode(), dtype=np.uint8)
    length = (len(off) + 1) * width
    written = {}
    bits = None if len(text) % length else _bits(letters.reshape(-1, length), off, separator)
    if bits is None and width > 1:
        ends = np.flatnonzero(letters == ord("\n")) + 1
        starts, tails = np.append(0, ends[:-1]), ends - length + len(off)
        if (tails <= starts).any() or text.count(separator) != len(ends) * (width - 1):
            return None
        ids = [text[slice(*span)] for span in zip(starts.tolist(), tails.tolist(), strict=True)]
        if '"' in "".join(ids):
            return None
        lines = sliding_window_view(np.append(letters[: len(off)], letters), length)[tails]
        lines[:, : len(off)] = list(off.encode())
        bits = _bits(lines, off, separator)
        written[0] = Column(np.arange(len(ids)), [*map(str.strip, ids)])
    return None if bits is None else Sheet(bits, written, [range(first_row, first_row + len(bits))])


def _bits(lines: np.ndarray, off: str, separator: str) -> Bits | None:
    digits = slice(off.index("0"), None, len(off) + 1)
    all_off = separator.join([off] * (lines.shape[1] // (len(off) + 1))) + "\n"
    changes = lines ^ np.frombuffer(all_off.encode(), dtype=np.uint8)
    bits = changes[:, digits] == 1
    return bits if np.count_nonzero(changes) == np.count_nonzero(bits) else None
