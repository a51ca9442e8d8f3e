"""The likeliest setting for a graph, and how sure it is."""

import math
from dataclasses import dataclass, field

import numpy as np

from noisyor_core.certify.estimation.settings import Given, Graph, Setting
from noisyor_core.certify.estimation.windows import Model, Windows, log_conditionals
from noisyor_core.free.climbing import climb
from noisyor_core.free.posterior import Coins
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

LEAK_COST = 4.5
"""What a leak must add to the log-likelihood. Chance adds this much under 3 times in 1,000."""

_NUDGE = 1e-7
_FIRST_LEAK, _FIRST_MOST, _NEAR_A_BOUND = 0.25, 0.98, 1e-5
_FLAT = 1e-9  # information this far below the greatest is rounding
_MOST_SCORED_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class TiedFit:
    """A graph at its likeliest setting."""

    graph: Graph
    setting: Setting
    given: Given
    """What was held fixed: the leak too, in a fit that does without one."""
    log_likelihood: float
    model: Model = field(repr=False)

    @property
    def score(self) -> float:
        """The log-likelihood, less the cost of what it took to reach it."""
        leak_cost = LEAK_COST * (self.given.leak is None)
        return self.log_likelihood - edge_cost(self.graph) - leak_cost


def edge_cost(graph: np.ndarray) -> float:
    """With more outputs there are more places to try an edge, and so more luck."""
    return max(1, math.log(graph.shape[1]) / 2) * int(np.count_nonzero(graph))


def fit_tied(
    graph: Graph, start: Setting, windows: Windows, given: Given, worthwhile: float = -math.inf
) -> TiedFit:
    """It gives up early where the log-likelihood will plainly stay below `worthwhile`."""
    model = Model(windows, graph, given)
    setting, height = _likeliest(model, windows.counts, start, given, 1e-3, worthwhile)
    return TiedFit(graph, setting, given, height, model)


def mimicry(target: TiedFit, other: TiedFit) -> tuple[Setting, float]:
    """The setting that brings the other graph nearest the target's draws, and the divergence."""
    wanted = target.model.chances(target.setting)
    setting, _ = _likeliest(other.model, wanted, other.setting, other.given, 1e-13)
    gaps = log_conditionals(other.model.chances(setting)) - log_conditionals(wanted)
    # The added term sums to 0, and cancels the rounding that would hide an exact tie.
    return setting, float((wanted * (np.expm1(gaps) - gaps)).sum())


def standard_errors(best: TiedFit, windows: Windows, draws: Bits) -> Floats:
    """For each number of the setting: 0 if it is fixed, and infinite if no draws could fix it.

    Windows overlap, so the spread of the score is taken from the rows themselves (the sandwich
    estimate) wherever that is the larger.
    """
    free, chances = np.array(best.given.free), best.model.chances(best.setting)
    nudged = (Setting(*(best.setting + _NUDGE * axis)) for axis in np.eye(len(free))[free])
    there = [log_conditionals(best.model.chances(each)) for each in nudged]
    slopes = (np.reshape(there, (-1, *chances.shape)) - log_conditionals(chances)) / _NUDGE
    information = np.einsum("awp,bwp,wp->ab", slopes, slopes, chances)
    scale = np.sqrt(np.maximum(information.diagonal(), 1e-300))
    units = np.outer(scale, scale)
    values, directions = np.linalg.eigh(information / units)
    is_flat = values < _FLAT
    inverse = (directions[:, ~is_flat] / values[~is_flat]) @ directions[:, ~is_flat].T / units
    seen = windows.seen_in(draws[:: 1 + len(draws) // _MOST_SCORED_ROWS])
    by_row = sum(slopes[:, number, codes] for number, codes in enumerate(seen))
    sandwich = ((inverse @ by_row) ** 2).sum(axis=1) / max(1, seen.shape[1])
    spread = np.sqrt(np.maximum(sandwich, inverse.diagonal()) / max(len(draws), 1e-12))
    errors = np.zeros(len(free))
    errors[free] = np.where((np.abs(directions[:, is_flat]) > 1e-3).any(axis=1), np.inf, spread)
    return errors


def _likeliest(
    model: Model,
    counts: Floats,
    start: Setting,
    given: Given,
    tolerance: float,
    worthwhile: float = -math.inf,
) -> tuple[Setting, float]:
    """The free model's climb, without its prior, which would break exact ties."""

    def ascend(chances: Floats, free: Bits) -> tuple[float, Floats]:
        def expect(moved: Floats) -> tuple[float, Coins]:
            chances[free] = moved
            height, coins = model.expect(Setting.of(chances), counts)
            return height, Coins(coins.heads[free], coins.tosses[free])

        return climb(expect, chances[free], tolerance, prior=0, worthwhile=worthwhile), chances

    free, first = np.array(given.free), given.imposed_on(start).chances()
    # EM is slow to leave a bound, so the leak starts at a share of what one parent does.
    inside = first.clip([0, 0, _FIRST_LEAK * first[0] * first[1]], _FIRST_MOST)
    height, found = ascend(np.where(free, inside, first), free)
    # It also stops just short of one, where plain OR and no leak lie.
    if (is_near := free & (abs(found - found.round()) < _NEAR_A_BOUND)).any():
        on_it = ascend(np.where(is_near, found.round(), found), free & ~is_near)
        height, found = on_it if on_it[0] > height - tolerance else (height, found)
    return given.imposed_on(Setting.of(found)), height
