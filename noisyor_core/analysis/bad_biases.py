"""The two networks that meet at a bad bias, and the polynomial that has it as a root.

With one weight there is essentially one contest on s outputs. To agree on every smaller set, one
side must have a further input for each even subset of the outputs, and the other for each odd one.
That takes a fan-in of 2^(s − 2). So each doubling of the fan-in adds just one polynomial.
"""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from noisyor_core.analysis.gaps import LeastGap
from noisyor_core.analysis.polynomials import Difference
from noisyor_core.analysis.rivals import Contest, widest_contest
from noisyor_core.analysis.roots import zeros
from noisyor_core.analysis.wording import exactly, factor_in_words
from noisyor_core.model.network import Network
from noisyor_core.paper.classes import NetworkClass


class BadPair(NamedTuple):
    """Two inequivalent networks that give the same draws at the bias `p_off`."""

    p_off: float
    networks: tuple[Network, Network]
    polynomial: tuple[Fraction, ...]
    """The coefficients of 1, p, p², … in Q¹ − Q² on all their outputs, common factors left out."""
    equation: str
    """The same in factors, set equal."""


def bad_pairs(
    curve: LeastGap, chosen: NetworkClass, within: Network | None = None
) -> list[BadPair]:
    """A pair for each bad bias of the curve. For a network's gap, the first is a part of it."""
    meeting: dict[float, BadPair] = {}
    for contest, difference in zip(curve.contests, curve.differences, strict=True):
        for p_off in set(zeros(difference.core)) - meeting.keys() if curve.bad else ():
            own = contest.difference(chosen)  # the curve's may have its sides exchanged
            pair = contest.networks(chosen, p_off, curve.leak, within)
            meeting[p_off] = BadPair(p_off, pair, own.expanded_core(), equation(own))
    return [meeting[p_off] for p_off in sorted(meeting)]


def equation(difference: Difference) -> str:
    """Where the difference is 0, as an equation between the factors that the sides do not share."""
    sides = difference.ours, difference.theirs
    return " = ".join(
        " ".join(factor_in_words(exactly(w), times) for w, times in side) or "1" for side in sides
    )


class Parity(NamedTuple):
    """The contest on `size` outputs whose edges all have the weight `eta`."""

    size: int
    eta: float

    @property
    def network_class(self) -> NetworkClass:
        """The smallest class that holds it."""
        return NetworkClass(2 ** (self.size - 2), (self.eta,))

    @property
    def contest(self) -> Contest:
        *rows, _no_edge = product((self.eta, 1.0), repeat=self.size)
        even, odd = (tuple(row for row in rows if row.count(self.eta) % 2 == n) for n in (0, 1))
        return Contest(tuple(range(self.size)), even, odd)

    @property
    def bad(self) -> tuple[float, ...]:
        """
        >>> Parity(size=3, eta=0.25).bad == (1 / 9,)
        True
        """
        return zeros(self.contest.difference(self.network_class).core)


def parities(fan_in: int, eta: float) -> list[Parity]:
    """The contests that give every bad bias of the class with this fan-in and one weight."""
    return [Parity(size, eta) for size in range(3, widest_contest(fan_in) + 1)]
