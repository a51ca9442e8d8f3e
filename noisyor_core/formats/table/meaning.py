"""From cells to on, off and unknown."""

import numpy as np
from numpy.typing import NDArray

from noisyor_core.formats.table.cells import listed, quoted
from noisyor_core.formats.table.choices import ChoiceNeededError
from noisyor_core.formats.table.columns import Meaning, Outputs, meanings
from noisyor_core.formats.table.sheet import Sheet
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits

OFF, ON, UNKNOWN = range(3)

_SURELY_TICKS = 20  # so many 1s among blanks, and never a 0, are no accident


def read_cells(
    sheet: Sheet, outputs: Outputs, on: str | None, blank: str | None
) -> tuple[NDArray[np.uint8], Bits]:
    """Each output cell's state, and which rows are draws. The sheet's notes say what was done."""
    meaning_of, is_flipped = meanings(sheet, outputs, on)
    if on is not None:
        sheet.notes.append(f"As you chose, {quoted(on)} is taken for on.")
    empty = _empty_rows(sheet)
    ticked = _ticked(sheet, meaning_of, ~empty, blank, len(outputs.columns))
    is_whole = len(outputs.columns) == sheet.width and not meaning_of
    states = (sheet.bits if is_whole else sheet.bits.take(outputs.columns, 1)).view(np.uint8)
    if is_flipped:
        states ^= ON
    missing = OFF if blank == "zero" else UNKNOWN
    for at, j in enumerate(outputs.columns):
        if j in meaning_of:
            column = sheet.column(j)
            state_of = {word: is_on ^ is_flipped for word, is_on in meaning_of[j].items()}
            by_code = np.array([state_of.get(word, missing) for word in column.words], np.uint8)
            if j in ticked and blank is None:
                by_code[[not text for text in column.texts]] = OFF ^ is_flipped
            states[:, at] = by_code.take(column.codes)
    if blank == "zero" and any(sheet.column(j).tally.total() < len(states) for j in meaning_of):
        sheet.notes.append("As you chose, blank and missing cells are taken for off.")
    elif ticked and blank is None:
        names = listed([sheet.handle(j) for j in ticked])
        sheet.notes.append(f"Blanks are taken for unticked, as there is only one mark in {names}.")
    rows = ~_spacing(sheet, empty, ticked, blank)
    if meaning_of and states.max(initial=OFF) == UNKNOWN:
        rows &= ~_dropped(sheet, (states == UNKNOWN).any(axis=1) & rows, blank)
    return states, rows


def _empty_rows(sheet: Sheet) -> Bits:
    empty = np.full(len(sheet.bits), len(sheet.written) == sheet.width)
    for column in sheet.written.values():
        if not empty.any():
            break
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


def _spacing(sheet: Sheet, empty: Bits, ticked: list[int], blank: str | None) -> Bits:
    """The empty rows, unless they are draws with nothing on. A draw would not lack its id."""
    are_draws = bool(ticked or blank == "zero") and all(
        j in ticked or sheet.width == 1 or (sheet.column(j).is_empty & ~empty).any()
        for j in range(sheet.width)
    )
    if are_draws and sheet.is_cropped and not empty[-1:].any():
        sheet.notes.append(
            "A workbook does not keep empty rows at its end. If there were any, number the rows."
        )
    if empty.any():
        said = "Taken for draws with nothing on" if are_draws else "Left out"
        sheet.notes.append(f"{said}: {counted(int(empty.sum()), 'empty row')}.")
    return empty & (not are_draws)


def _dropped(sheet: Sheet, has_unknown: Bits, blank: str | None) -> Bits:
    if n_rows := int(has_unknown.sum()):
        dropped = f"As you chose, left out: {counted(n_rows, 'row')} with a blank or missing cell."
        kept = "Blank and missing cells are taken for unknown, and their rows are kept."
        sheet.notes.append(dropped if blank == "drop" else kept)
    return has_unknown & (blank == "drop")
