"""The rows that the unaided likelihood learner needs at each bias, predicted with no simulation.

In each round of SEQs the truth must beat every candidate with another outcome. If one row's
log-likelihood ratio has mean K and standard deviation s, it does so on N rows with chance about
Φ(√N·K/s). The product of these chances is solved for N.
"""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from noisyor_core.analysis.roots import boundary
from noisyor_core.model.distribution import patterns, silence, subset_products
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork, matrix
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.incremental import learner
from noisyor_core.paper.likelihood import HOPELESS_ROWS
from noisyor_core.paper.oracles import ExactOracle
from noisyor_core.paper.queries import Assumptions

RECOVERY = 0.9
"""The share of runs that are to end with the exact network."""

_PLAIN_BIAS = 1 / math.sqrt(3)  # at which different duels are not equally hard by accident
_LEAST_CHANCE = 1e-14  # as in the learner's own likelihoods


class RowsCurve:
    """The predicted rows for one network, as a function of p."""

    def __init__(self, structure: Structure, chosen: NetworkClass, leak: float) -> None:
        self._duels = list(_duels(structure, chosen, leak))
        self._class, self._leak = chosen, leak

    def __call__(self, p_off: ArrayLike) -> Floats:
        """The rows at each bias; infinite where no number does."""
        from scipy.special import log_ndtr  # slow to import

        p = np.atleast_1d(np.asarray(p_off, dtype=float))
        leads = np.array([_lead(self._q(a, p), self._q(b, p)) for a, b, _ in self._duels])
        times = np.array([count for *_, count in self._duels])
        least = leads.min(axis=0).clip(min=1e-30)
        ends = (NormalDist().inv_cdf(RECOVERY ** (1 / n)) for n in (times.sum(), 1))
        enough, too_few = (end / least for end in ends)
        roots = boundary(
            lambda root: times @ log_ndtr(root * leads) >= math.log(RECOVERY), enough, too_few, 16
        )
        return np.where(roots**2 < HOPELESS_ROWS, np.ceil(roots**2), np.inf)

    def at(self, p_off: float) -> int | None:
        rows = self(p_off)[0]
        return int(rows) if rows < math.inf else None

    @cached_property
    def cheapest(self) -> float | None:
        """The bias that needs fewest rows; None if no bias will do."""
        biases = np.arange(1, 100) / 100
        rows = self(biases)
        return float(biases[rows.argmin()]) if rows.min() < math.inf else None

    def _q(self, rows: Subnetwork, p: Floats) -> Floats:
        width = max(len(row) for a, b, _ in self._duels if rows in (a, b) for row in (*a, *b))
        products = subset_products(matrix(self._class, rows, width))
        no_leak = subset_products(np.full(width, 1 - self._leak))
        return silence(products, p[:, None, None]).prod(axis=1) * no_leak


def rows_curve(network: Network, chosen: NetworkClass | None = None) -> RowsCurve:
    """For a learner that is told this class, by default the network's own."""
    chosen = chosen or network_class(like=network)
    chosen.require(network)
    return _curve(Structure.of(network.eta, chosen.absent), chosen, network.common_leak)


def rows_by_likelihood(network: Network, chosen: NetworkClass | None = None) -> int | None:
    """The rows at the network's own bias; None if no number does."""
    return rows_curve(network, chosen).at(network.common_p_off)


_curve = lru_cache(maxsize=32)(RowsCurve)


def _duels(
    structure: Structure, chosen: NetworkClass, leak: float
) -> Iterator[tuple[Subnetwork, Subnetwork, int]]:
    rivals: dict = {}
    for event in learner(ExactOracle(structure), Assumptions(chosen, _PLAIN_BIAS, leak)):
        if isinstance(event, CandidatesTried):
            outputs, candidates, outcomes, _ = event.question
            right = event.answer.chosen
            wrong = rivals.setdefault((candidates, right), {}).setdefault(outputs, set())
            wrong.update(np.flatnonzero(outcomes != outcomes[right]).tolist())
    for (candidates, right), asked in rivals.items():
        counts = np.bincount([n for wrong in asked.values() for n in wrong])
        for n in np.flatnonzero(counts).tolist():
            yield candidates.subnetwork(right), candidates.subnetwork(n), int(counts[n])


def _lead(truth: Floats, rival: Floats) -> Floats:
    """K/s, from tables of Q_Y."""
    ours, theirs = (patterns(table).clip(min=_LEAST_CHANCE) for table in (truth, rival))
    ratio = np.log(ours / theirs)
    # With these terms, which sum to 0, rounding cancels too, and a tiny K keeps its digits.
    mean = (ours * ratio - (ours - theirs)).sum(axis=-1)
    variance = (ours * (ratio - mean[..., None]) ** 2).sum(axis=-1)
    return np.where(mean * HOPELESS_ROWS > 0.01, mean / np.sqrt(variance.clip(min=1e-300)), 0)
