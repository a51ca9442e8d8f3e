"""The search for a graph: bear causes from the residual, fit, prune, and repair what looks wrong.

A change is kept only if it raises the log-likelihood by more than the price of what it adds.
"""

from collections.abc import Callable, Generator
from itertools import count
from statistics import NormalDist

import numpy as np

from noisyor_core.free.births import with_newborn
from noisyor_core.free.events import Event
from noisyor_core.free.faint import has_faint_edges
from noisyor_core.free.fitting import Fit, fit
from noisyor_core.free.moves import fewer, more, moves
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.prices import Prices
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

Steps = Generator[Event, None, Fit]

MAX_CAUSES = 500

_MOST_GENERATIONS, _MOST_REWIRINGS, _JOININGS = 10, 8, 3
_TOLERANCE, _LEAST_GAIN, _SMALL_SHARE = 0.03, 0.5, 0.04
_OPENING_SHARE = 0.6  # of its price: an edge gains more once the other numbers have made room

# Work is counted in the units of `Posterior.cost`.
_A_FIT, _DEAR = 2e8, 3e7
_IDLE_PATIENCE, _PATIENCE = 5e8, 8e8  # for failed trials of any move, and of suspect ones
_MOST_WORK = 4e9
_A_SETTLING = 1.8e8  # over the cost of a step, this is how often edges may change
_SURVEY_STEPS, _TRIAL_STEPS = 4, 40  # weighing every edge, and a trial, in steps of a fit


class Search:
    """Each public generator yields its steps and returns the fit that they end in."""

    def __init__(self, rows: Rows, report: Callable[[float], None] = lambda cost: None) -> None:
        self.rows, self._report = rows, report
        self.prices = Prices.of(rows)
        self._spent = self._wasted = 0.0
        leak = independent(rows).leak
        times_off = rows.times_known - rows.times_on
        self.with_no_causes = float(rows.times_on @ np.log(leak) + times_off @ np.log1p(-leak))
        self._tried: set[tuple] = set()

    def score(self, found: Fit) -> float:
        return found.log_likelihood - float(self.prices.of_causes(found.numbers).sum())

    def run(self, start: Numbers, repairs: bool = True) -> Steps:
        best = yield from self.settle(start)
        best = yield from self._grow(best)
        while repairs and (repaired := (yield from self._repair(best))) is not best:
            best = yield from self._grow(repaired)
        return best

    def settle(self, numbers: Numbers) -> Steps:
        """Fit, then prune edges that do not pay and join ones that may, until none changes."""
        pruned = np.zeros(numbers.eta.shape, dtype=bool)  # these may not come back
        for turn in count(1):
            found = self._fit(numbers)
            numbers = found.numbers
            yield self._fitted(found)
            turns = np.clip(_A_SETTLING // found.posterior.cost, 2, _MOST_REWIRINGS)
            if turn >= turns or not len(numbers.p_off):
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
        while surplus := len(best.numbers.p_off) - n_causes:
            event = fewer(best, (surplus + 2) // 3) if surplus > 0 else more(best, -surplus)
            yield event
            settling: list[Event] = []
            best = finish(self.settle(event.numbers), settling.append)
            if len(best.numbers.p_off) < min(n_causes, len(event.numbers.p_off)):
                best = self._fit(event.numbers)  # pruning would undo what was asked for
                settling = [self._fitted(best)]
            yield from settling
        return best

    def _grow(self, best: Fit) -> Steps:
        """Bear generations of causes for as long as they pay."""
        for _ in range(_MOST_GENERATIONS):
            wider = with_generation(self.rows, best.numbers, best.residual)
            if len(wider.p_off) == len(best.numbers.p_off):
                break
            born = [Event("residual", best.numbers), Event("born", wider)]
            before, best = best, (yield from self._attempt(best, born))
            if best is before or self._is_weary():
                break
        return best

    def _repair(self, best: Fit) -> Steps:
        """The first move that pays, or else the same fit."""
        if not len(best.numbers.p_off) or self._is_weary():
            return best
        for move in moves(best, self.prices):
            idle = _IDLE_PATIENCE - _TRIAL_STEPS * best.posterior.cost
            if self._wasted > (_PATIENCE if move.suspicion > 1 else idle):
                break
            if (key := move.key(best.numbers)) not in self._tried:
                self._tried.add(key)
                found = yield from self._attempt(best, [Event(move.kind, move.made(best.numbers))])
                if found is not best:
                    return found
        return best

    def _attempt(self, best: Fit, events: list[Event]) -> Steps:
        """Settle from the last of these events. If that does not pay, none of it happened."""
        spent = self._spent
        found = finish(self.settle(events[-1].numbers), events.append)
        gain = self.score(found) - self.score(best)
        # A table that is full of faint edges always has one more small gain to give.
        is_small = gain < _SMALL_SHARE * (self.score(best) - self.with_no_causes)
        if gain < _LEAST_GAIN or (is_small and has_faint_edges(found)):
            self._wasted += self._spent - spent
        if gain < _LEAST_GAIN:
            return best
        yield from events
        return found

    def _is_weary(self) -> bool:
        return self._wasted > _PATIENCE or self._spent > _MOST_WORK

    def _fit(self, numbers: Numbers) -> Fit:
        return fit(self.rows, numbers, None, _TOLERANCE, budget=_A_FIT, spend=self._spend)

    def _fitted(self, found: Fit) -> Event:
        return Event("fitted", found.numbers, found.log_likelihood / self.rows.total)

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
        # Where a fit is dear, few causes overlap, so that an edge's gain is known well enough.
        share = _OPENING_SHARE if found.posterior.cost < _DEAR else 1
        return found.openings.gain(strength) > share * prices

    def _spend(self, cost: float) -> None:
        self._spent += cost
        self._report(cost)


def with_generation(rows: Rows, numbers: Numbers, residual: Floats) -> Numbers:
    """With a cause for each group of pairs that chance would not leave in 1 table of 20."""
    bar = -NormalDist().inv_cdf(0.1 / len(residual) ** 2)
    n_causes = len(numbers.p_off)
    room = max(2, n_causes // 2 if n_causes > 2 else len(residual) // 3)
    return with_newborn(rows, numbers, residual, bar, min(room, MAX_CAUSES - n_causes))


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
