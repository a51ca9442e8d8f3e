"""Tables that do not give each output a column: baskets, and long form."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import ID_NAME, IS_ON, listed, word_of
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
    rows = [row.texts() for row in head[len(head) // 4 :]]  # a title is ragged too
    lists = [(row, items) for row in rows if (items := [*filter(None, row)])]
    if len(lists) < 3 or max(Counter(len(items) for _, items in lists).values()) > 0.8 * len(lists):
        return False
    n_lists = sum(row[: len(set(items))] == items for row, items in lists)
    words = [word_of(item) for _, items in lists for item in items]
    n_values = sum(not word or word in IS_ON for word in words)
    return n_lists >= 0.9 * len(lists) and 4 * n_values < len(words) and len(set(words)) > 3


def from_baskets(rows: Iterable[Row]) -> Sheet:
    """Each row lists the outputs that are on, perhaps after an id and under a header."""
    code_of: dict[str, int] = {}
    codes, lengths = array("i"), array("i")
    for row in rows:
        texts = [text for text in row.texts() if word_of(text)]
        codes.extend([code_of.setdefault(text, len(code_of)) for text in texts])
        lengths.append(len(texts))
        refuse_above(MAX_TEXTS, len(codes) + len(lengths), "items so far", "Keep fewer rows.")
        refuse_above(MAX_OUTPUTS, len(code_of) - len(lengths), "or more items", _FEWER_ITEMS)
    if not codes:
        raise InputError("The table is empty.")
    items, sizes = np.asarray(codes), np.asarray(lengths)
    filled = np.flatnonzero(sizes)
    is_spaced = (np.diff(filled) == 2).all()
    sizes = sizes[filled] if is_spaced else sizes[filled[0] : filled[-1] + 1]
    baskets = np.repeat(np.arange(len(sizes)), sizes)
    notes = ["Read as baskets: each row lists the outputs that are on."]
    is_item, top = np.ones(len(items), dtype=bool), 0
    recurs = np.bincount(items)[items] > 1
    if len(filled) >= 10 and recurs.any():
        if top := int(baskets[recurs][0]):
            notes.append(f"Taken for a header, as nothing in it recurs: {counted(top, 'row')}.")
        is_first = np.diff(baskets, prepend=-1) > 0
        if has_ids := not recurs[is_first].any():
            notes.append("The first cell of each row is taken for an id, as none recurs.")
        is_item = (baskets >= top) & ~(is_first & has_ids)
    if n_empty := int(np.count_nonzero(sizes[top:] == 0)):
        notes.append(f"Taken for draws with nothing on: {counted(n_empty, 'empty row')}.")
    columns, names = _outputs(items[is_item], list(code_of), notes)
    bits = _blank_cells(len(sizes) - top, len(names), bool)
    bits[baskets[is_item] - top, columns] = True
    return Sheet(bits, {}, [], names, notes, lists_only_on=True)


def widened(sheet: Sheet, columns: Sequence[int], layout: str | None) -> Sheet | None:
    """The wide form, if these columns are a draw's id, an output and perhaps its value."""
    if layout not in (None, "long") or sheet.lists_only_on or (not layout and len(columns) > 6):
        return None
    columns = [j for j in columns if _n_values(sheet.column(j))]
    if not (sheet.name(0) or sheet.names is None):  # row numbers, as R and pandas write
        columns = [j for j in columns if j]
    keys = [j for j in columns if _n_values(sheet.column(j)) > 2]
    if layout and len(keys) < 2:
        keys = list(columns[:2])
    values = [j for j in columns if j not in keys]
    # Beside a column of 0 and 1, one with other words is a label.
    values = [j for j in values if sheet.column(j).tally.keys() <= IS_ON.keys()] or values
    if not layout and (len(values) > 1 or sum(_is_key(sheet.column(j)) for j in keys) < 2):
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
    notes = [*sheet.notes, f"Read in long form: column {draw} names the draw, {output} the output."]
    columns, names = _outputs(columns, names, notes)
    if not values:
        bits = _blank_cells(len(ids), len(names), bool)
        bits[rows, columns] = True
        return Sheet(bits, {}, [], names, notes, lists_only_on=True)
    value = sheet.column(values[0])
    words, codes = np.unique([*value.words, ""], return_inverse=True)
    given = codes[value.codes[is_kept]] + 1
    cells = _blank_cells(len(ids), len(names), np.uint8)
    cells[rows, columns] = given
    clashes = np.zeros_like(is_kept)
    clashes[is_kept] = cells[rows, columns] != given
    if clashes.any() and is_asked:
        place = sheet.place(values[0], clashes)
        raise InputError(f"{place}, but a later row gives that draw and output another value.")
    if not is_asked and np.count_nonzero(cells) < len(given):
        question = f"Is each line one cell, with {draw} for its draw and {output} for its output?"
        raise ChoiceNeededError(f"{question} Some pairs come twice.", "layout", ["long", "wide"])
    # A pair that is not listed is off in a list of what is on, and otherwise unknown.
    only_on = all(IS_ON.get(word) for word in value.tally)
    texts = ["0" if only_on else "NA", *(word or "NA" for word in words)]
    written = {j: Column(cells[:, j], texts) for j in range(len(names))}
    bits = np.zeros(cells.shape, dtype=bool)
    return Sheet(bits, written, [range(1, len(ids) + 1)], names, notes, only_on)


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

    codes, texts = pd.factorize(column.texts.astype(object))
    numbers, used = pd.factorize(codes[column.codes[is_kept]])
    return numbers, texts[used].tolist()


def _n_values(column: Column) -> int:
    return len(column.texts) if column.is_varied else len(column.tally)


def _is_key(column: Column) -> bool:
    """Whether values come again, as ids and outputs do, and are not 0 and 1 with a few slips."""
    rows = len(column.codes)
    if rows < 12 or (not column.is_varied and column.holds(IS_ON).mean() > 0.7):
        return False
    return len(_numbered(column, np.ones(rows, dtype=bool))[1]) <= 0.8 * rows


def _blank_cells(rows: int, outputs: int, dtype: type) -> NDArray:
    refuse_above(MAX_OUTPUTS, outputs, "different outputs", _FEWER_ITEMS)
    check_cells(rows * outputs)
    return np.zeros((rows, outputs), dtype=dtype)
