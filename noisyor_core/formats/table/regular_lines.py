"""Lines that hold just two values, which NumPy reads many times faster than a CSV parser."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from noisyor_core.formats.table.grid import Codes, Grid

_WORD = re.compile(r"[\w.]+")  # no quote, separator or space, so it reads the same anywhere


def regular_codes(block: str, separator: str, grid: Grid) -> Codes | None:
    """The codes, if these lines are all 0s and 1s, or all the two words that the grid has met."""
    if list(grid.layout.labels) not in ([], [0]):
        return None
    shape = len(grid.columns), len(grid.layout.labels)
    words = [cell for cell in grid.vocabulary if cell not in ("0", "1")]
    has_two_words = len(words) == 2 and all(map(_WORD.fullmatch, words))
    if has_two_words and "\0" not in block and "\1" not in block:
        marked = block.replace(words[0], "\0").replace(words[1], "\1")
        if (bits := plain_bits(marked, separator, *shape, zero="\0")) is not None:
            return bits + np.uint8(grid.vocabulary[words[0]])  # the second word has the next code
    return plain_bits(block, separator, *shape)


def plain_bits(
    block: str, separator: str, n_outputs: int, n_labels: int, zero: str = "0"
) -> Codes | None:
    """The bits, if each line is just single 0s and 1s, after a row name if `n_labels` is 1."""
    letters = np.frombuffer(block.removesuffix("\n").encode() + b"\n", dtype=np.uint8)
    length = 2 * n_outputs
    if n_labels:
        starts = np.flatnonzero(letters == ord("\n")) + 1 - length
        n_separators = np.count_nonzero(letters == ord(separator))
        if n_separators != len(starts) * n_outputs or starts[0] < 1:
            return None
        if (letters[starts - 1] != ord(separator)).any():
            return None
        lines = sliding_window_view(letters, length)[starts]
    elif len(letters) % length == 0:
        lines = letters.reshape(-1, length)
    else:
        return None
    all_off = np.frombuffer((separator.join(zero * n_outputs) + "\n").encode(), dtype="<u2")
    bits = lines.view("<u2") ^ all_off
    return bits.astype(np.uint8) if bits.max() <= 1 else None
