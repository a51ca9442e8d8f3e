"""First guesses at the setting, before any graph is known.

With one weight, the depths −ln Q_j stand on a ladder with one rung for each number of parents,
and the links ln(Q_ij / (Q_i·Q_j)) on another with one rung for each number shared. A guess is a
pair of ladders that catches the observed values, with few parents thought likelier than many.
Triples stand on a third ladder that those two fix, which tells apart guesses that they cannot.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.certify.estimation.moments import Moments, spread_over
from noisyor_core.certify.estimation.settings import Given, Setting, setting_from
from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import Indices, wirings
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.paper.tally import beyond_chance

_PARENT_ODDS = np.array([0.08, 0.3, 0.26, 0.18, 0.1, 0.05, 0.03])
_SHARED_ODDS = np.array([0.3, 0.5, 0.14, 0.04, 0.014, 0.004, 0.002])
_STRAY_ODDS = 1e-3  # of a value on no rung, so that one odd column cannot veto a ladder
_MOST_STRAYS = 0.1  # the share of values that a table from the class may leave on no rung
_LEAK_COST = 2.0
_LEAST_LEAK = 0.002  # with none, one stray 1 would force a parent on its output

_SPACINGS = np.geomspace(1e-7, 5, 900)
_COARSEST_START = 0.004
_CHANCES = 1 / (1 + np.geomspace(300, 1 / 3000, 480))
_GRID_BLUR = 0.02  # relative; the grids are no finer
_MOST_VALUES, _MOST_PEAKS, _MOST_PROFILES = 100, 6, 300


class Start(NamedTuple):
    score: float
    setting: Setting
    fan_in: int


class _Values(NamedTuple):
    values: Floats
    errors: Floats

    def misses(self, rungs: Floats) -> Floats:
        """How many standard errors each value is from each rung, for each ladder."""
        sizes = np.abs(self.values)
        slack = min(_LEAST_LEAK, _GRID_BLUR * sizes.max(initial=0)) + 1e-12
        blur = np.hypot(self.errors, _GRID_BLUR * sizes + slack)
        return np.abs(self.values[:, None] - rungs[:, None, :]) / blur[:, None]

    def caught_by(self, rungs: Floats, odds: Floats) -> Floats:
        """The log-likelihood of each ladder, one a row of `rungs`.

        A dense network has many parents everywhere, so even odds get their turn too.
        """
        either = np.stack([odds, np.full(len(odds), 1 / len(odds))], axis=1)
        caught = np.exp(-np.minimum(self.misses(rungs) ** 2, 99) / 2) @ either + _STRAY_ODDS
        return np.log(caught).sum(axis=1).max(axis=1)


def starts(moments: Moments, given: Given) -> list[Start]:
    """Settings worth trying, the most promising first."""
    chosen = moments.usable[spread_over(moments.depths[moments.usable], _MOST_VALUES)]
    depths = _Values(moments.depths[chosen], moments.depth_errors[chosen])
    search = _one_weight if given.has_one_weight else _several_weights
    return sorted(search(depths, moments, given), reverse=True)


def may_be_in_the_class(moments: Moments, given: Given, guesses: list[Start]) -> bool:
    """A quick look. Most real tables have outputs that exclude each other, or fit no ladder."""
    association = moments.tally.association
    if association.min() < -1.5 * beyond_chance(association.size / DELTA):
        return False
    if not given.has_one_weight:
        return True
    pairs, usable = _clear_pairs(moments), moments.usable
    depths = _Values(moments.depths[usable], moments.depth_errors[usable])
    links = _Values(moments.links[pairs], moments.link_errors[pairs])
    rungs = np.arange(given.network_class.fan_in + 1, dtype=float)[None]

    def catches(values: _Values, ladder: Floats) -> bool:
        strays = int((values.misses(ladder).min(axis=-1) > 3).sum())
        return strays <= max(1, _MOST_STRAYS * len(values.values))

    return any(
        catches(depths, setting.floor + setting.step * rungs)
        and catches(links, setting.bond * rungs)
        for _, setting, _ in guesses[: CAPS.starts]
    )


def _fan_in(setting: Setting, moments: Moments, given: Given) -> int:
    """With one weight: the given fan-in, or one more than the deepest output seems to need."""
    ceiling = given.network_class.fan_in
    if given.has_fan_in:
        return ceiling
    parents = (moments.depths[moments.usable].max() - setting.floor) / max(setting.step, 1e-9)
    return min(ceiling, max(0, round(parents)) + 1)


def _one_weight(depths: _Values, moments: Moments, given: Given) -> Iterator[Start]:
    rungs = np.arange(given.network_class.fan_in + 1)
    pairs = _clear_pairs(moments)
    links = _Values(np.maximum(moments.links[pairs], 0), moments.link_errors[pairs])
    twists = _twists(moments, pairs)

    def by_links(bonds: Floats) -> Floats:
        return links.caught_by(np.outer(bonds, rungs), _SHARED_ODDS[rungs])

    is_plane = all(given.free[:2])  # step and bond are then free of each other
    if is_plane:
        # Rare causes and weak edges leave tiny links, so go as fine as the rows can show.
        steps = _SPACINGS[links.errors.min(initial=_COARSEST_START) <= _SPACINGS]
        link_scores, bond_scores = 0 * steps, by_links(steps)
    else:
        chances = _CHANCES if given.lacks_p_or_eta else _CHANCES[:1]
        line = [given.imposed_on(Setting(chance, chance, 0)) for chance in chances]
        steps = np.array([setting.step for setting in line])
        link_scores = by_links(np.array([setting.bond for setting in line]))
    for floors, cost in _floors(depths, steps, given):
        ladders = floors[:, None] + np.outer(steps, rungs)
        scores = depths.caught_by(ladders, _PARENT_ODDS[rungs]) + link_scores - cost
        for at in _peaks(np.where(floors < 0, -np.inf, scores)):
            bonds = (
                [(steps[b], bond_scores[b]) for b in _peaks(bond_scores[: at + 1])]
                if is_plane
                else [(line[at].bond, 0.0)]
            )
            for bond, bond_score in bonds:
                setting = _inside(setting_from(steps[at], bond, floors[at]), given)
                [twist_score] = twists.caught_by(
                    np.outer([setting.twist], rungs), _SHARED_ODDS[rungs]
                )
                score = scores[at] + bond_score + twist_score
                yield Start(score, setting, _fan_in(setting, moments, given))


def _several_weights(depths: _Values, moments: Moments, given: Given) -> Iterator[Start]:
    """Each multiset of weights is a rung. Links are left to the learner."""
    ceiling = given.network_class.fan_in
    biases = _CHANCES[::2] if given.p_off is None else np.array([given.p_off])
    for fan_in in [ceiling] if given.has_fan_in else range(1, ceiling + 1):
        alone = wirings(replace(given.network_class, fan_in=fan_in), (), 0)
        if len(alone) > _MOST_PROFILES and not given.has_fan_in:
            return
        some = slice(None, None, math.ceil(len(alone) / _MOST_PROFILES))
        rungs = -np.log([np.maximum(alone.q_table(p, 0)[some, 1], 1e-12) for p in biases])
        odds = np.full(rungs.shape[1], 1 / rungs.shape[1])
        for floors, cost in _floors(depths, rungs[:, 1], given):
            scores = depths.caught_by(floors[:, None] + rungs, odds) - cost
            for at in _peaks(np.where(floors < 0, -np.inf, scores)):
                setting = Setting(biases[at], 0, -math.expm1(-floors[at]))
                yield Start(scores[at], _inside(setting, given), fan_in)


def _floors(depths: _Values, steps: Floats, given: Given) -> Iterator[tuple[Floats, float]]:
    """Where each ladder may begin, and the cost of supposing so."""
    yield np.full(len(steps), Setting(0, 0, given.leak or 0).floor), 0.0
    if given.leak is None:
        for parents in range(3):  # of the shallowest output
            yield depths.values.min() - parents * steps, _LEAK_COST


def _clear_pairs(moments: Moments) -> tuple[Indices, Indices]:
    """Some pairs that stand out from the noise of all pairs, or else the strongest few."""
    usable = moments.usable
    first, second = (usable[side] for side in np.triu_indices(len(usable), 1))
    scores = moments.tally.association[first, second]
    clear = np.flatnonzero(scores > beyond_chance(len(scores)))
    if len(clear) < len(usable):
        clear = np.argsort(-scores)[: len(usable)]
    some = clear[spread_over(moments.links[first[clear], second[clear]], _MOST_VALUES)]
    return first[some], second[some]


def _twists(moments: Moments, pairs: tuple[Indices, Indices]) -> _Values:
    """For each pair, the triple with the output that goes most with both."""
    usable = moments.usable
    with_both = np.minimum(*(moments.tally.association[side][:, usable] for side in pairs))
    triples = map(set, zip(*pairs, usable[with_both.argmax(axis=1)], strict=True))
    distinct = sorted({tuple(sorted(triple)) for triple in triples if len(triple) == 3})
    values, errors = np.reshape([moments.twist(triple) for triple in distinct], (-1, 2)).T
    return _Values(values, np.hypot(errors, 2 * _GRID_BLUR * values))


def _peaks(scores: Floats) -> Indices:
    """The highest few local maxima; of a plateau, its last point."""
    padded = np.pad(scores, 1, constant_values=-np.inf)
    peaks = np.flatnonzero((scores >= padded[:-2]) & (scores > padded[2:]))
    return peaks[np.argsort(-scores[peaks], kind="stable")[:_MOST_PEAKS]]


def _inside(setting: Setting, given: Given) -> Setting:
    """Keep a guess off the bounds, where it would call some patterns impossible."""
    least = Setting(p_off=0.01, eta=0.01, leak=min(_LEAST_LEAK, setting.step / 20))
    return given.imposed_on(Setting(*np.maximum(setting, least)))
