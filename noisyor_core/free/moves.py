"""Changes that EM cannot make by itself, each with how much the fit suggests it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.free.births import with_newborn
from noisyor_core.free.events import Event, Kind
from noisyor_core.free.fitting import Fit
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.pairs import cosines
from noisyor_core.free.prices import Prices
from noisyor_core.model.network import Floats

_AJAR = 0.97  # the weight from which an absent edge can grow
_BUDDING = 0.25
_GAMBLES = 6


class Move(NamedTuple):
    """Some causes give way to others."""

    suspicion: float
    """Above 1 where something looks wrong."""
    kind: Kind
    old: Sequence[int]
    p_off: Sequence[float] | Floats = ()
    eta: Sequence[Floats] | Floats = ()

    def key(self, numbers: Numbers) -> tuple:
        """The same for the same change to the same causes, so that none is tried twice."""
        rows = np.vstack([numbers.eta[list(self.old)], *self.eta])
        return self.kind, len(self.old), (rows < _AJAR).tobytes()

    def made(self, numbers: Numbers) -> Numbers:
        kept = np.delete(np.arange(len(numbers.p_off)), self.old)
        p_off = np.append(numbers.p_off[kept], self.p_off)
        changed = numbers.with_causes(p_off, np.vstack([numbers.eta[kept], *self.eta]))
        return changed.keeping(changed.edges)


def moves(found: Fit, prices: Prices) -> Iterator[Move]:
    """The most suspect first. Drops and merges that are suspect are first tried all at once."""
    numbers, every = found.numbers, range(len(found.numbers.p_off))
    single = [*_drops(found, prices), *_merges(found), *_splits(found), *_buds(numbers)]
    single = sorted([*single, *_prunings(found, prices)], key=lambda move: -move.suspicion)
    if len((together := _together(single)).old) > 2:
        yield together
    yield from (move for move in single if move.suspicion > 1)
    wider = with_newborn(found.posterior.rows, numbers, found.residual, bar=1, most=1)
    yield Move(1, "born", every, wider.p_off, np.minimum(wider.eta, _AJAR))
    yield from (move for move in single if move.suspicion <= 1)
    # Too many causes, with every edge open, find what no single change does (Buhai et al. 2020).
    random = np.random.default_rng(0)
    for _ in range(_GAMBLES):
        eta = np.vstack([numbers.eta, random.uniform(0.2, 1.3, (2, len(numbers.leak)))])
        yield Move(0, "born", every, [*numbers.p_off, 0.9, 0.9], np.minimum(eta, _AJAR))


def _together(single: list[Move]) -> Move:
    old: list[int] = []
    p_off: list[float] = []
    eta: list[Floats] = []
    for move in single:
        if move.suspicion > 1 and move.kind != "split" and not set(move.old) & set(old):
            old += move.old
            p_off.extend(move.p_off)
            eta.extend(move.eta)
    return Move(np.inf, "dropped", old, p_off, eta)


def _drops(found: Fit, prices: Prices) -> Iterator[Move]:
    shares = prices.of_causes(found.numbers) / np.maximum(found.worth, 1e-9)
    return (Move(2 * share, "dropped", [i]) for i, share in enumerate(shares))


def likeness(found: Fit) -> Floats:
    """Above 1 for two causes that have much the same children, or are on in the same rows."""
    numbers, counts = found.numbers, found.posterior.rows.counts
    centred = found.posterior.causes - (1 - numbers.p_off[:, None]).astype(np.float32)
    alike = np.maximum(cosines(1 - numbers.eta) / 0.7, cosines(centred * np.sqrt(counts)) / 0.3)
    np.fill_diagonal(alike, 0)
    return alike


def _merges(found: Fit) -> Iterator[Move]:
    numbers, alike = found.numbers, likeness(found)
    for pair in np.argwhere(np.triu(alike > 0.5)).tolist():
        on = 1 - numbers.p_off[pair]
        eta = 1 - on @ (1 - numbers.eta[pair]) / on.sum()
        yield Move(alike[*pair], "merged", pair, [numbers.p_off[pair].prod()], [eta])


def _splits(found: Fit) -> Iterator[Move]:
    """Two halves, each stronger on the children that go together more than the network says."""
    numbers = found.numbers
    for i, children in enumerate(map(np.flatnonzero, numbers.edges)):
        values, vectors = np.linalg.eigh(found.residual[np.ix_(children, children)])
        lean = vectors[:, -1] / vectors[np.abs(vectors[:, -1]).argmax(), -1]
        halves = np.tile(numbers.eta[i], (2, 1))
        halves[:, children] **= 1 + 0.9 * np.array([lean, -lean])
        by_chance = 2.5 * np.sqrt(len(children)) + 1  # noise seldom gives a larger eigenvalue
        yield Move(values[-1] / by_chance, "split", [i], [np.sqrt(numbers.p_off[i])] * 2, halves)


def _buds(numbers: Numbers) -> Iterator[Move]:
    """A faint edge may stand for a cause that has its output and some of this cause's others."""
    for i, strengths in enumerate(1 - numbers.eta):
        j = np.where(strengths > 0, strengths, 1).argmin()
        if (share := strengths[j] / strengths.max()) < _BUDDING:
            parent, bud = numbers.eta[i].copy(), 1 - strengths / 2
            parent[j], bud[j] = 1, 0.5
            p_off = [numbers.p_off[i], 1 - (1 - numbers.p_off[i]) * max(2 * strengths[j], 0.1)]
            yield Move(1 + (_BUDDING - share) / 3, "split", [i], p_off, [parent, bud])


def _prunings(found: Fit, prices: Prices) -> Iterator[Move]:
    """An edge may be worth less than it seems, once every other number has moved."""
    numbers = found.numbers
    shares = prices.of_edges(1 - numbers.eta, numbers) / np.maximum(found.losses.least, 1e-9)
    for i, j in enumerate(shares.argmax(axis=1)):
        if shares[i, j] > 0.25:
            eta = np.where(np.arange(len(numbers.leak)) == j, 1, numbers.eta[i])
            yield Move(min(1, shares[i, j]), "pruned", [i], [numbers.p_off[i]], [eta])


def fewer(found: Fit, count: int) -> Event:
    least = np.argsort(found.worth)[:count].tolist()
    return Event("dropped", Move(1, "dropped", least).made(found.numbers))


def more(found: Fit, most: int) -> Event:
    """At least one cause more, even if no pair asks for one."""
    numbers = found.numbers
    wider = with_newborn(found.posterior.rows, numbers, found.residual, 0, most)
    if len(wider.p_off) == len(numbers.p_off):
        eta = np.where(np.arange(len(numbers.leak)) < 2, 0.9, 1)
        wider = numbers.with_causes(np.append(numbers.p_off, 0.9), np.vstack([numbers.eta, eta]))
    return Event("born", wider)
