"""The likeliest setting for a graph, and how sure it is."""

import math
from dataclasses import dataclass, field

import numpy as np

from noisyor_core.certify.estimation.settings import HIGHEST, LOWEST, Given, Graph, Setting
from noisyor_core.certify.estimation.windows import Model, Windows, log_conditionals
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

LEAK_COST = 4.5
"""What a leak must add to the log-likelihood. Chance adds this much under 3 times in 1,000."""

_NUDGE = 1e-7
_MOST_STEPS, _MOST_HALVINGS = 30, 12
_OPTIMISM = 4  # how many times its promised gain a climb may yet make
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
    model = windows.model(graph, given)
    setting, height = _climb(model, windows.counts, start, given, 1e-3, worthwhile)
    return TiedFit(graph, setting, given, height, model)


def mimicry(target: TiedFit, other: TiedFit) -> tuple[Setting, float]:
    """The setting that brings the other graph nearest the target's draws, and the divergence."""
    wanted = target.model(target.setting)
    setting, _ = _climb(other.model, wanted, other.setting, other.given, 1e-13)
    gaps = log_conditionals(other.model(setting)) - log_conditionals(wanted)
    # The added term sums to 0, and cancels the rounding that would hide an exact tie.
    return setting, float((wanted * (np.expm1(gaps) - gaps)).sum())


def standard_errors(best: TiedFit, windows: Windows, draws: Bits) -> Floats:
    """For each number of the setting: 0 if it is fixed, and infinite if no draws could fix it.

    Windows overlap, so the spread of the score is taken from the rows themselves (the sandwich
    estimate) wherever that is the larger.
    """
    free = np.array(best.given.free)
    slopes, information = _slopes(best.model, best.setting, free)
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


def _climb(
    model: Model,
    counts: Floats,
    start: Setting,
    given: Given,
    tolerance: float,
    worthwhile: float = -math.inf,
) -> tuple[Setting, float]:
    """Fisher scoring on three numbers, in double precision so that exact ties show.

    A table needs dozens of these fits, and all of them take less time than importing SciPy's.
    """

    def height(setting: Setting) -> float:
        return float((counts * log_conditionals(model(setting))).sum())

    best = height(setting := given.imposed_on(start))
    for _ in range(_MOST_STEPS if any(given.free) else 0):
        move, gain = _ascent(model, counts, setting, np.array(given.free))
        if gain < tolerance / 10 or best + _OPTIMISM * gain < worthwhile:
            break
        trials = (given.imposed_on(setting + move / 2**n) for n in range(_MOST_HALVINGS))
        before = best
        better = ((each, found) for each in trials if (found := height(each)) >= before - tolerance)
        setting, best = next(better, (setting, best))
        if best - before < tolerance:
            break
    return setting, best


def _ascent(model: Model, counts: Floats, at: Setting, free: np.ndarray) -> tuple[Floats, float]:
    """The scoring step, holding still what it would push past a bound, and its promised gain."""
    slopes, information = _slopes(model, at, free)
    rows = counts[0].sum()
    # Expected counts have no slope, so taking them off removes only the error of the nudge.
    gradient = (slopes * (counts - rows * model(at))).sum(axis=(1, 2))
    information = information * rows
    scale = np.sqrt(np.maximum(information.diagonal(), 1e-300))
    is_low, is_high = np.less_equal(at, LOWEST)[free], np.greater_equal(at, HIGHEST)[free]
    step, moving = np.zeros(len(gradient)), np.ones(len(gradient), dtype=bool)
    while moving.any():
        scaled = (information / np.outer(scale, scale))[moving][:, moving]
        solved = np.linalg.lstsq(scaled, (gradient / scale)[moving], rcond=_FLAT)[0]
        step[moving] = solved / scale[moving]
        blocked = (is_low & (step < 0)) | (is_high & (step > 0))
        if not blocked.any():
            break
        step[blocked], moving[blocked] = 0, False
    move = np.zeros(len(free))
    move[free] = step
    return move, float(step @ gradient) / 2


def _slopes(model: Model, at: Setting, free: np.ndarray) -> tuple[Floats, Floats]:
    """The slope of each log-conditional in each free number, and one row's Fisher information."""
    chances = model(at)
    here = log_conditionals(chances)
    nudged = [model(Setting(*(at + _NUDGE * axis))) for axis in np.eye(len(free))[free]]
    slopes = np.reshape([(log_conditionals(n) - here) / _NUDGE for n in nudged], (-1, *here.shape))
    flat = slopes.reshape(len(slopes), here.size)
    return slopes, (flat * chances.ravel()) @ flat.T
