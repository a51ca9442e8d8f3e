"""Biases, intervals and numbers of rows in words, the same in the app and the command."""

from collections.abc import Sequence

from noisyor_core.analysis.curves import Interval
from noisyor_core.model.numbers import counted, some_of, written

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def bias_in_words(p_off: float) -> str:
    """Exactly if that is short, else to six places.

    >>> bias_in_words(1 / 9), bias_in_words(0.2612038749637414)
    ('1/9', '0.261204')
    """
    return written(p_off) if len(written(p_off)) <= 8 else f"{p_off:.6f}"


def biases_listed(biases: Sequence[float], most: int | None = None) -> str:
    return some_of([bias_in_words(p_off) for p_off in biases], most)


def intervals_listed(intervals: Sequence[Interval], most: int | None = None) -> str:
    return some_of([f"[{low:.6f}, {high:.6f}]" for low, high in intervals], most)


def size_in_words(number: float, digits: int = 3) -> str:
    """A gap, an α or a bound.

    >>> size_in_words(0.0102), size_in_words(4.47e-5), size_in_words(1e-6)
    ('0.0102', '4.47×10⁻⁵', '10⁻⁶')
    """
    if 10**digits - 0.5 <= number < 10**6:
        return f"{number:,.0f}"
    mantissa, _, exponent = f"{number:.{digits}g}".partition("e")
    if not exponent:
        return mantissa
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if mantissa == "1" else f"{mantissa}×{power}"


def count_in_words(count: int, noun: str) -> str:
    return counted(count, noun) if count < 10**9 else f"{size_in_words(count)} {noun}s"


def rows_in_words(rows: int | None) -> str:
    return "infinitely many rows" if rows is None else count_in_words(rows, "row")
