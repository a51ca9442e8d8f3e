"""From cells to on, off and unknown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.formats.table.cells import BLANK, listed, quoted
from noisyor_core.formats.table.choices import ChoiceNeededError
from noisyor_core.formats.table.columns import Meaning, Outputs, meanings
from noisyor_core.formats.table.sheet import Sheet
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits

_SURELY_TICKS = 20  # so many 1s among blanks, and never a 0, are no accident


class Cells(NamedTuple):
    draws: Bits
    unknown: Bits | None
    rows: Bits
    """Which rows are draws."""


def read_cells(sheet: Sheet, outputs: Outputs, on: str | None, blank: str | None) -> Cells:
    """The outputs' cells. What was taken for what is added to the sheet's notes."""
    meaning_of, is_flipped = meanings(sheet, outputs, on)
    sheet.written |= {j: sheet.column(j) for j in meaning_of}  # their bits are about to change
    if on is not None:
        sheet.notes.append(f"As you chose, {quoted(on)} is taken for on.")
    draws = (
        sheet.bits if len(outputs.columns) == sheet.width else sheet.bits.take(outputs.columns, 1)
    )
    draws = ~draws if is_flipped else draws
    if not meaning_of:
        return Cells(draws, None, np.ones(len(draws), dtype=bool))
    empty = _empty_rows(sheet)
    ticked = _ticked(sheet, meaning_of, ~empty, blank, len(outputs.columns))
    unknown, n_off = np.zeros(draws.shape, dtype=bool, order="F"), 0
    for at, j in enumerate(outputs.columns):
        if j in meaning_of:
            column = sheet.column(j)
            is_on = column.holds(word for word, value in meaning_of[j].items() if value)
            is_blank = column.holds([BLANK])
            is_off = is_blank if blank == "zero" else is_blank & (j in ticked) & column.is_empty
            unknown[:, at] = is_blank & ~is_off
            # Flipped, an unticked cell is on, but one that the user called off stays off.
            draws[:, at] = (
                ~(is_on | (is_blank if blank else unknown[:, at])) if is_flipped else is_on
            )
            n_off += int(np.count_nonzero(is_off & ~empty))
    if n_off:
        cells = counted(n_off, "blank cell")
        names = listed([sheet.handle(j) for j in ticked] or [""])
        ticks = f"Taken for unticked: {cells}, as there is only one mark in {names}."
        sheet.notes.append(f"As you chose, taken for off: {cells}." if blank else ticks)
    is_lone = sheet.width == 1 and blank == "zero"
    rows = ~_spacing(sheet, empty, ticked, are_blanks_off=bool(n_off) or is_lone)
    return _settled(sheet, Cells(draws, unknown, rows), blank)


def _empty_rows(sheet: Sheet) -> Bits:
    empty = np.full(len(sheet.bits), len(sheet.written) == sheet.width)
    for column in sheet.written.values():
        if empty.any():
            empty &= column.is_empty
    return empty


def _ticked(
    sheet: Sheet, meaning_of: dict[int, Meaning], rows: Bits, blank: str | None, n_outputs: int
) -> list[int]:
    """The columns that are marked where they are on, and otherwise left empty."""
    marked = [j for j in meaning_of if all(map(meaning_of[j].get, sheet.column(j).tally))]
    ticked = [j for j in marked if (sheet.column(j).is_empty & rows).any()]
    if blank is not None or not ticked:
        return marked if blank == "zero" else []
    n_ticks = sum(sheet.column(j).tally.total() for j in ticked)
    if n_ticks >= _SURELY_TICKS or all(len(meaning_of[j]) == 1 for j in ticked):
        return marked
    if len(marked) < n_outputs:
        return []
    place = sheet.place(ticked[0], sheet.column(ticked[0]).is_empty & rows)
    question = f"{place}, and no cell says off. Does a blank mean off, or unknown?"
    raise ChoiceNeededError(question, "blank", ["zero", "unknown"])


def _spacing(sheet: Sheet, empty: Bits, ticked: Sequence[int], are_blanks_off: bool) -> Bits:
    """The empty rows, unless they are draws with nothing on. A draw would not lack its id."""
    are_draws = are_blanks_off and all(
        j in ticked or sheet.width == 1 or (sheet.column(j).is_empty & ~empty).any()
        for j in range(sheet.width)
    )
    if are_draws and sheet.is_cropped and not empty[-1]:
        sheet.notes.append(
            "A workbook does not keep empty rows at its end. If there were any, number the rows."
        )
    if empty.any():
        said = "Taken for draws with nothing on" if are_draws else "Left out"
        sheet.notes.append(f"{said}: {counted(int(empty.sum()), 'empty row')}.")
    return empty & (not are_draws)


def _settled(sheet: Sheet, cells: Cells, blank: str | None) -> Cells:
    assert cells.unknown is not None
    has_unknown = cells.unknown.any(axis=1) & cells.rows
    if not has_unknown.any():
        return cells._replace(unknown=None)
    if blank == "drop":
        rows = counted(int(has_unknown.sum()), "row")
        sheet.notes.append(f"As you chose, left out: {rows} with a blank or missing cell.")
        return Cells(cells.draws, None, cells.rows & ~has_unknown)
    sheet.notes.append("Blank and missing cells are taken for unknown, and their rows are kept.")
    return cells
