"""Read a table of draws from a file or from Python."""

import reprlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from noisyor_core.errors import InputError, one_of
from noisyor_core.formats.table.arrays import check_shape
from noisyor_core.formats.table.cells import ID_NAME, listed, text_of, word_of
from noisyor_core.formats.table.choices import BLANK_CHOICES, LAYOUTS, MAY_BE_BASKETS
from noisyor_core.formats.table.columns import find_outputs, stray_error
from noisyor_core.formats.table.counts import counts_in, find_counts
from noisyor_core.formats.table.layouts import widened
from noisyor_core.formats.table.meaning import ON, UNKNOWN, read_cells
from noisyor_core.formats.table.sheet import Sheet, check_width
from noisyor_core.formats.table.sources import load_sheet
from noisyor_core.limits import check_cells
from noisyor_core.model.network import checked_names
from noisyor_core.model.table import Origin, Table


def read_table(
    source: Any,
    blank: str | None = None,
    on: object = None,
    *,
    leave_out: str | int | Iterable[str | int] | None = None,
    counts: str | int | None = None,
    layout: str | None = None,
) -> Table:
    """Read a path, an open file, a file's bytes, an array, a list of rows or a DataFrame.

    `blank` says whether a blank cell is "unknown", is "zero" or makes its row "drop" out. `on` is
    the value that means on in columns such as 1/2. `leave_out` and `counts` give columns, by name
    or by number from 1. `layout` is "wide", "baskets" or "long". If one of these is needed and not
    given, the error is a `ChoiceNeededError`.

    >>> table = read_table(b"id;Fever;Cough;n\\n7;yes;no;2\\n8;no;?;1\\n9;no;yes;1")
    >>> table.outputs, table.size
    (('Fever', 'Cough'), '4 rows of 2 outputs, with 1 unknown cell')
    """
    for options, value, what in (BLANK_CHOICES, blank, "blank"), (LAYOUTS, layout, "layout"):
        if value is not None:
            one_of(options, value, what)
    unwanted = _texts(leave_out)
    if on is None and counts is None and not unwanted and layout in (None, "wide"):
        if isinstance(source, Table):
            return source
        if type(source) is np.ndarray and source.dtype == bool:
            check_shape(source.shape)
            check_width(source.shape[1], spare=0)
            names = checked_names(None, source.shape[1], "output")
            return Table(source, names, by_order=names)
    if isinstance(source, Table):
        raise InputError("This table has been read already. Give its options to read_table.")
    sheet = load_sheet(source, layout)
    index_of = {text: _index(sheet, text) for text in unwanted}
    columns = sorted(set(range(sheet.width)).difference(index_of.values()))
    if counts is None and (wide := widened(sheet, columns, layout)):
        sheet, unwanted = wide, [text for text in unwanted if index_of[text] is None]
    return _table(sheet, blank, None if on is None else word_of(text_of(on)), unwanted, counts)


def column_names(source: Any, layout: str | None = None) -> list[str]:
    """What `leave_out` and `counts` can be given, even if the table cannot be read as it is."""
    with suppress(InputError):
        sheet = load_sheet(source, layout)
        return [sheet.handle(j) for j in range(sheet.width)]
    return []


