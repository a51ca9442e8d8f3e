"""The rows that the unaided likelihood learner needs at each bias, predicted with no simulation.

In each round of SEQs the truth must beat every candidate with another outcome. If one row's
log-likelihood ratio has mean K and standard deviation s, it does so on N rows with chance about
Φ(√N·K/s). The product of these chances is solved for N.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from noisyor_core.analysis.curves import Interval
from noisyor_core.analysis.duels import Course, Duel, course, log_ratio
from noisyor_core.analysis.gaps import structure_curve
from noisyor_core.analysis.roots import boundary
from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import silence, subset_products
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.queries import Assumptions

RECOVERY = 0.9
"""The share of runs that are to end with the exact network."""

MAX_DUEL_CELLS = 100_000

_PLAIN_BIAS = 1 / math.sqrt(3)  # nothing ties here by accident
_NEAR_ENOUGH = 1e-5  # to a bad bias, for the learner to take it for one
_BIASES_AT_ONCE, _CELLS_AT_ONCE = 500, 2**17
# ln Φ as a table, as SciPy's takes longer to import than a whole curve takes to compute.
_SCORES = np.linspace(0, 8, 801)
_LOG_PHI = np.log1p([-math.erfc(score / math.sqrt(2)) / 2 for score in _SCORES])


class RowsCurve:
    """The predicted rows for one network, as a function of p."""

    def __init__(self, structure: Structure, chosen: NetworkClass, leak: float) -> None:
        self._structure, self._class, self._leak = structure, chosen, leak
        self._course = self._course_at(_PLAIN_BIAS)

    def __call__(self, p_off: ArrayLike) -> Floats:
        """The rows at each bias. They are infinite for a twin, and grow so towards a bad bias."""
        p = np.atleast_1d(np.asarray(p_off, dtype=float))
        duels, ends_tied = self._course
        if ends_tied:
            return np.full(len(p), np.inf)
        what = "probabilities to predict the rows at all these biases"
        refuse_above(MAX_DUEL_CELLS * 1000, len(p) * _cells(duels), what, "List fewer biases.")
        parts = np.array_split(p, 1 + len(p) // _BIASES_AT_ONCE)
        return np.hstack([self._rows(duels, part) for part in parts]).clip(min=1)

    def at(self, p_off: float) -> int | None:
        """None if no number does.

        Exactly at a bad bias the learner sees the tie and keeps both wirings, so other outputs
        may yet decide. Just beside it the learner trusts a lead that is mostly noise.
        """
        rows = self(p_off)[0]
        if rows < math.inf:
            return math.ceil(rows)
        is_bad = any(abs(p_off - bad) < _NEAR_ENOUGH for bad in self.bad)
        return self.but_for_ties(p_off) if is_bad and not self._course_at(p_off).ends_tied else None

    def but_for_ties(self, p_off: float) -> int:
        """The rows that settle all that rows can."""
        return math.ceil(self._rows(self._course_at(p_off).duels, np.array([p_off]))[0])

    @cached_property
    def cheapest(self) -> float | None:
        """The bias that needs fewest rows, to three places; None if no bias will do."""
        coarse = np.arange(0, 1000, 20)
        if (rows := self(coarse / 1000)).min() == math.inf:
            return None
        fine = (coarse[rows.argmin()] + np.arange(-19, 20)).clip(min=0) / 1000
        return float(fine[self(fine).argmin()])

    @cached_property
    def bad(self) -> tuple[float, ...]:
        """The biases between 0 and 1 towards which the rows grow without bound.

        They are found among the network's bad biases. If those are out of reach, or part of the
        network has a twin, none is listed.
        """
        try:
            biases = np.array(structure_curve(self._structure, self._class, self._leak).bad or ())
        except InputError:
            return ()
        return tuple(biases[self(biases) == math.inf].tolist())

    def _course_at(self, p_off: float) -> Course:
        found = course(self._structure, Assumptions(self._class, p_off, self._leak))
        cells = _cells(found.duels)
        remedy = "Lower the fan-in or the number of weight values."
        refuse_above(MAX_DUEL_CELLS, cells, "probabilities a bias to predict the rows", remedy)
        return found

    def _rows(self, duels: Sequence[Duel], p: Floats) -> Floats:
        if not duels or not len(p):
            return np.ones(len(p))
        groups = [[d for d in duels if d.width == w] for w in {duel.width for duel in duels}]
        leads = np.hstack([self._leads(group, p) for group in groups])
        times = np.array([duel.times for group in groups for duel in group])
        least = leads.min(axis=1)
        relative = leads / np.where(least > 0, least, 1)[:, None]

        def is_enough(score: Floats) -> Floats:
            chances = np.interp(score[:, None] * relative, _SCORES, _LOG_PHI) @ times
            return chances >= math.log(RECOVERY)

        # The score √N·K/s that the hardest duel must reach.
        score = boundary(is_enough, np.full(len(p), _SCORES[-1]), np.zeros(len(p)), 20)
        with np.errstate(divide="ignore"):
            return (score / least) ** 2

    def _leads(self, duels: Sequence[Duel], p: Floats) -> Floats:
        """K/s for each bias (rows) and each of these duels (columns), which have one width."""
        width = duels[0].width
        truths = list(dict.fromkeys(duel.truth for duel in duels))
        own = [truths.index(duel.truth) for duel in duels]
        fails, powers = self._factors([*truths, *(duel.rival for duel in duels)], width)
        no_leak = subset_products(np.full(width, 1 - self._leak))
        leads = []
        for part in np.array_split(p, min(len(p), 1 + len(p) * powers.shape[1] // _CELLS_AT_ONCE)):
            logs = np.log(silence(fails, part[:, None]).clip(min=1e-300)) @ powers
            tables = np.exp(logs).reshape(len(part), -1, 1 << width) * no_leak
            mean, spread = log_ratio(tables[:, own], tables[:, len(truths) :])
            leads.append(mean / spread)
        return np.vstack(leads)

    def _factors(self, subnetworks: Sequence[Subnetwork], width: int) -> tuple[Floats, Floats]:
        """The distinct factors of Equation 4, and each one's power in every Q_Y of these."""
        places = {(self._class.absent,) * width: 0}  # an input that has only weak edges
        used = [[places.setdefault(row, len(places)) for row in rows] for rows in subnetworks]
        inputs = np.array([np.bincount(rows, minlength=len(places)) for rows in used], dtype=float)
        if self._class.n_inputs:
            inputs[:, 0] = self._class.n_inputs - inputs.sum(axis=1)
        products = subset_products(np.array(list(places)))
        fails = np.unique(products)
        return fails, np.array([(inputs @ (products == w)).ravel() for w in fails])


