"""Where a difference of polynomials is 0 and where it turns, for p strictly between 0 and 1."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from noisyor_core.analysis.polynomials import Coefficients, Difference, degree
from noisyor_core.model.network import Floats

_NARROWEST = Fraction(1, 2**56)  # relative: finer than a float
_SIMPLE_DENOMINATOR = 10_000


@lru_cache(maxsize=2**14)
def zeros(core: Coefficients) -> tuple[float, ...]:
    """Every root of a `Difference.core`, double ones too.

    Descartes' rule of signs is applied in whole numbers while the interval is halved, so no root
    is lost to rounding, however close to another it lies.

    >>> zeros((Fraction(8), Fraction(-1)))
    (0.1111111111111111,)
    """
    n = len(core) - 1
    bernstein = [c / math.comb(n, j) for j, c in enumerate(reversed(core))]
    scale = math.lcm(*(c.denominator for c in bernstein))
    found = _isolated([int(c * scale) for c in bernstein], Fraction(0), Fraction(1))
    return tuple(sorted({p for root in found if 0 < (p := _simplest(root, core)) < 1}))


def turning_points(difference: Difference) -> Floats:
    """Biases that include every p at which the difference has slope 0."""
    # In t = (1 − p)/p the difference is core(t) · ∏ (1 + w·t)^times / (1 + t)^degree. The zeros of
    # its logarithmic derivative are those of a short polynomial, however many inputs there are.
    core = np.array(difference.core, dtype=float)
    core /= np.abs(core).max() or 1
    whole_degree = len(core) - 1 + degree(difference.shared)
    slope, rest = polynomial.polyder(core), core
    for w, times in np.array([*difference.shared, (1, -whole_degree)], dtype=float):
        line = [1, w]
        slope = polynomial.polyadd(polynomial.polymul(slope, line), times * w * rest)
        rest = polynomial.polymul(rest, line)
    t = polynomial.polyroots(polynomial.polytrim(slope, 1e-200)).real
    return 1 / (1 + t[t > 0])


def boundary(
    holds: Callable[[Floats], NDArray], inside: Floats, outside: Floats, halvings: int = 40
) -> Floats:
    """Bisect many brackets at once for the last point at which `holds` is still true."""
    for _ in range(halvings):
        middle = (inside + outside) / 2
        held = holds(middle)
        inside, outside = np.where(held, middle, inside), np.where(held, outside, middle)
    return inside


def _isolated(bernstein: list[int], low: Fraction, high: Fraction) -> Iterator[Fraction]:
    signs = [c > 0 for c in bernstein if c]
    if all(a == b for a, b in pairwise(signs)):
        return
    middle = (low + high) / 2
    if high - low <= _NARROWEST * low:
        yield middle
        return
    left, right = _halves(bernstein)
    if right[0] == 0:
        yield middle
    yield from _isolated(left, low, middle)
    yield from _isolated(right, middle, high)


def _halves(bernstein: list[int]) -> tuple[list[int], list[int]]:
    """De Casteljau's subdivision, scaled so that it stays in whole numbers."""
    left, right = [], []
    while bernstein:
        left.append(bernstein[0] << len(bernstein))
        right.append(bernstein[-1] << len(bernstein))
        bernstein = [a + b for a, b in pairwise(bernstein)]
    return left, right[::-1]


def _simplest(root: Fraction, core: Coefficients) -> float:
    """The root as a simple fraction such as 1/9, if it is exactly that."""
    p, n = root.limit_denominator(_SIMPLE_DENOMINATOR), len(core) - 1
    is_root = sum(c * p ** (n - j) * (1 - p) ** j for j, c in enumerate(core)) == 0
    return float(p if is_root and abs(p - root) < 1e-15 else root)
