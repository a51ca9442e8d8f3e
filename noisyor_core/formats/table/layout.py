"""Tell a table's title, header and row names from its draws, by its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import (
    IS_ON,
    SPELLINGS,
    is_number,
    is_whole,
    listed,
    quoted,
    text_of,
    word_of,
)
from noisyor_core.formats.table.writing import original_name
from noisyor_core.limits import MAX_OUTPUTS, refuse_above
from noisyor_core.model.numbers import counted

SAMPLE_ROWS = 100

_SPARE_COLUMNS = 20  # for row names, counts and empty columns beside the outputs
_SURELY_IDS = 30  # so many whole numbers without a repeat are neither counts nor scores
_FAMILY = {word: pair[0] for pair in SPELLINGS for word in pair}
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|row[ _.]?(names?)?|name|subject|patient|respondent"
    r"|participant|sample|case|unnamed: 0|\.\.\.1|#)|.*[a-z]I[Dd]"
)

_REMARK_NAME = re.compile(r"(remark|note|comment)s?", re.IGNORECASE)


class Row(NamedTuple):
    number: int
    cells: Sequence[Any]

    def texts(self) -> list[str]:
        return [text_of(cell) for cell in self.cells]

    def is_empty(self) -> bool:
        return not any(map(text_of, self.cells))


class Layout(NamedTuple):
    width: int
    names: Sequence[str] | None
    """One for each column, or None if there is no header."""
    labels: Sequence[int] = ()
    """The columns of row names."""
    first_row: int = 1
    notes: Sequence[str] = ()


def find_layout(sample: Sequence[Row]) -> Layout:
    """The layout of a table whose first rows are these."""
    rows = [row for row in sample if not row.is_empty()]
    if not rows:
        raise InputError("The table is empty.")
    check_width(max(len(row.cells) for row in rows), may_have_extras=True)
    texts = [row.texts() for row in rows]
    header, start = _header_and_start(texts)
    title = texts[: start if header is None else header]
    notes = [_title_note(title)] if title else []
    body = texts[start:]
    if header is None:
        notes.append("There is no header: the outputs are named Y1, Y2, … from the left.")
        layout = layout_under(None, body)._replace(first_row=rows[start].number)
    else:
        notes.append(f"Row {rows[header].number} is taken for the header.")
        names = _aligned(rows[header], body)
        layout = layout_under(names, body)._replace(first_row=rows[header].number + 1)
    return layout._replace(notes=[*notes, *layout.notes])


def layout_under(names: Sequence[str] | None, body: Sequence[list[str]]) -> Layout:
    """The layout when the header is known, and `body` is the first rows under it."""
    width = _usual_width(body) if names is None else len(names)
    columns = list(zip(*(row for row in body if len(row) >= width), strict=False))[:width]
    labels = [
        j
        for j, column in enumerate(columns)
        if _is_label(column, None if names is None else names[j], is_first=j == 0)
    ]
    called = [quoted(names[j]) if names and names[j] else j + 1 for j in labels]
    notes = [f"Column {name} is taken for ids or remarks, and left out." for name in called]
    return Layout(width, names, labels, notes=notes)


def check_width(columns: int, may_have_extras: bool = False) -> None:
    if columns > MAX_OUTPUTS + may_have_extras * _SPARE_COLUMNS:
        remedy = "Keep fewer columns, and check that each row is one draw."
        refuse_above(MAX_OUTPUTS, columns, "columns", remedy)


def _header_and_start(rows: Sequence[list[str]]) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first draw."""
    lower = rows[(len(rows) + 1) // 2 :] or rows
    width, values = _usual_width(lower), _value_families(lower)
    words = [[word for word in map(word_of, row) if word] for row in rows]
    n_values = [sum(_FAMILY.get(word, word) in values for word in row) for row in words]
    usual = max(1, *n_values[-len(lower) :])
    draws = [
        i
        for i, row in enumerate(rows)
        if 2 * n_values[i] >= min(len(words[i]), usual) and not _numbers_columns(row, rows, i)
    ]
    end = next((i for i in draws if len(rows[i]) >= width), len(rows))
    filled = max(sum(map(bool, row)) for row in lower)
    wide = [i for i in range(end) if i not in draws and 2 * sum(map(bool, rows[i])) > filled]
    # A faulty first draw must not push the real header up into the title.
    clean = [i for i in wide if not n_values[i] and _could_be_names(words[i])]
    if not values:  # nothing looks like a draw, so let the cells be faulted under the top row
        clean = wide[:1]
    same_width = [i for i in clean if wide and len(words[i]) >= len(words[wide[-1]])]
    if wide:
        header = (same_width or wide)[-1]
        return header, header + 1
    return None, draws[0] if draws else 0


def _could_be_names(words: Sequence[str]) -> bool:
    are_values = all(is_number(word) or word in IS_ON for word in words)
    return not are_values and len(set(words)) == len(words)


def _value_families(rows: Sequence[list[str]]) -> set[str]:
    """The kinds of value that fill these rows: 0/1, yes/no, or any word that recurs."""
    times = Counter(_FAMILY.get(word, word) for row in rows for word in map(word_of, row) if word)
    # A single y, n, t or f is as likely a name.
    return {
        family for family, count in times.items() if count > 1 or family in ("0", "false", "no")
    }


def _numbers_columns(row: list[str], rows: Sequence[list[str]], index: int) -> bool:
    """Whether the row is a header such as 0, 1, 2, …, which pandas and MATLAB write."""
    below = rows[index + 1 :]
    if _ID_NAME.fullmatch(row[0]) and all(other[0] != row[0] for other in below):
        return True
    words = [word_of(text) for text in row[0 if row[0] else 1 :]]
    if not any(words == [str(first + j) for j in range(len(words))] for first in (0, 1)):
        return False
    if len(words) > 2:
        return True
    if not row[0]:
        return [other[0] for other in below] == [str(i) for i in range(len(below))]
    seen = {word_of(text) for other in below for text in other}
    return words[-1] == "2" and "2" not in seen and "0" in seen


def _usual_width(rows: Sequence[list[str]]) -> int:
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    return width


def _aligned(header: Row, body: Sequence[list[str]]) -> list[str]:
    """One name for each column of the body."""
    names = [original_name(re.sub(r"\s*[\t\r\n]\s*", " ", text)) for text in header.texts()]
    width = _usual_width(body) if body else len(names)
    if names[0] == "#" and len(names) == width + 1:  # NumPy writes a header as a comment
        return names[1:]
    while len(names) > width and not names[-1]:
        names.pop()
    if not any(text for row in body for text in row[len(names) :]):
        width = min(width, len(names))  # a separator at the end of each line
    if len(names) == width - 1 and _is_label([row[0] for row in body], "", is_first=True):
        return ["", *names]  # R leaves out the cell above its row names
    if len(names) != width:
        raise InputError(
            f"Row {header.number} looks like a header with {counted(len(names), 'name')} "
            f"({listed(names)}), but the rows under it have {counted(width, 'cell')}. "
            "Give each column one name, in quotes if it holds the separator."
        )
    return names


def _is_label(column: Sequence[str], name: str | None, is_first: bool) -> bool:
    words = [word for word in map(word_of, column) if word]
    all_differ = len(set(words)) == len(words) > 0
    if is_first and name == "" and all_differ:
        return True
    if all(word in IS_ON for word in words):
        return not words and bool(_REMARK_NAME.fullmatch(name or ""))
    if name and (_ID_NAME.fullmatch(name) or _REMARK_NAME.fullmatch(name)):
        return True
    if not all_differ or len(words) < 3 or is_count_name(name or ""):
        return False
    if not any(is_number(word) or word in IS_ON for word in words):
        return True
    if not is_first or not all(map(is_whole, words)):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(words)}
    return steps == {1} or (name is not None and len(words) >= _SURELY_IDS)


def is_count_name(name: str) -> bool:
    return name.casefold() in ("freq", "frequency", "count", "counts", "n")


def _title_note(title: Sequence[list[str]]) -> str:
    lines = [" ".join(filter(None, row)) for row in title]
    return f"Taken for a title, and left out: {listed(lines)}."