def _table(
    sheet: Sheet, blank: str | None, on: str | None, unwanted: list[str], counts: object
) -> Table:
    empty = [j for j, each in sheet.written.items() if each.is_blank]
    by_order = None if sheet.names else _name_by_order(sheet, empty, on)
    left_out = {_required(sheet, text) for text in unwanted}
    columns = [j for j in range(sheet.width) if j not in left_out]
    counted_by, derived = (
        find_counts(sheet, columns) if counts is None else (_required(sheet, text_of(counts)), [])
    )
    columns = [j for j in columns if j != counted_by and j not in empty]
    outputs = find_outputs(sheet, [j for j in columns if j not in derived], on)
    others = sorted(set(columns) - set(outputs.columns))
    if not outputs.columns:
        if others and len(sheet.bits) and not left_out and not sheet.column(others[-1]).is_varied:
            question = stray_error(sheet, others[-1]).question
            raise InputError(f"No column is on or off. {question} {MAY_BE_BASKETS}")
        raise InputError("No column of 0/1, true/false or yes/no is left in the table.")
    check_width(len(outputs.columns), spare=0)
    if nameless := [j for j in outputs.columns if not sheet.name(j)]:
        raise InputError(f"Column {nameless[0] + 1} has no name. Name it, or leave it out.")
    names = checked_names([*map(sheet.name, outputs.columns)], len(outputs.columns), "output")

    _note(sheet, "As you chose, left out", sorted(left_out))
    _note(sheet, "Left out, as not on or off", others)
    _note(sheet, "Left out, as wholly blank", [j for j in empty if sheet.name(j)])
    states, rows = read_cells(sheet, outputs, on, blank)
    times: Any = None if rows.all() else rows
    if counted_by is not None:
        times = counts_in(sheet, counted_by, rows)
        check_cells(int(times.sum(dtype=object)) * len(names), "cells once counted out")
        _note(sheet, "Taken for how many draws each row stands for", [counted_by])
    if times is not None:
        states = states.repeat(times, axis=0)
    unknown = None
    if states.max(initial=0) == UNKNOWN:
        unknown = states == UNKNOWN
        states &= ON
    origin = Origin(_labels(sheet, sorted({*others, *left_out})), times)
    notes = tuple(sheet.notes)
    return Table(states.view(bool), names, notes, unknown, by_order, sheet.lists_only_on, origin)


def _labels(sheet: Sheet, unused: list[int]) -> dict[str, Any]:
    """The rows' numbers, and the first column that is named as ids are."""
    ids = [j for j in unused if ID_NAME.fullmatch(sheet.name(j) or "id")][:1]
    columns = {sheet.name(j) or "id": sheet.column(j) for j in ids}
    return {sheet.row_heading: sheet.rows} | {
        name: np.array(column.texts, object)[column.codes] for name, column in columns.items()
    }


def _name_by_order(sheet: Sheet, empty: list[int], on: str | None) -> tuple[str, ...]:
    """Name the outputs Y1, Y2, … before any is left out, so that each keeps its name."""
    margins = {j for j in empty if sheet.column(j).is_empty.all()}
    used = [j for j in range(sheet.width) if j not in margins] or [0]
    inside = range(used[0], used[-1] + 1)
    outputs = find_outputs(sheet, inside, on).columns
    name_of = dict(zip(outputs, checked_names(None, len(outputs), "output"), strict=True))
    sheet.names = [name_of.get(j, f"column {j + 1}") for j in range(sheet.width)]
    return tuple(name_of.values())


def _note(sheet: Sheet, said: str, columns: Sequence[int]) -> None:
    if columns:
        names = [sheet.name(j) or f"column {j + 1}" for j in columns]
        sheet.notes.append(f"{said}: {listed(names, most=12)}.")


def _texts(columns: Any) -> list[str]:
    if isinstance(columns, str) or not np.iterable(columns):
        columns = [] if columns is None else [columns]
    return [column if isinstance(column, str) else text_of(column) for column in columns]


def _index(sheet: Sheet, text: str) -> int | None:
    """The column of that name, or else of that number."""
    if text and sheet.names and text in sheet.names:
        return sheet.names.index(text)
    is_number = text.isascii() and text.isdigit() and len(text) < 9
    return int(text) - 1 if is_number and 0 < int(text) <= sheet.width else None


def _required(sheet: Sheet, text: str) -> int:
    if (j := _index(sheet, text)) is None:
        names = listed([sheet.handle(j) for j in range(sheet.width)])
        raise InputError(f"The table has no column {reprlib.repr(text)}. It has {names}.")
    return j
