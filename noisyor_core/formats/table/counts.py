"""A column of counts, as R's `table` and survey tools write one."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.formats.table.body import Body
from noisyor_core.formats.table.cells import IS_ON, is_whole, listed, quoted
from noisyor_core.formats.table.grid import EMPTY_ROW
from noisyor_core.formats.table.layout import is_count_name
from noisyor_core.limits import check_cells

_GROUPED = re.compile(r"[0-9]+[.,][0-9]{3}")  # 1.000 is one in London and a thousand in Berlin


def take_counts(body: Body) -> NDArray[np.int64] | None:
    """Remove the column of counts, if there is one, and give how many draws each row is."""
    named = [j for j, name in enumerate(body.names) if is_count_name(name)]
    found = [j for j in named if len(body.names) > 1 and _holds_counts(body, j, named)]
    for j in sorted(set(named) - set(found)):
        name = quoted(body.names[j])
        body.notes.append(f"Column {name} is taken for an output, as its values are like one's.")
    if len(found) > 1:
        names = listed([body.names[j] for j in found])
        raise InputError(f"The columns {names} each look like counts. Keep one.")
    if not found:
        return None
    [column] = found
    counts = _counts(body, column)
    check_cells(int(counts.sum(dtype=object)) * (len(body.names) - 1), "cells once counted out")
    name = quoted(body.names[column])
    body.notes.append(f"Column {name} is taken for counts: each row stands for that many draws.")
    body.drop_columns([column])
    return counts.astype(np.int64)


def _holds_counts(body: Body, column: int, named: list[int]) -> bool:
    outputs = (values for j, values in enumerate(body.values) if j not in named)
    return bool(body.values[column].difference(IS_ON, *outputs)) or _is_r_table(body, column)


def _is_r_table(body: Body, column: int) -> bool:
    """R lists every pattern once, then "Freq". From a handful of draws, no count passes 1."""
    if body.grid.is_ours or body.names[column:] != ["Freq"]:
        return False
    rows = body.codes[body.codes[:, 0] != EMPTY_ROW, :column]
    n_patterns = math.prod(map(len, body.values[:column]))
    return n_patterns == len(rows) == len(np.unique(rows, axis=0))


def _counts(body: Body, column: int) -> NDArray[np.object_]:
    numbers = [
        int(word) if is_whole(word) and not _GROUPED.fullmatch(text) else -1
        for text, word in zip(body.texts, body.words, strict=True)
    ]
    numbers[EMPTY_ROW] = 0
    counts = np.array(numbers, dtype=object)[body.codes[:, column]]
    if (faults := counts < 0).any():
        raise InputError(
            f"{body.place(int(faults.argmax()), column)}, but a count must be a whole number "
            "in plain digits, such as 1200."
        )
    return counts
