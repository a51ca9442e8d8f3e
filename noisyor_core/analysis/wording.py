"""Biases, gaps, rows and twins in words, the same wherever the product speaks of them."""

from collections.abc import Sequence
from fractions import Fraction

from noisyor_core.model.numbers import counted, some_of, written

TWINS = "Twins are wired differently, yet give the same draws at every bias."
NO_TWIN = "No other network of the class gives the same draws as this one at every bias."

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def bias_in_words(p_off: float) -> str:
    """Exactly if that is short, else to six places.

    >>> bias_in_words(1 / 9), bias_in_words(0.2612038749637414)
    ('1/9', '0.261204')
    """
    return written(p_off) if len(written(p_off)) <= 8 else f"{p_off:.6f}"


def biases_listed(biases: Sequence[float], most: int | None = None) -> str:
    return some_of([bias_in_words(p_off) for p_off in biases], most)


def intervals_listed(
    intervals: Sequence[tuple[float, float]], most: int | None = None, places: int = 6
) -> str:
    return some_of([f"[{low:.{places}f}, {high:.{places}f}]" for low, high in intervals], most)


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
    power = "10" + raised(int(exponent))
    return power if mantissa == "1" else f"{mantissa}×{power}"


def raised(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS) if power != 1 else ""


def exactly(number: Fraction) -> str:
    """As a fraction or as a decimal, whichever is shorter.

    >>> exactly(Fraction(1, 16)), exactly(Fraction(9, 100))
    ('1/16', '0.09')
    """
    decimal = repr(float(number))
    return min([str(number)] + [decimal] * (Fraction(decimal) == number), key=len)


def factor_in_words(all_fail: str, times: int = 1) -> str:
    """A factor of Equation 4, from the chance that all of an input's edges into Y fail."""
    return ("p" if all_fail == "0" else f"(p + (1−p)·{all_fail})") + raised(times)


def count_in_words(count: int, noun: str) -> str:
    return counted(count, noun) if count < 10**9 else f"{size_in_words(count)} {noun}s"


def rows_in_words(rows: int | None) -> str:
    return "infinitely many rows" if rows is None else count_in_words(rows, "row")


def about_rows(rows: float | None) -> str:
    """A prediction, to the two digits that it deserves.

    >>> about_rows(57_312), about_rows(None)
    ('about 57,000 rows', 'infinitely many rows')
    """
    if rows is None or rows == float("inf"):
        return rows_in_words(None)
    return "about " + rows_in_words(int(float(f"{rows:.2g}")))


def tie_in_words(outputs: str, p_off: float | None = None) -> str:
    """Why no rows tell two networks apart on these outputs: at this bad bias, or as twins."""
    if p_off is None:
        return f"These two are twins on {outputs}. {TWINS}"
    return f"p = {bias_in_words(p_off)} is a bad bias: these two give the same draws on {outputs}."
