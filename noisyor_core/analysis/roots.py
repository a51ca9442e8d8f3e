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

_ROOT_BITS = 56  # finer than a float
_TURN_BITS = 32
_DEEPEST = 256  # halvings; a root nearer to 0 than that is placed less well
_SIMPLE_DENOMINATOR = 10_000


@lru_cache(maxsize=2**14)
def zeros(core: Coefficients) -> tuple[float, ...]:
    """Every root of a `Difference.core`, double ones too.

    Descartes' rule of signs is applied in whole numbers while the interval is halved, so no root
    is lost to rounding, however close to another it lies.

    >>> zeros((Fraction(8), Fraction(-1)))
    (0.1111111111111111,)
    """
    found = _roots(core, _ROOT_BITS)
    return tuple(sorted({p for root in found if 0 < (p := _simplest(root, core)) < 1}))


def turning_points(difference: Difference) -> list[float]:
    """Every p at which the difference has slope 0."""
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
    return [float(p) for p in _roots(tuple(map(Fraction, slope.tolist())), _TURN_BITS)]


def boundary(
    holds: Callable[[Floats], NDArray], inside: Floats, outside: Floats, halvings: int = 44
) -> Floats:
    """Bisect many brackets at once for the last point at which `holds` is still true."""
    for _ in range(halvings):
        middle = (inside + outside) / 2
        held = holds(middle)
        inside, outside = np.where(held, middle, inside), np.where(held, outside, middle)
    return inside


def _roots(core: Coefficients, bits: int) -> Iterator[Fraction]:
    n = len(core) - 1
    bernstein = [c / math.comb(n, j) for j, c in enumerate(reversed(core))]
    scale = math.lcm(*(c.denominator for c in bernstein))
    # Each entry stands for the interval from start / 2^depth to (start + 1) / 2^depth.
    stack = [([int(c * scale) for c in bernstein], 0, 0)]
    while stack:
        coefficients, start, depth = stack.pop()
        if min(coefficients) >= 0 or max(coefficients) <= 0:
            continue
        left, right = _halves(coefficients)
        is_narrow = start >> bits or depth == _DEEPEST
        if is_narrow or right[0] == 0:
            yield Fraction(2 * start + 1, 2 << depth)
        if not is_narrow:
            stack += [(left, 2 * start, depth + 1), (right, 2 * start + 1, depth + 1)]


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
    return float(p if is_root and abs(p / root - 1) < 1e-15 else root)
