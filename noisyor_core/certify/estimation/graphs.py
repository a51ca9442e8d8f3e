"""Every graph met so far, each at its likeliest setting, and how they stand to one another."""

import math
from dataclasses import replace
from typing import NamedTuple

from noisyor_core.certify.estimation.fitting import LEAK_COST, TiedFit, edge_cost, fit_tied, mimicry
from noisyor_core.certify.estimation.settings import Given, Graph, Setting, shape_of
from noisyor_core.certify.estimation.variants import variants
from noisyor_core.certify.estimation.windows import Windows
from noisyor_core.paper.likelihood import DELTA, HOPELESS_ROWS

LEAD_NEEDED = math.log(3 / DELTA)
"""The lead in score that rules out another graph. Simulation backs it, not proof."""


class Contender(NamedTuple):
    """Another graph that the draws do not rule out."""

    fit: TiedFit
    margin: float
    """The learned graph's lead in score."""
    nearest: Setting
    """Where it comes closest to the learned network."""
    per_row: float
    """What one more row adds to the margin, on average."""

    @property
    def is_tied(self) -> bool:
        return _is_tie(self.per_row)


class FittedGraphs:
    """Where the leak is open, each graph is fitted both with one and without."""

    def __init__(self, windows: Windows, given: Given) -> None:
        self.windows, self._given = windows, given
        self._fits: dict[tuple[bytes, ...], list[TiedFit]] = {}
        self._varied: set[tuple[bytes, ...]] = set()

    def enter(self, graph: Graph, start: Setting, worthwhile: float = -math.inf) -> list[TiedFit]:
        """The graph's fits, the freest first; none if its log-likelihood is not worthwhile."""
        shape = shape_of(graph)
        if shape not in self._fits:
            fits = [fit_tied(graph, start, self.windows, self._given, worthwhile)]
            if fits[0].log_likelihood < worthwhile:
                return []
            if self._given.leak is None:
                no_leak = replace(self._given, leak=0.0)
                fits.append(fit_tied(graph, start, self.windows, no_leak, worthwhile))
            self._fits[shape] = fits
        return self._fits[shape]

    def leader(self) -> TiedFit:
        """The best score. Among fits that tie with it, no leak comes first, then fewer inputs."""
        while (shape := shape_of((best := self._best()).graph)) not in self._varied:
            self._varied.add(shape)
            for graph, start in variants(best.graph, best.setting, self._given):
                cost = min(edge_cost(graph), edge_cost(best.graph))
                self.enter(graph, start, best.score + cost - 2 * LEAD_NEEDED)
        plain = [each for each in self._every_fit() if each.given.leak is not None]
        top = max(each.score for each in plain)
        close = [
            each
            for each in plain
            if each.score > top - LEAK_COST
            and each.log_likelihood > best.log_likelihood - LEAK_COST
        ]
        close.sort(key=lambda each: (len(each.graph), -each.score))
        tied = (each for each in close if each is best or _is_tie(mimicry(each, best)[1]))
        return next(tied, best)

    def contenders(self, learned: TiedFit) -> list[Contender]:
        """Other graphs that tie with this one or score nearly as well, the preferred first."""
        own = self._fits[shape_of(learned.graph)]
        score, found = max(each.score for each in own), []
        for fits in self._fits.values():
            margin = score - max(each.score for each in fits)
            may_tie = fits[0].log_likelihood > learned.log_likelihood - 1
            if fits is own or not (may_tie or margin < LEAD_NEEDED):
                continue
            rivals = [Contender(each, margin, *mimicry(learned, each)) for each in fits[::-1]]
            rival = next((each for each in rivals if each.is_tied), rivals[-1])
            if rival.is_tied or margin < LEAD_NEEDED:
                found.append(rival)
        return sorted(found, key=lambda each: each.margin)

    def _every_fit(self) -> list[TiedFit]:
        return [each for fits in self._fits.values() for each in fits]

    def _best(self) -> TiedFit:
        return max(self._every_fit(), key=lambda each: each.score)


def _is_tie(per_row: float) -> bool:
    return per_row * HOPELESS_ROWS < LEAD_NEEDED
