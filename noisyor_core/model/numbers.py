"""Numbers as people type them, the fractions that they mean, and counts in sentences."""

import math
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above

Number = float | Fraction | str

_MOST_LISTED = 100_000
_SHORT_DECIMAL = 12  # digits; anything longer is more likely a rounded fraction than typed


def probability(value: object, what: str) -> float:
    """Read a number from 0 to 1, given as a number or as text such as "0.25" or "1/9"."""
    try:
        if isinstance(value, str):
            # Not Fraction(value): it would work out every digit of "1e999999999".
            top, slash, bottom = value.partition("/")
            number = float(top) / (float(bottom) if slash else 1)
        else:
            number = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, ArithmeticError):
        number = math.nan
    if not 0 <= number <= 1:
        raise InputError(
            f"{what} must be a number from 0 to 1, such as 0.5 or 1/9, not {reprlib.repr(value)}."
        )
    return abs(number)  # -0.0 would not match 0.0 byte for byte


def probabilities(values: Number | Iterable[Number], what: str) -> tuple[float, ...]:
    """Read one probability, several, or a comma-separated list of them."""
    return tuple(probability(value, what) for value in as_list(values, what))


def as_list(values: Any, what: str) -> list[Any]:
    """One value, several, or the parts of a comma-separated text."""
    if isinstance(values, str):
        values = map(str.strip, values.split(",", _MOST_LISTED))
    listed = list(islice(values, _MOST_LISTED + 1)) if np.iterable(values) else [values]
    refuse_above(_MOST_LISTED, len(listed), f"or more values for {what}", "List fewer.")
    return listed


def whole_number(value: object, what: str, least: int = 0) -> int:
    """Read a count or a seed. A float is fine if it is whole, as 1e6 is."""
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if is_whole and not isinstance(value, bool):
        number = int(value)  # type: ignore[call-overload]
        if number >= least:
            return number
    raise InputError(f"{what} must be a whole number, {least} or more, not {reprlib.repr(value)}.")


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The fraction that a float stands for, so that equality never needs a tolerance.

    >>> exact(0.1), exact(1 / 9)
    (Fraction(1, 10), Fraction(1, 9))
    """
    number = float(number)
    if float(f"{number:.{_SHORT_DECIMAL}g}") != number:
        simple = Fraction(number).limit_denominator(10**6)
        if float(simple) == number:
            return simple
    return Fraction(repr(number))


def written(number: float) -> str:
    """Short text that `probability` reads back as the very same number.

    >>> written(0.25), written(1 / 9), written(1.0)
    ('0.25', '1/9', '1')
    """
    decimal, fraction = repr(float(number)).removesuffix(".0"), str(exact(number))
    return fraction if len(decimal) > max(_SHORT_DECIMAL, len(fraction)) else decimal


def brief(number: float) -> str:
    """For a label: as it is written if that is short, and else rounded, but never to 1.

    >>> brief(1 / 9), brief(0.41234567), brief(0.99996123)
    ('1/9', '0.412', '0.99996')
    """
    if len(text := written(number)) <= 6:
        return text
    return next((text for n in range(3, 17) if (text := f"{number:.{n}g}") != "1"), text)


def percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.001, 0.304, 0.999, 1)]
    ['0%', '<1%', '30%', '>99%', '100%']
    """
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    """A count with its noun, for sentences.

    >>> counted(1, "row"), counted(4000, "row")
    ('1 row', '4,000 rows')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def some_of(items: Sequence[str], most: int | None = 6) -> str:
    """The first few, and how many more there are.

    >>> some_of("abc"), some_of("abc", most=1), some_of([])
    ('a, b, c', 'a and 2 more', 'none')
    """
    shown = items[:most]
    more = len(items) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "") or "none"
