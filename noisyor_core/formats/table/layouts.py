"""Tables that do not give each output a column: baskets, and long form."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import ID_NAME, IS_ON, listed, text_of, word_of
from noisyor_core.formats.table.choices import ChoiceNeededError
from noisyor_core.formats.table.header import Row
from noisyor_core.formats.table.sheet import MAX_TEXTS, Column, Sheet
from noisyor_core.limits import MAX_OUTPUTS, check_cells, refuse_above
from noisyor_core.model.numbers import counted

_FEWER_ITEMS = "Keep only the commoner ones."


def are_baskets(head: Sequence[Row], layout: str | None) -> bool:
    """Unasked: rows of varying length, each a list of different names with no gaps."""
    if layout is not None:
        return layout == "baskets"
    rows = [[*map(text_of, cells)] for _, cells in head[len(head) // 4 :]]  # a title is ragged too
    lists = [(row, items) for row in rows if (items := [*filter(None, row)])]
    if len(lists) < 3 or max(Counter(len(items) for _, items in lists).values()) > 0.8 * len(lists):
        return False
    n_lists = sum(row[: len(set(items))] == items for row, items in lists)
    words = [word_of(item) for _, items in lists for item in items]
    n_values = sum(not word or word in IS_ON for word in words)
    times = sorted(Counter(words).values())
    are_names = 4 * n_values < len(words) and len(times) > 3 and times[-2] > 1  # not ids and a tick
    return are_names and n_lists >= 0.9 * len(lists)


def from_baskets(head: Sequence[Row], rest: Iterable[Row]) -> Sheet:
    """Each row lists the outputs that are on, perhaps after an id and under a header."""
    code_of: dict[str, int] = {}
    codes, lengths = array("i"), array("i")
    mark = _list_mark(head)
    for _, cells in chain(head, rest):
        parts = mark.join(map(text_of, cells)).split(mark) if mark else cells
        texts = [text for text in map(text_of, parts) if word_of(text)]
        codes.extend([code_of.setdefault(text, len(code_of)) for text in texts])
        lengths.append(len(texts))
        refuse_above(MAX_TEXTS, len(codes) + len(lengths), "items so far", "Keep fewer rows.")
        refuse_above(MAX_OUTPUTS, len(code_of) - len(lengths), "or more items", _FEWER_ITEMS)
    if not codes:
        raise InputError("The table is empty.")
    items, texts = np.asarray(codes), list(code_of)
    lines = np.repeat(np.arange(1, len(lengths) + 1), lengths)
    notes = ["Read as baskets: each row lists the outputs that are on."]
    if mark:
        notes.append(f"Items are also taken to be separated by “{mark}”.")
    is_inside, is_label = _margins(items, lines)
    if around := [texts[code] for code in items[~is_inside][:1000]]:
        notes.append(f"Taken for a header or a footer, as nothing in it recurs: {listed(around)}.")
    if is_label.any():
        notes.append("Each row's first cell is taken for a label, as none comes later in a row.")
    filled = np.unique(lines[is_inside])
    numbers = range(filled[0], filled[-1] + 1, 2 if (np.diff(filled) == 2).all() else 1)
    if n_empty := len(numbers) - len(filled):
        notes.append(f"Taken for draws with nothing on: {counted(n_empty, 'empty row')}.")
    is_item = is_inside & ~is_label
    columns, names = _outputs(items[is_item], texts, notes)
    bits = _blank_cells(len(numbers), len(names), bool)
    bits[(lines[is_item] - numbers.start) // numbers.step, columns] = True
    return Sheet(bits, {}, numbers, names, notes, lists_only_on=True)


def _list_mark(head: Sequence[Row]) -> str | None:
    """The mark of a list within one column, as in `7,"tea, milk"`."""
    for mark in ",;|":
        places = [j for _, cells in head for j, cell in enumerate(cells) if mark in str(cell)]
        if len(set(places)) == 1 and 4 * len(places) > max(len(head), 10):
            return mark
    return None


def _margins(items: NDArray, lines: NDArray) -> tuple[NDArray, NDArray]:
    """Which cells are between header and footer, in which nothing recurs, and which are labels."""
    recurs, is_first = np.bincount(items)[items] > 1, np.diff(lines, prepend=0) > 0
    usual = np.unique(lines[recurs])
    if len(usual) < 9:
        return np.ones_like(recurs), np.zeros_like(recurs)
    is_inside = (usual[0] <= lines) & (lines <= usual[-1])
    firsts, later = items[is_inside & is_first], items[is_inside & ~is_first]
    are_labels = 2 * len(later) > len(usual) and len(np.unique(firsts)) > 2
    is_label = is_first & (are_labels and not np.isin(firsts, later).any())
    if len(np.unique(lines[is_inside & ~is_label])) > 1.02 * len(usual):  # rare items are common
        return np.ones_like(recurs), is_label
    is_bare = is_label & (np.bincount(lines)[lines] == 1)
    if (is_bare & is_inside).any():  # an id with no item is a basket, even at the end
        is_inside |= is_bare
    return is_inside, is_label


def widened(sheet: Sheet, columns: Sequence[int], layout: str | None) -> Sheet | None:
    """The wide form, if these columns are a draw's id, an output and perhaps its value."""
    is_possible = len(columns) <= 6 and len(sheet.written) >= 2
    if layout != "long" and (layout or not is_possible):
        return None
    columns = [j for j in columns if not sheet.column(j).is_blank]
    if not (sheet.name(0) or sheet.names is None):  # row numbers, as R and pandas write
        columns = [j for j in columns if j]
    keys = [j for j in columns if _is_naming(sheet.column(j))]
    if layout and len(keys) < 2:
        keys = list(columns[:2])
    values = [j for j in columns if j not in keys]
    # Beside a column of 0 and 1, one with other words is a label.
    values = [j for j in values if sheet.column(j).tally.keys() <= IS_ON.keys()] or values
    if not layout and (len(values) > 1 or sum(_recurs(sheet.column(j)) for j in keys) < 2):
        return None
    if len(keys) != 2 or len(values) > 1:
        raise InputError(
            "Read in long form, a line has an id, an output and perhaps its value. This one has "
            f"{listed([sheet.handle(j) for j in columns] or ['nothing'])}. Leave out the others "
            "(--leave-out), or choose --layout wide if each line is a whole draw."
        )
    return _pivoted(sheet, keys, values, is_asked=bool(layout))


