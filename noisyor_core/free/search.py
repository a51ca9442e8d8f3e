"""The search for a graph: bear causes from the residual, fit, prune, and repair what looks wrong.

A change is kept only if it raises the log-likelihood by more than the price of what it adds.
"""

from collections.abc import Callable, Generator
from statistics import NormalDist

import numpy as np

from noisyor_core.free.births import with_newborn
from noisyor_core.free.events import Event, Kind
from noisyor_core.free.fitting import Fit, fit
from noisyor_core.free.moves import Move, moves, splits
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.prices import Prices
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

Steps = Generator[Event, None, Fit]

MAX_CAUSES = 500

_MOST_GENERATIONS, _MOST_REWIRINGS, _JOININGS = 10, 8, 3
_TOLERANCE, _LEAST_GAIN = 0.03, 0.5
_OPENING_SHARE = 0.6  # of its price: an edge gains more once the other numbers have made room
_FAINT_GAIN, _BY_CHANCE = 3.0, 0.007  # chance gives an absent edge this gain this often

# Work is counted in the units of `Posterior.cost`.
_A_FIT = 1.5e8
_IDLE_BUDGET, _BUDGET = 6e8, 2.5e9  # for any repair at all, and for suspect ones
_SURVEY_STEPS, _TRIAL_STEPS = 4, 10  # weighing every edge, and a short trial, in steps of a fit


