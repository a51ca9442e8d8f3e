"""The likeliest numbers for a graph, free or tied."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noisyor_core.free.beliefs import ByBeliefs, cost_by_beliefs
from noisyor_core.free.climbing import MOST_STEPS, climb, inside
from noisyor_core.free.evidence import Losses, Openings, losses, openings
from noisyor_core.free.numbers import Numbers, Ties
from noisyor_core.free.pairs import residual
from noisyor_core.free.posterior import Coins, Posterior
from noisyor_core.free.rows import Rows
from noisyor_core.free.states import ByStates, cost_by_states
from noisyor_core.model.network import Floats

_EXACT_COST = 4e6
_MEMORY, _FEWEST_STEPS, _MOST_STEPS = 10, 4, 200
_TOLERANCE_A_NUMBER = 2e-4


@dataclass(frozen=True, eq=False)
class Fit:
    numbers: Numbers
    log_likelihood: float
    """The sum over rows."""
    posterior: Posterior

    @property
    def exact(self) -> bool:
        return self.posterior.exact

    @cached_property
    def losses(self) -> Losses:
        return losses(self.posterior)

    @cached_property
    def worth(self) -> Floats:
        """Roughly what each cause adds to the log-likelihood: each link takes two edges."""
        return np.where(self.numbers.edges, self.losses.least, 0).sum(axis=1) / 2

    @cached_property
    def openings(self) -> Openings:
        return openings(self.posterior)

    @cached_property
    def residual(self) -> Floats:
        return residual(self.posterior.rows.pairs, self.numbers)


def posterior_for(rows: Rows, graph: Numbers, exact_cost: float = _EXACT_COST) -> Posterior:
    """The exact one where it is cheap, or hardly dearer than the other."""
    crowding = np.clip((32 / len(rows.on)) ** 2, 1, 4)  # on few outputs, propagation errs most
    affordable = max(exact_cost, crowding * _EXACT_COST, 2 * cost_by_beliefs(rows, graph))
    is_exact = cost_by_states(rows, len(graph.p_off)) <= affordable
    return (ByStates if is_exact else ByBeliefs)(rows, graph)


def fit(
    rows: Rows,
    start: Numbers,
    ties: Ties | None = None,
    tolerance: float = 0.01,
    *,
    budget: float = 2e9,
    exact_cost: float = _EXACT_COST,
    spend: Callable[[float], None] = lambda cost: None,
) -> Fit:
    """Climb until steps gain less log-likelihood than `tolerance`.

    The `budget` is in the units of `Posterior.cost`, and `spend` hears the cost of each step.
    """
    ties = ties or Ties.of(start)
    posterior, given = posterior_for(rows, start, exact_cost), start.chances()
    tolerance = max(tolerance, _TOLERANCE_A_NUMBER * ties.count)

    def expect(chances: Floats) -> tuple[float, Coins]:
        spend(posterior.cost)
        numbers = start.with_chances(inside(ties.spread(chances, given)))
        log_likelihood, coins = posterior.expect(numbers)
        return log_likelihood, Coins(*map(ties.pooled, coins))

    first = ties.pooled(given) / ties.pooled(np.ones_like(given))
    most_steps = int(np.clip(budget / posterior.cost, _FEWEST_STEPS, MOST_STEPS))
    log_likelihood = climb(expect, first, tolerance, most_steps)
    return Fit(posterior.numbers, log_likelihood, posterior)


def as_it_is(rows: Rows, numbers: Numbers) -> Fit:
    return fit(rows, numbers, Ties.of(numbers, "fixed", "fixed", "fixed"))
