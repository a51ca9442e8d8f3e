"""From cells to on and off. Where a table can be read in two ways, the user chooses."""

from collections.abc import Iterable

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.body import Body
from noisyor_core.formats.table.cells import BLANK, IS_ON, listed, quoted, text_of, word_of
from noisyor_core.formats.table.grid import EMPTY_ROW
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits

BLANK_CHOICES = ("unknown", "zero", "drop")


class ChoiceNeededError(InputError):
    """The table can be read in more than one way, and only its owner knows which.

    `question` says so without naming any option, for a page that offers `values` as buttons.
    The answer goes to `read_table` as the keyword `option`, which is "blank" or "on".
    """

    def __init__(self, question: str, option: str, values: Iterable[str]) -> None:
        self.question, self.option, self.values = question, option, tuple(values)
        super().__init__(question, option, self.values)

    def __str__(self) -> str:
        flags = " or ".join(f"--{self.option} {value}" for value in self.values)
        return f"{self.question} Choose {flags} (in Python, {self.option}={self.values[0]!r})."


def cells_on(body: Body, on: object) -> Bits:
    """Which cells are on. Blank ones are not."""
    if body.is_plain and on is None:
        return body.codes.view(np.bool_)
    coded = [j for j, values in enumerate(body.values) if not values <= IS_ON.keys()]
    pair = _pair(body, coded)
    if coded:
        return _coded_on(body, coded, pair, _chosen(body, coded, pair, on))
    chosen = "1" if on is None else word_of(text_of(on))
    if chosen not in IS_ON and (chosen != "2" or set().union(*body.values) != {"1"}):
        raise InputError(f"No cell holds {quoted(text_of(on))}, so it cannot be what means on.")
    if not IS_ON.get(chosen):
        body.notes.append(f"As you chose, {quoted(chosen)} is taken for on.")
    return body.where(lambda word: word in IS_ON and IS_ON[word] == IS_ON.get(chosen))


def rows_kept(body: Body, blank: str | None, has_counts: bool) -> Bits:
    """Which rows are draws, once empty rows and blank cells are settled."""
    is_blank = body.where(lambda word: word == BLANK)
    empty = body.codes[:, 0] == EMPTY_ROW
    is_blank[empty] = False
    # With blanks all around or only one column, an empty row may be a draw, unless it lacks an id.
    is_bare = not body.grid.layout.labels and not has_counts
    if is_bare and (len(body.names) == 1 or is_blank.any()):
        is_followed = np.logical_or.accumulate(~empty[::-1])[::-1]
        is_blank[empty & is_followed] = True
        empty &= ~is_followed
    if empty.any():
        body.notes.append(f"Left out: {counted(int(empty.sum()), 'empty row')}.")
    if not is_blank.any():
        return ~empty
    cells = counted(int(np.count_nonzero(is_blank)), "blank or missing cell")
    has_blank = is_blank.any(axis=1)
    if blank is None:
        row, column = divmod(int(is_blank.argmax()), len(body.names))
        question = f"{body.place(row, column)}; the table has {cells}. A blank may mean zero,"
        question += " or unknown, in which case its row must be dropped."
        raise ChoiceNeededError(question, "blank", BLANK_CHOICES[1:])
    if blank == "zero":
        body.notes.append(f"As you chose, taken for off: {cells}.")
        return ~empty
    rows = counted(int(has_blank.sum()), "row")
    body.notes.append(f"As you chose, left out: {rows} with a blank or missing cell.")
    return ~empty & ~has_blank


def _pair(body: Body, coded: list[int]) -> list[str]:
    """The two values (or one) that the columns not in 0/1 use."""
    pair: set[str] = set()
    for j in coded:
        values = body.values[j]
        if len(values) > 2:
            strange = sorted(values - IS_ON.keys() - pair or values - IS_ON.keys())[-1]
            raise InputError(
                f"{body.first_place(j, strange)}. An output has two values, such as 0 and 1, but "
                f"this column has {listed(sorted(values))}. Mend the cell or delete the column. "
                "A column of counts must be named “count”, and one of row names “id”."
            )
    for j in coded:
        if len(pair | body.values[j]) > 2:
            raise InputError(
                f"{body.first_place(j, max(body.values[j] - pair))}, but earlier columns use "
                f"{listed(sorted(pair))}. Write all outputs as 0 and 1, and delete other columns."
            )
        pair |= body.values[j]
    return ["1", "2"] if pair == {"2"} else sorted(pair)


def _chosen(body: Body, coded: list[int], pair: list[str], on: object) -> str:
    chosen = None if on is None else word_of(text_of(on))
    if chosen in pair:
        return chosen
    place = body.first_place(coded[0], max(body.values[coded[0]] - IS_ON.keys()))
    names = listed([body.names[j] for j in coded])
    question = f"{place}. Which value means on in {names}?"
    raise ChoiceNeededError(question, "on", pair)


def _coded_on(body: Body, coded: list[int], pair: list[str], chosen: str) -> Bits:
    """Read the columns that use the pair by the user's choice, and the rest as usual."""
    follows = np.array([values <= set(pair) for values in body.values])
    for j in sorted(set(np.flatnonzero(follows)) - set(coded)):
        differs = any(IS_ON[word] != (word == chosen) for word in body.values[j])
        others = (values for k, values in enumerate(body.values) if not follows[k])
        if differs and any(body.values[j] <= values for values in others):
            [word] = body.values[j]
            raise InputError(
                f"Column {quoted(body.names[j])} holds only {quoted(word)}, which is on in some "
                "columns and off in others. Write all outputs as 0 and 1."
            )
    names = listed([body.names[j] for j in np.flatnonzero(follows)])
    body.notes.append(f"As you chose, {quoted(chosen)} is taken for on in {names}.")
    is_on = body.where(lambda word: IS_ON.get(word, False))
    np.copyto(is_on, body.where(lambda word: word == chosen), where=follows)
    return is_on
