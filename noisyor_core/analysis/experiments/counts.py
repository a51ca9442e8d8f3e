"""Lists of counts as people type them, where a comma may part values or thousands."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from noisyor_core.errors import InputError
from noisyor_core.model.numbers import as_list, whole_number

Counts = int | str | Iterable[int]

_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_SPACED = re.compile(r"\s*;\s*|\s*,\s+|\s+,?")


def read_counts(values: Counts, name: str, least: int) -> tuple[int, ...]:
    """The distinct counts, in rising order.

    >>> read_counts("500, 1,500, 2,500", "rows", 0), read_counts("100,300", "rows", 0)
    ((500, 1500, 2500), (100, 300))
    """
    counts = set()
    for value in as_list(_ungrouped(values, name) if isinstance(values, str) else values, name):
        with suppress(ValueError):
            value = float(value) if isinstance(value, str) else value
        counts.add(whole_number(value, name, least))
    return tuple(sorted(counts))


def _ungrouped(text: str, name: str) -> str:
    """Of the two ways to read the commas, the one that gives a rising list of plain numbers."""
    words = _SPACED.split(text.strip().removesuffix(","))
    parted = ",".join(words)
    grouped = ",".join(
        word.replace(",", "") if _GROUPED.fullmatch(word) else word for word in words
    )
    if not re.search(r"\b[1-9]\d{0,2},\d{3}\b", text):
        return parted
    # In "1,500" alone nothing shows which is meant; "100,300" is the way that lists are written.
    is_unclear = name == "rows" and re.fullmatch(r"\d,[1-9]\d\d", parted)
    readings = [grouped, parted] if len(words) > 1 else [parted, grouped]
    for reading in filter(_is_rising, readings):
        if not is_unclear and (len(words) > 1 or reading == parted or ",0" in parted):
            return reading
    raise InputError(
        f"In {name}, a comma may part two values or mark thousands. "
        "Write 1500 for 1,500, and put a space after each comma between values."
    )


def _is_rising(text: str) -> bool:
    parts = text.split(",")
    is_plain = all(re.fullmatch(r"0|[1-9]\d{0,30}", part) for part in parts)
    return is_plain and all(int(a) < int(b) for a, b in pairwise(parts))
