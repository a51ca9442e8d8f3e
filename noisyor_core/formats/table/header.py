"""Tell a table's title and header from its draws, by its first rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import (
    ID_NAME,
    IS_ON,
    SPELLINGS,
    is_number,
    listed,
    text_of,
    word_of,
)
from noisyor_core.formats.table.choices import MAY_BE_BASKETS
from noisyor_core.formats.table.sheet import check_width
from noisyor_core.formats.table.writing import original_name
from noisyor_core.limits import refuse_above
from noisyor_core.model.numbers import counted

_HEAD_ROWS, _FEWEST_ROWS = 100, 8
_FAMILY = {word: pair[0] for pair in SPELLINGS for word in pair}
_SURE_FAMILIES = {"0", "false", "no"}  # a single y, n, t or f is as likely a name


Row = tuple[int, Sequence[Any]]
"""Its number in the source, and its cells."""


class Header(NamedTuple):
    names: Sequence[str] | None
    width: int
    first_row: int
    notes: Sequence[str]


def head_of(rows: Iterator[Row]) -> list[Row]:
    """Take enough rows to judge by: few, once most of them are plainly draws."""
    head, filled, draws = [], 0, 0
    for number, cells in rows:
        head.append((number, cells))
        refuse_above(1 << 20, number - filled, "or more empty rows", "Delete them.")
        if cells.count("") < len(cells):
            words = [*filter(None, map(word_of, map(text_of, cells[:100])))]
            filled += 1
            draws += 2 * sum(map(IS_ON.__contains__, words)) > len(words)
        if filled >= _HEAD_ROWS or (draws >= _FEWEST_ROWS and 3 * draws > 2 * filled):
            break
    return head


def find_header(head: Sequence[Row]) -> Header:
    filled = [(number, texts) for number, cells in head if any(texts := [*map(text_of, cells)])]
    if not filled:
        raise InputError("The table is empty.")
    numbers, rows = zip(*filled, strict=True)
    check_width(_usual_width(rows))
    header, start = _header_and_start(rows)
    title = [" ".join(filter(None, row)) for row in rows[: start if header is None else header]]
    notes = [f"Taken for a title, and left out: {listed(title)}."] if title else []
    first_row = numbers[start - 1] + 1 if start else 1
    if header is None:
        notes.append("There is no header: the outputs are named Y1, Y2, … from the left.")
        return Header(None, _usual_width(rows[start:]), first_row, notes)
    notes.append(f"Row {numbers[header]} is taken for the header.")
    if start > header + 1:
        notes.append("The survey's questions and import ids under it are left out.")
    names = _aligned(numbers[header], rows[header], rows[start:])
    return Header(names, len(names), first_row, notes)


def _header_and_start(rows: Sequence[list[str]]) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first draw."""
    for i, row in enumerate(rows[1:_FEWEST_ROWS], start=1):
        if row[0].startswith('{"ImportId"'):  # Qualtrics writes names, questions and these
            return max(0, i - 2), i + 1
    words = [[word for word in map(word_of, row) if word] for row in rows]
    half = min((len(rows) + 1) // 2, max((i for i, row in enumerate(words) if row), default=0))
    values = _values(words[half:])
    n_values = [sum(map(values.__contains__, row)) for row in words]
    usual, width = max(1, *n_values[half:]), _usual_width(rows[half:])
    fullest = max(sum(map(bool, row)) for row in rows[half:])
    draws, wide = [], []
    for i, row in enumerate(rows):
        if 2 * n_values[i] < min(len(words[i]), usual) or _numbers_columns(row, rows[i + 1 :]):
            wide += [i] if 2 * sum(map(bool, row)) > fullest else []
            continue
        draws.append(i)
        if len(row) >= width:
            break
    if not wide:
        return None, draws[0] if draws else 0
    # A faulty first draw must not push the real header up into the title.
    clean = [i for i in wide if not n_values[i] and _could_be_names(words[i])]
    most = min(width, max(len(words[i]) for i in wide))
    best = [i for i in clean if len(words[i]) >= most] or wide
    header = best[-1] if values & IS_ON.keys() else best[0]  # without 0 and 1, draws pass for names
    return header, header + 1


def _values(rows: Sequence[list[str]]) -> set[str]:
    """The words that fill these rows: 0/1 and the like, and the commonest others that recur."""
    times = Counter(_FAMILY.get(word, word) for row in rows for word in row)
    families = {family for family, count in times.items() if count > 1 or family in _SURE_FAMILIES}
    spelt = {word for word, family in _FAMILY.items() if family in families}
    return spelt | (families & dict(times.most_common(3)).keys() if spelt else families)


def _could_be_names(words: Sequence[str]) -> bool:
    are_values = all(is_number(word) or word in IS_ON for word in words)
    return not are_values and len(set(words)) == len(words)


def _numbers_columns(row: list[str], below: Sequence[list[str]]) -> bool:
    """Whether the row is a header such as 0, 1, 2, …, which pandas and MATLAB write."""
    if ID_NAME.fullmatch(row[0]) and all(other[0] != row[0] for other in below):
        return True
    words = [*map(word_of, row[0 if row[0] else 1 :])]
    if not any(words == [str(first + j) for j in range(len(words))] for first in (0, 1)):
        return False
    if not row[0]:
        return len(words) > 2 or [each[0] for each in below] == [*map(str, range(len(below)))]
    seen = {word_of(text) for other in below for text in other}
    return len(words) > 3 or (words[-1] not in seen | {"0", "1"} and len(seen) + len(words) > 3)


def _usual_width(rows: Sequence[list[str]]) -> int:
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    return width


def _aligned(number: int, header: list[str], body: Sequence[list[str]]) -> list[str]:
    """One name for each column of the body."""
    names = [original_name(re.sub(r"\s*[\t\r\n]\s*", " ", text)) for text in header]
    width = _usual_width(body) if body else len(names)
    if names[0] == "#" and len(names) == width + 1:  # NumPy writes a header as a comment
        return names[1:]
    while len(names) > width and not names[-1]:
        names.pop()
    if not any(text for row in body for text in row[len(names) :]):
        width = min(width, len(names))  # a separator at the end of each line
    firsts = {row[0] for row in body}
    if len(names) == width - 1 and len(firsts) == len(body):
        return ["", *names]  # R leaves out the cell above its row names
    if len(names) != width:
        raise InputError(
            f"Row {number} looks like a header with {counted(len(names), 'name')} "
            f"({listed(names)}), but the rows under it have {counted(width, 'cell')}. Give each "
            f"column one name. {MAY_BE_BASKETS}"
        )
    return names
