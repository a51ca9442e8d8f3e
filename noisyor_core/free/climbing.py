"""The one optimiser: EM on the chances of some coins, sped up by a quasi-Newton memory."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.free.posterior import Coins
from noisyor_core.model.network import Floats

PRIOR = 0.25
"""Heads, and tails, added to each coin, so that no finite table makes anything impossible."""

MOST_STEPS = 200

_MARGIN = 1e-6  # as near to 0 and 1 as single precision can follow
_MEMORY = 10
_PATIENCE = 300  # a climb gives up if its goal is this many of its steps away


class _Point(NamedTuple):
    """Chances are written as sin² of an angle, a scale on which a coin's noise is even."""

    angles: Floats
    height: float
    slope: Floats
    reach: Floats
    """Times the slope, this is the step of plain EM."""
    log_likelihood: float


def inside(chances: Floats) -> Floats:
    return np.clip(chances, _MARGIN, 1 - _MARGIN)


def climb(
    expect: Callable[[Floats], tuple[float, Coins]],
    start: Floats,
    tolerance: float,
    most_steps: int = MOST_STEPS,
    prior: float = PRIOR,
    worthwhile: float = -np.inf,
) -> float:
    """The greatest log-likelihood. The E-step `expect` is last called at the chances for it.

    It stops when steps gain less than `tolerance`, or will plainly not reach `worthwhile`.
    """

    def visit(angles: Floats) -> _Point:
        chances = inside(np.sin(angles) ** 2)
        log_likelihood, coins = expect(chances)
        tosses = coins.tosses + 2 * prior
        likeliest = (coins.heads + prior) / tosses
        angles, spread = _angles(chances), np.sqrt(chances * (1 - chances))
        return _Point(
            angles,
            log_likelihood + 2 * prior * np.log(spread).sum(),
            2 * tosses * (likeliest - chances) / spread,
            spread / (2 * tosses * np.sin(angles + _angles(likeliest))),
            log_likelihood,
        )

    last = here = visit(_angles(start))
    memory: deque[tuple[Floats, Floats]] = deque(maxlen=_MEMORY)
    calm, stride = 0, 1.0
    for _ in range(most_steps if len(start) else 0):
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
        is_slight = gain < max(tolerance, (worthwhile - there.height) / _PATIENCE)
        here, stride, calm = there, 1.0, calm + 1 if is_slight else 0
        if calm == 2:
            break
    if last is not here:
        here = visit(here.angles)  # the E-step is at a step that was not taken
    return here.log_likelihood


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
