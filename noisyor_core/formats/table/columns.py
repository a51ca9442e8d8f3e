"""Which columns are outputs, and which of their words mean on."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import ID_NAME, IS_ON, SPELLINGS, is_number, listed, quoted
from noisyor_core.formats.table.choices import ChoiceNeededError
from noisyor_core.formats.table.sheet import Column, Sheet

_REMARK_NAME = re.compile(r"(remark|note|comment)s?", re.IGNORECASE)
_OBVIOUS_PAIRS = [
    {"absent": False, "present": True},
    {"unchecked": False, "checked": True},
    {"negative": False, "positive": True},
    {"off": False, "on": True},
    *({tick: True} for tick in "x✓✔√☑"),
]

Meaning = dict[str, bool]


class Outputs(NamedTuple):
    columns: list[int]
    pair: set[str]
    """The two values, such as 1 and 2, of the outputs that are not in 0/1 or the like."""


def find_outputs(sheet: Sheet, columns: Sequence[int], on: str | None) -> Outputs:
    """The columns that are not plainly something else. They may still hold stray values."""
    written = {j: sheet.written[j] for j in columns if j in sheet.written}
    labels = {j for j, column in written.items() if column.is_varied or _is_label(sheet, j)}
    if sheet.names and not sheet.names[0] and len(sheet.bits) <= 2 and sheet.width > 1:
        labels.add(0)  # the row numbers 0 and 1
    values = {j: set(column.tally) for j, column in written.items() if j not in labels}
    odd = {j: words for j, words in values.items() if not _obvious(words, on)}
    n_usual = len(set(columns) - labels - odd.keys())
    pair = _pair([words for words in odd.values() if len(words) <= 2], n_usual, on)
    used = set().union(*(words for j, words in values.items() if j not in odd))
    labels |= {j for j in odd if not odd[j] <= pair and not _is_binary(written[j], pair, used)}
    return Outputs([j for j in columns if j not in labels], pair)


def meanings(sheet: Sheet, outputs: Outputs, on: str | None) -> tuple[dict[int, Meaning], bool]:
    """What each word of the written columns means, and whether 0/1 columns are to be flipped."""
    pair = outputs.pair
    values = {j: set(sheet.written[j].tally) for j in outputs.columns if j in sheet.written}
    found = {j: _obvious(words, on) for j, words in values.items()}
    for j in values:
        if not found[j] and not values[j] <= pair:
            raise stray_error(sheet, j)
    coded = [j for j in values if not found[j]]
    if not coded:
        if on is None or on in IS_ON or any(each and each.get(on) for each in found.values()):
            return {j: each or {} for j, each in found.items()}, IS_ON.get(on or "") is False
        if on == "2" and all(set(sheet.column(j).tally) == {"1"} for j in outputs.columns):
            return dict.fromkeys(values, IS_ON), True
        raise InputError(f"No cell holds {quoted(on)}, so it cannot be what means on.")
    names = [sheet.handle(j) for j in coded]
    if on is None or on not in pair:
        column = sheet.written[coded[0]]
        place = sheet.place(coded[0], column.holds(values[coded[0]] - IS_ON.keys()))
        question = f"{place}. Which value means on in {listed(names)}?"
        raise ChoiceNeededError(question, "on", sorted(pair), names)
    chosen = {word: word == on for word in pair}
    return {j: each or chosen for j, each in found.items()} | _constant(
        sheet, outputs, chosen
    ), False


def stray_error(sheet: Sheet, j: int) -> ChoiceNeededError:
    column = sheet.column(j)
    by_rarity = sorted(sorted(column.tally), key=column.tally.__getitem__)
    stray = next((word for word in by_rarity if word not in IS_ON), by_rarity[0])
    question = (
        f"{sheet.place(j, column.holds([stray]))}. An output has two values, such as 0 and 1, but "
        f"this column has {listed(sorted(column.tally))}. Mend the cell, or leave the column out."
    )
    return ChoiceNeededError(question, "leave_out", [sheet.handle(j)])


def _obvious(words: set[str], on: str | None) -> Meaning | None:
    """The meaning of a column's words, where nobody need be asked."""
    for meaning in IS_ON, *_OBVIOUS_PAIRS:
        if words <= meaning.keys() and (meaning is IS_ON or meaning.get(on or "", True)):
            return meaning
    return None


def _is_label(sheet: Sheet, j: int) -> bool:
    """Whether the column's name says that it holds ids or remarks."""
    name = sheet.name(j)
    is_row_names = j == 0 and sheet.names is not None and not name
    is_named = is_row_names or ID_NAME.fullmatch(name) or _REMARK_NAME.fullmatch(name)
    return bool(is_named) and not sheet.written[j].tally.keys() <= IS_ON.keys()


def _pair(columns: list[set[str]], n_usual: int, on: str | None) -> set[str]:
    """The commonest two values. In a lone column among usual outputs they are a class label."""
    times = Counter(frozenset(words) for words in columns)
    common = [words for words, _ in times.most_common(20)]
    candidates = [a | b for a in common for b in common if len(a | b) <= 2]

    def support(pair: frozenset[str]) -> tuple[bool, int, int]:
        n_columns = sum(count for words, count in times.items() if words <= pair)
        return on in pair and on not in IS_ON, n_columns, pair in times and len(pair)

    best = max(candidates, key=support, default=frozenset())
    pair = {"1", "2"} if best == {"2"} else set(best)
    is_shared = times[best] > 1 and len(best) == 2
    return pair if on in pair or is_shared or n_usual < 2 else set()


def _is_binary(column: Column, pair: set[str], used: set[str]) -> bool:
    """Whether its other values are slips, and not what a score, an age or a label is made of."""
    tally = column.tally
    # F is a sex as often as it is false: a letter counts beside its opposite, or if others use it.
    usual = {word for two in SPELLINGS for word in two if word not in "ftny" or {*two} <= {*tally}}
    values = max(usual | used, pair, key=lambda words: sum(tally[word] for word in words))
    others = [word for word in tally if word not in values]
    n_others, rows = sum(tally[word] for word in others), tally.total()
    is_scale = sum(map(is_number, others)) >= 3
    return n_others <= max(min(1, rows / 2), rows * (0.02 if is_scale else 0.25))


def _constant(sheet: Sheet, outputs: Outputs, chosen: Meaning) -> dict[int, Meaning]:
    """A column of only 1s follows the pair 1/2, unless it could as well follow 0/1."""
    values = {j: set(sheet.column(j).tally) for j in outputs.columns}
    others = set().union(*(words for words in values.values() if not words <= outputs.pair))
    constant = [j for j, words in values.items() if words <= outputs.pair & IS_ON.keys()]
    for j in constant:
        if any(word in others and IS_ON[word] != chosen[word] for word in values[j]):
            raise InputError(
                f"Column {sheet.called(j)} holds only {listed(sorted(values[j]))}, which is on in "
                "some columns and off in others. Write all outputs as 0 and 1."
            )
    return dict.fromkeys(constant, chosen)
