"""What each edge is worth in log-likelihood."""

from typing import NamedTuple

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.posterior import Posterior
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats

_OUTPUTS_AT_ONCE = 128
_PLAIN = 120.0  # a rough loss above this is far above any price, and is not refined


class Losses(NamedTuple):
    """The log-likelihood lost with each edge; infinite where there is no edge."""

    to_leak: Floats
    """If the output's leak takes over."""
    least: Floats
    """If the output's other edges may take over too."""


def rough_losses(rows: Rows, numbers: Numbers) -> Floats:
    """As if causes were seen: an edge adds to the times that its output is on with its cause."""
    others_off, times_on = (
        numbers.q / numbers.silences,
        rows.times_known * (1 - numbers.p_off[:, None]),
    )
    added, anyway = times_on * (1 - numbers.eta) * others_off, times_on * (1 - others_off)
    return (added + anyway) * np.log1p(added / (anyway.clip(0) + 1e-9)) - added


def losses(posterior: Posterior) -> Losses:
    numbers, counts = posterior.numbers, posterior.rows.counts
    firing = 1 - numbers.silences
    rough = rough_losses(posterior.rows, numbers)
    to_leak, least = (np.where(posterior.edges, rough, np.inf) for _ in range(2))
    for j in np.flatnonzero((least < _PLAIN).any(axis=0)).tolist():
        parents, slopes = posterior.parents[j], posterior.slopes(j)
        chances = np.append(1 - numbers.eta[parents, j], numbers.leak[j])
        by_leak = np.column_stack([-np.diag(chances[:-1]), firing[parents, j] * (1 - chances[-1])])
        # Each row of the inverse information is the cheapest way to move one number.
        inverse = np.linalg.inv((slopes * counts) @ slopes.T + np.diag(0.1 / chances**2 + 1))
        by_all = (inverse * -(chances / inverse.diagonal())[:, None])[:-1]
        moves = np.clip(np.vstack([by_leak, by_all]), -chances, 1 - chances).astype(np.float32)
        ratios = moves @ slopes
        ratios += 1
        lost = -np.log(np.maximum(ratios, 1e-3, out=ratios), out=ratios) @ counts
        lost += moves @ (slopes @ counts)  # what is left of the slope at the top is noise
        lost = lost.reshape(2, -1)
        to_leak[parents, j], least[parents, j] = lost[0], lost.min(axis=0)
    return Losses(to_leak, least)


class Openings(NamedTuple):
    """An absent edge that fired with chance w would add hits·ln(1 + w·lift) − w·misses."""

    hits: Floats
    lift: Floats
    misses: Floats

    @property
    def strength(self) -> Floats:
        """The likeliest w."""
        return np.clip(self.hits / self.misses - 1 / self.lift, 0, 0.9)

    def gain(self, strength: Floats | float) -> Floats:
        return self.hits * np.log1p(strength * self.lift) - strength * self.misses


def openings(posterior: Posterior) -> Openings:
    sums, squares = (each + 1e-12 for each in posterior.absent_slopes())
    counted, off = posterior.causes * posterior.rows.counts, posterior.rows.off
    starts = range(0, len(off), _OUTPUTS_AT_ONCE)
    misses = np.hstack([counted @ off[j : j + _OUTPUTS_AT_ONCE].T.astype("f") for j in starts])
    return Openings(np.where(posterior.edges, 0, sums**2 / squares), squares / sums, misses + 1e-6)
