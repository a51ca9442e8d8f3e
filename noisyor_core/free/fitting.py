"""The likeliest numbers for a graph, free or tied: EM, sped up by a quasi-Newton memory."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from noisyor_core.free.beliefs import ByBeliefs, cost_by_beliefs
from noisyor_core.free.evidence import Losses, Openings, losses, openings
from noisyor_core.free.numbers import Numbers, Ties
from noisyor_core.free.pairs import residual
from noisyor_core.free.posterior import Posterior
from noisyor_core.free.rows import Rows
from noisyor_core.free.states import ByStates, cost_by_states
from noisyor_core.model.network import Floats

PRIOR = 0.25
"""Heads, and tails, added to each coin, so that no finite table makes anything impossible."""

_MARGIN = 1e-6  # as near to 0 and 1 as single precision can follow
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


class _Point(NamedTuple):
    """Chances are written as sin² of an angle, a scale on which a coin's noise is even."""

    angles: Floats
    height: float
    slope: Floats
    reach: Floats
    """Times the slope, this is the step of plain EM."""
    log_likelihood: float


def posterior_for(rows: Rows, graph: Numbers, exact_cost: float = _EXACT_COST) -> Posterior:
    """The exact one where it is cheap, or hardly dearer than the other."""
    crowding = np.clip((32 / len(rows.on)) ** 2, 1, 4)  # on few outputs, propagation errs most
    affordable = max(exact_cost, crowding * _EXACT_COST, 2 * cost_by_beliefs(rows, graph))
    is_exact = cost_by_states(rows, len(graph.p_off)) <= affordable
    return (ByStates if is_exact else ByBeliefs)(rows, graph)


def inside(chances: Floats) -> Floats:
    return np.clip(chances, _MARGIN, 1 - _MARGIN)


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

    def visit(angles: Floats) -> _Point:
        spend(posterior.cost)
        chances = inside(np.sin(angles) ** 2)
        numbers = start.with_chances(inside(ties.spread(chances, given)))
        log_likelihood, coins = posterior.expect(numbers)
        tosses = ties.pooled(coins.tosses) + 2 * PRIOR
        likeliest = (ties.pooled(coins.heads) + PRIOR) / tosses
        angles, spread = _angles(chances), np.sqrt(chances * (1 - chances))
        return _Point(
            angles,
            log_likelihood + 2 * PRIOR * np.log(spread).sum(),
            2 * tosses * (likeliest - chances) / spread,
            spread / (2 * tosses * np.sin(angles + _angles(likeliest))),
            log_likelihood,
        )

    here = visit(_angles(ties.pooled(given) / ties.pooled(np.ones_like(given))))
    last = here
    memory: deque[tuple[Floats, Floats]] = deque(maxlen=_MEMORY)
    calm, stride = 0, 1.0
    most_steps = int(np.clip(budget / posterior.cost, _FEWEST_STEPS, _MOST_STEPS))
    for _ in range(most_steps if ties.count else 0):
        goal = here.angles + stride * _direction(here, memory)
        last = there = visit(np.clip(goal, here.angles / 2, (here.angles + np.pi / 2) / 2))
        gain = there.height - here.height
        if gain < -tolerance and memory:  # overshot: try a shorter step, then plain EM
            if stride < 1:
                memory.clear()
            stride = 0.3 if memory else 1.0
            continue
        moved, bent = there.angles - here.angles, here.slope - there.slope
        if moved @ bent > 0:
            memory.append((moved, bent))
        here, stride, calm = there, 1.0, calm + 1 if gain < tolerance else 0
        if calm == 2:
            break
    if last is not here:
        here = visit(here.angles)  # the posterior is at a step that was not taken
    return Fit(posterior.numbers, here.log_likelihood, posterior)


def as_it_is(rows: Rows, numbers: Numbers) -> Fit:
    return fit(rows, numbers, Ties.of(numbers, "fixed", "fixed", "fixed"))


def _angles(chances: Floats) -> Floats:
    return np.arcsin(np.sqrt(inside(chances)))


def _direction(here: _Point, memory: Sequence[tuple[Floats, Floats]]) -> Floats:
    """L-BFGS's two loops around EM's step. SciPy's takes no such preconditioner."""
    direction, shares = here.slope, []
    for moved, bent in reversed(memory):
        shares.append(moved @ direction / (moved @ bent))
        direction = direction - shares[-1] * bent
    direction = direction * here.reach
    if memory:
        moved, bent = memory[-1]
        direction *= np.maximum(1, moved @ bent / (bent**2 @ here.reach))
    for (moved, bent), share in zip(memory, reversed(shares), strict=True):
        direction = direction + (share - bent @ direction / (moved @ bent)) * moved
    return direction