def rows_curve(network: Network, chosen: NetworkClass | None = None) -> RowsCurve:
    """For a learner that is told this class, by default the network's own."""
    chosen = chosen or network_class(like=network)
    chosen.require(network)
    return _curve(Structure.of(network.eta, chosen.absent), chosen, network.common_leak)


def rows_by_likelihood(network: Network, chosen: NetworkClass | None = None) -> int | None:
    """The rows at the network's own bias; None if no number does.

    >>> from noisyor_core import example
    >>> rows_by_likelihood(example("bad-bias")) is None
    True
    """
    return rows_curve(network, chosen).at(network.common_p_off)


def within_reach(biases: Floats, needed: Floats, rows: float) -> list[Interval]:
    """The biases that this many rows serve, from the rows `needed` on a grid.

    1/√N is nearly linear in p, even through a bad bias, so the ends are interpolated in it.
    """
    spare = needed**-0.5 - rows**-0.5
    is_served = spare >= 0
    n = np.flatnonzero(is_served[:-1] != is_served[1:])
    ends = biases[n] + (biases[n + 1] - biases[n]) * spare[n] / (spare[n] - spare[n + 1])
    ends = np.r_[biases[:1][is_served[:1]], ends, biases[-1:][is_served[-1:]]]
    return list(zip(ends[::2].tolist(), ends[1::2].tolist(), strict=True))


def _cells(duels: Sequence[Duel]) -> int:
    return sum(1 << duel.width for duel in duels)


_curve = lru_cache(maxsize=32)(RowsCurve)