class Search:
    """Each public generator yields its steps and returns the fit that they end in."""

    def __init__(
        self, rows: Rows, report: Callable[[float], None] = lambda cost: None, lenient: bool = False
    ) -> None:
        self.rows, self._report = rows, report
        self.prices = Prices.of(rows)._replace(lenient=lenient)
        self.spent = 0.0
        self._tried: set[tuple] = set()

    def score(self, found: Fit) -> float:
        return found.log_likelihood - float(self.prices.of_causes(found.numbers).sum())

    def run(self, start: Numbers, repairs: bool = True) -> Steps:
        best = yield from self.settle(start)
        best = yield from self._grow(best)
        while repairs and (repaired := (yield from self._repair(best))) is not best:
            best = yield from self._grow(repaired)
        if not self.prices.lenient and _is_full_of_faint_edges(best):
            self.prices = self.prices._replace(lenient=True)
            best = yield from self.run(best.numbers, repairs=False)
        return best

    def settle(self, numbers: Numbers) -> Steps:
        """Fit, then prune edges that do not pay and join ones that may, until none changes."""
        pruned = np.zeros(numbers.eta.shape, dtype=bool)  # these may not come back
        for turn in range(1, _MOST_REWIRINGS + 1):
            found = self._fit(numbers)
            numbers = found.numbers
            yield Event("fitted", numbers, found.log_likelihood / self.rows.total)
            if turn == _MOST_REWIRINGS or not len(numbers.p_off):
                break
            self._spend(_SURVEY_STEPS * found.posterior.cost)
            weak = self._weak(found)
            if turn <= _JOININGS and (joins := self._promising(found) & ~pruned).any():
                eta = np.where(joins, 1 - found.openings.strength, numbers.eta)
                numbers = numbers.with_causes(numbers.p_off, eta)
                yield Event("joined", numbers)
            if weak.any():
                kept = numbers.edges & ~weak
                pruned, numbers = (pruned | weak)[kept.sum(axis=1) > 1], numbers.keeping(kept)
                yield Event("pruned", numbers)
            if numbers is found.numbers:
                break
        return found

    def resize(self, best: Fit, n_causes: int) -> Steps:
        """Drop the causes worth least, or add ones that need not pay, until there are this many."""
        while surplus := len((numbers := best.numbers).p_off) - n_causes:
            if surplus > 0:
                least = np.argsort(best.worth)[: (surplus + 2) // 3].tolist()
                kind, changed = "dropped", Move(1, "dropped", least).made(numbers)
            else:
                kind = "born"
                changed = with_newborn(self.rows, numbers, best.residual, 0, -surplus)
                if len(changed.p_off) == len(numbers.p_off):
                    kind, changed = _any_more(best)
            yield Event(kind, changed)  # type: ignore[arg-type]
            events, best = self._trial("fitted", changed)
            if len(best.numbers.p_off) < min(n_causes, len(changed.p_off)):
                best = self._fit(changed)
                events = [
                    events[0],
                    Event("fitted", best.numbers, best.log_likelihood / self.rows.total),
                ]
            yield from events[1:]
        return best

    def _grow(self, best: Fit) -> Steps:
        """Bear generations of causes for as long as they pay."""
        for _ in range(_MOST_GENERATIONS):
            wider = with_generation(self.rows, best.numbers, best.residual)
            if len(wider.p_off) == len(best.numbers.p_off):
                break
            events, trial = self._trial("born", wider)
            if self.score(trial) < self.score(best) + _LEAST_GAIN:
                break
            yield Event("residual", best.numbers)
            yield from events
            best = trial
        return best

    def _repair(self, best: Fit) -> Steps:
        """The first move that pays, or else the same fit."""
        after = _TRIAL_STEPS * best.posterior.cost
        if self.spent > _BUDGET or not len(best.numbers.p_off):
            return best
        for move in moves(best, self.prices):
            if self.spent > (_BUDGET if move.suspicion > 1 else _IDLE_BUDGET - after):
                break
            if (key := move.key(best.numbers)) not in self._tried:
                self._tried.add(key)
                events, trial = self._trial(move.kind, move.made(best.numbers))
                if self.score(trial) > self.score(best) + _LEAST_GAIN:
                    yield from events
                    return trial
        return best

    def _trial(self, kind: Kind, numbers: Numbers) -> tuple[list[Event], Fit]:
        events = [Event(kind, numbers)]
        found = finish(self.settle(numbers), events.append)
        return events, found

    def _fit(self, numbers: Numbers) -> Fit:
        return fit(self.rows, numbers, None, _TOLERANCE, budget=_A_FIT, spend=self._spend)

    def _weak(self, found: Fit) -> Bits:
        """Edges that stand in for each other all look weak, so an output loses one at a time."""
        numbers, lost = found.numbers, found.losses
        prices = self.prices.of_edges(1 - numbers.eta, numbers)
        is_pair = numbers.edges.sum(axis=1) == 2
        prices[is_pair] = self.prices.of_causes(numbers)[is_pair, None]
        spare = lost.least - prices
        return (lost.to_leak < prices) | ((spare < 0) & (spare == spare.min(axis=0)))

    def _promising(self, found: Fit) -> Bits:
        strength = found.openings.strength
        prices = self.prices.of_edges(strength, found.numbers)
        return found.openings.gain(strength) > _OPENING_SHARE * prices

    def _spend(self, cost: float) -> None:
        self.spent += cost
        self._report(cost)


def with_generation(rows: Rows, numbers: Numbers, residual: Floats) -> Numbers:
    """With a cause for each group of pairs that chance would not leave in 1 table of 20."""
    bar = -NormalDist().inv_cdf(0.1 / len(residual) ** 2)
    room = min(MAX_CAUSES - len(numbers.p_off), max(2, len(residual) // 3))
    return with_newborn(rows, numbers, residual, bar, room)


def _is_full_of_faint_edges(found: Fit) -> bool:
    """Real tables are: most causes touch most outputs a little."""
    due = _BY_CHANCE * np.count_nonzero(~found.numbers.edges)
    return bool(
        due and (found.openings.gain(found.openings.strength) > _FAINT_GAIN).sum() > 2 * due + 8
    )


def _any_more(found: Fit) -> tuple[Kind, Numbers]:
    """One cause more, where no pair asks for one."""
    numbers = found.numbers
    if len(numbers.p_off):
        return "split", max(splits(found), key=lambda move: move.suspicion).made(numbers)
    eta = np.where(np.arange(len(numbers.leak)) < 2, 0.9, 1)
    return "born", numbers.with_causes(np.array([0.9]), eta[None])


def finish(steps: Steps, hear: Callable[[Event], None] = lambda event: None) -> Fit:
    """Take every step, and return the fit that they end in."""
    while True:
        try:
            event = next(steps)
        except StopIteration as end:
            return end.value
        hear(event)


def independent(rows: Rows) -> Numbers:
    """No causes: each output is on by its leak alone."""
    leak = (rows.times_on + 0.25) / (rows.times_known + 0.5)
    return Numbers(np.empty(0), np.empty((0, len(leak))), leak)
