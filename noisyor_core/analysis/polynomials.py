"""Equation 4 in fractions: Q_Y(p) as a polynomial, and the difference between two of them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial

from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import exact
from noisyor_core.model.structure import Row

Factors = tuple[tuple[Fraction, int], ...]
"""∏ (p + (1 − p)·w)^times as sorted (w, times), for w < 1. Equal only for equal polynomials."""

Coefficients = tuple[Fraction, ...]


@lru_cache(maxsize=2**16)
def all_fail(row: Row) -> Fraction:
    """The chance that every edge of this row fails."""
    return math.prod(map(exact, row), start=Fraction(1))


def factors(rows: Iterable[tuple[Row, int]]) -> Factors:
    """Q_Y, from each row of weights towards Y and the number of inputs that have it."""
    times: Counter[Fraction] = Counter()
    for row, count in rows:
        times[all_fail(row)] += count
    return tuple(sorted((w, count) for w, count in times.items() if w != 1 and count))


def q_factors(network: Network, outputs: Sequence[int]) -> Factors:
    """Q_Y of a network, leak aside."""
    rows = network.eta[:, list(outputs)]
    return factors(Counter(map(tuple, rows[(rows != 1).any(axis=1)].tolist())).items())


def degree(product: Factors) -> int:
    return sum(times for _, times in product)


def evaluated(product: Factors, p_off: Floats) -> Floats:
    """Its value at each bias."""
    values = (silence(np.array(float(w)), p_off) ** times for w, times in product)
    return math.prod(values, start=np.ones_like(p_off))


def expanded(product: Factors) -> Coefficients:
    """The coefficients of 1, p, p², ….

    >>> print(*expanded(((Fraction(1, 2), 2),)))
    1/4 1/2 1/4
    """
    return _multiplied((w, 1 - w) for w, times in product for _ in range(times))


class Difference(NamedTuple):
    """Q¹_Y − Q²_Y = shared · (ours − theirs), for a set Y of `size` outputs."""

    shared: Factors
    ours: Factors
    theirs: Factors
    size: int

    @classmethod
    def between(cls, first: Factors, second: Factors, size: int) -> "Difference":
        one, other = Counter(dict(first)), Counter(dict(second))
        shared, ours, theirs = (tuple(c.items()) for c in (one & other, one - other, other - one))
        return cls(shared, ours, theirs, size)

    @property
    def vanishes(self) -> bool:
        """Whether the two polynomials are the same."""
        return self.ours == self.theirs

    @property
    def core(self) -> Coefficients:
        """ours − theirs, as the coefficients of pⁿ, pⁿ⁻¹(1 − p), …, (1 − p)ⁿ.

        In this form the cancelling is done in fractions, so floats keep even a tiny gap's digits.
        """
        return _core(self.ours, self.theirs)

    def expanded_core(self) -> Coefficients:
        """ours − theirs, as the coefficients of 1, p, p², … up to the last that is not 0."""
        ours, theirs = (np.array(expanded(side), dtype=object) for side in (self.ours, self.theirs))
        return tuple(polynomial.polysub(ours, theirs))

    def unsigned(self) -> "Difference":
        """The same for a difference and its negative."""
        ours, theirs = sorted([self.ours, self.theirs])
        return self._replace(ours=ours, theirs=theirs)


@lru_cache(maxsize=2**14)
def _core(ours: Factors, theirs: Factors) -> Coefficients:
    length = max(degree(ours), degree(theirs))

    def padded(side: Factors) -> Coefficients:
        side = (*side, (Fraction(1), length - degree(side)))
        return _multiplied((Fraction(1), w) for w, times in side for _ in range(times))

    return tuple(a - b for a, b in zip(padded(ours), padded(theirs), strict=True))


def _multiplied(lines: Iterable[tuple[Fraction, Fraction]]) -> Coefficients:
    product = np.array([Fraction(1)], dtype=object)
    for line in lines:
        product = np.convolve(product, np.array(line, dtype=object))
    return tuple(product)
