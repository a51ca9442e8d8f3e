"""A column of counts, as R's `table` and survey tools write one."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import IS_ON
from noisyor_core.formats.table.choices import ChoiceNeededError
from noisyor_core.formats.table.sheet import Column, Sheet

Counts = NDArray[np.int64]

_NAME = re.compile(r"freq(uency)?|counts?|n", re.IGNORECASE)
_WHOLE = re.compile(r"[0-9]{1,12}")
_GROUPED = re.compile(r"[0-9]+[.,][0-9]{3}")  # 1.000 is one in London and a thousand in Berlin
_MOST_STRATA = 20


def find_counts(sheet: Sheet, columns: Sequence[int]) -> tuple[int | None, list[int]]:
    """The column that plainly holds counts, and those that are only named so.

    The user is asked about one that may or may not.
    """
    named = [j for j in columns if sheet.width > 1 and _NAME.fullmatch(sheet.name(j))]
    if not named:
        return None, []
    others = [sheet.column(j) for j in range(sheet.width) if j not in named]
    others = [each for each in others if not each.is_varied and len(each.tally) <= _MOST_STRATA]
    values = set(IS_ON).union(*(each.tally for each in others if len(each.tally) <= 2))
    suspects = [j for j in named if not sheet.column(j).tally.keys() <= values]
    if not suspects:  # R lists every pattern once, and from a handful of draws no count passes 1
        is_rs = sheet.name(sheet.width - 1) == "Freq" and len(others) > 1
        is_full = is_rs and _n_possible(others) == len(sheet.bits) == len(_firsts(others))
        return sheet.width - 1 if is_full else None, []
    numbers = {j: _numbers(sheet.column(j)) for j in suspects}
    derived = [j for j in suspects if _is_serial_or_sum(numbers[j], others)]
    suspects = [j for j in suspects if j not in derived]
    if len(suspects) == 1 and _is_tallied(sheet.name(suspects[0]), numbers[suspects[0]], others):
        return suspects[0], derived
    if suspects:
        names = [sheet.handle(j) for j in suspects]
        called = " or ".join(map(sheet.called, suspects))
        question = f"Does column {called} say how many draws each row stands for?"
        raise ChoiceNeededError(question, "counts", names, names)
    return None, derived


def counts_in(sheet: Sheet, j: int, rows: NDArray[np.bool_]) -> Counts:
    """How many draws each of these rows stands for, and 0 for the others."""
    counts = _numbers(sheet.column(j))
    if (faults := (counts < 0) & rows).any():
        raise InputError(
            f"{sheet.place(j, faults)}, but a count must be a whole number in plain digits, "
            "such as 1200."
        )
    return counts * rows


def _numbers(column: Column) -> Counts:
    """Each row's whole number, or -1."""
    numbers = [
        int(word) if _WHOLE.fullmatch(word) and not _GROUPED.fullmatch(text) else -1
        for text, word in zip(column.texts, column.words, strict=True)
    ]
    return np.array(numbers, dtype=np.int64)[column.codes]


def _is_serial_or_sum(numbers: Counts, others: Sequence[Column]) -> bool:
    """In a handful of rows, real counts can look like either by chance."""
    is_given = numbers >= 0
    if np.count_nonzero(is_given) < 5:
        return False
    on = [word for word, is_on in IS_ON.items() if is_on] + ["x"]
    sums = sum(each.holds(on).astype(np.int32) for each in others if len(each.tally) <= 2)
    is_serial = (np.diff(np.sort(numbers[is_given])) == 1).all()
    return bool(is_serial or (numbers == sums)[is_given].all())


def _is_tallied(name: str, numbers: Counts, others: Sequence[Column]) -> bool:
    """Whether each pattern is listed once, and by design: in a wide table that happens anyway."""
    is_given = numbers >= 0
    firsts, rows = _firsts(others, is_given), np.count_nonzero(is_given)
    is_sorted = (np.diff(firsts) > 0).all() or (np.diff(numbers[is_given]) <= 0).all()
    is_dense = 4 * rows >= _n_possible(others)
    return len(firsts) == rows and bool(is_sorted or is_dense or name.lower().startswith("freq"))


def _firsts(columns: Sequence[Column], rows: NDArray[np.bool_] | slice = slice(None)) -> Counts:
    """For each pattern, in sorted order, the first row that has it."""
    ranks = [np.unique(each.words, return_inverse=True)[1][each.codes[rows]] for each in columns]
    patterns = np.array(ranks, dtype=np.uint8).T
    return np.unique(patterns, axis=0, return_index=True)[1] if patterns.size else np.arange(0)


def _n_possible(columns: Sequence[Column]) -> int:
    return math.prod(max(1, len(each.tally)) for each in columns)