def _pivoted(sheet: Sheet, keys: list[int], values: list[int], is_asked: bool) -> Sheet:
    is_kept = ~(sheet.column(keys[0]).is_empty | sheet.column(keys[1]).is_empty)
    (rows, ids), (columns, names) = (_numbered(sheet.column(j), is_kept) for j in keys)
    if len(ids) < len(names) and not ID_NAME.fullmatch(sheet.name(keys[0])):
        keys, rows, ids, columns, names = keys[::-1], columns, names, rows, ids
    draw, output = map(sheet.called, keys)
    heading = sheet.name(keys[0]) or "Id"
    notes = [*sheet.notes, f"Read in long form: column {draw} names the draw, {output} the output."]
    columns, names = _outputs(columns, names, notes)
    value = sheet.column(values[0]) if values else Column(np.zeros_like(is_kept), ["1"])
    if len(value.tally) > 2 and (strays := sorted(value.tally.keys() - IS_ON.keys())):
        place = sheet.place(values[0], value.holds([min(strays, key=value.tally.__getitem__)]))
        raise InputError(f"{place}, but in long form a value is on or off. Mend or delete the row.")
    if n_lines := np.count_nonzero(~is_kept):
        notes.append(f"Left out, for want of a draw or an output: {counted(int(n_lines), 'row')}.")
    words, codes = np.unique([*value.words, ""], return_inverse=True)
    given = codes[value.codes[is_kept]] + 1
    cells = _blank_cells(len(ids), len(names), np.uint8)
    cells[rows, columns] = given
    clashes = np.zeros_like(is_kept)
    clashes[is_kept] = cells[rows, columns] != given
    if clashes.any() and is_asked:
        place = sheet.place(values[0], clashes)
        raise InputError(f"{place}, but a later row gives that draw and output another value.")
    if values and not is_asked and np.count_nonzero(cells) < len(given):
        question = f"Is each line one cell, with {draw} for its draw and {output} for its output?"
        raise ChoiceNeededError(f"{question} Some pairs come twice.", "layout", ["long", "wide"])
    # A pair that is not listed is off in a list of what is on, and otherwise unknown.
    only_on = all(IS_ON.get(word) for word in value.tally)
    texts = ["0" if only_on else "NA", *(word or "NA" for word in words)]
    written = {j: Column(cells[:, j], texts) for j in range(len(names))}
    bits = np.zeros(cells.shape, dtype=bool)
    return Sheet(bits, written, ids, names, notes, only_on, row_heading=heading)


def _outputs(codes: NDArray, texts: list[str], notes: list[str]) -> tuple[NDArray, list[str]]:
    """Each code's column, and the columns' names. Typed by hand, one name has several spellings."""
    used, codes = np.unique(codes, return_inverse=True)
    spelt = [" ".join(texts[code].split()) for code in used]
    keys = [normalize("NFKC", text).casefold().rstrip(".") for text in spelt]
    first_spelt = dict(zip(keys[::-1], spelt[::-1], strict=True))
    column_of = {key: j for j, key in enumerate(dict.fromkeys(keys))}
    if others := sorted(set(spelt) - set(first_spelt.values())):
        notes.append(f"Taken for other spellings of an earlier name: {listed(others)}.")
    columns = np.array([column_of[key] for key in keys], dtype=int)[codes]
    return columns, [first_spelt[key] for key in column_of]


def _numbered(column: Column, is_kept: NDArray) -> tuple[NDArray, list[str]]:
    """A number for each row's text, in order of first appearance, and those texts."""
    import pandas as pd

    codes, texts = pd.factorize(np.array(column.texts, dtype=object))
    numbers, used = pd.factorize(codes[column.codes[is_kept]])
    return numbers, texts[used].tolist()


def _is_naming(column: Column) -> bool:
    """Whether it could hold ids or outputs, and not 0 and 1 with a few slips."""
    return column.is_varied or (len(column.tally) > 2 and column.holds(IS_ON).mean() <= 0.7)


def _recurs(column: Column) -> bool:
    return len(column.codes) >= 12 and len(set(column.texts)) <= 0.8 * len(column.codes) + 2


def _blank_cells(rows: int, outputs: int, dtype: type) -> NDArray:
    refuse_above(MAX_OUTPUTS, outputs, "different outputs", _FEWER_ITEMS)
    check_cells(rows * outputs)
    return np.zeros((rows, outputs), dtype=dtype)
