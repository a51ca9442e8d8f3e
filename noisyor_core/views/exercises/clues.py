"""The frequencies from which a split can be worked out.

A *ratio* is Q_Y for some earlier outputs with the new one, over what it would be if the new one
shared no parent with them. By Equation 4 it is a product of one *factor* for each shared parent.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.model.distribution import q, q_table
from noisyor_core.model.numbers import counted, written
from noisyor_core.model.structure import Row
from noisyor_core.paper.queries import Assumptions
from noisyor_core.views.exercises.lesson import View
from noisyor_core.views.learn.film import Film

Earlier = tuple[int, ...]


class Clue(NamedTuple):
    together: float
    factors: list[float]
    """One for each of the new output's parents that feeds one of the earlier outputs."""

    @property
    def ratio(self) -> float:
        return math.prod(self.factors)


class Clues:
    """A clue for the new output with each earlier one, and with these larger sets of them."""

    def __init__(self, film: Film, new: int, larger: Sequence[Earlier], decimals: int) -> None:
        assert film.run.target is not None
        assert film.cast.target is not None
        self._network, self._structure = film.run.target, film.cast.target
        self._cast, self._assumptions = film.cast, film.run.result.assumptions
        self._new, self._output, self._decimals = new, film.cast.outputs[new], decimals
        self._clues = {each: self._clue(each) for each in [*zip(range(new)), *larger]}

    def ratio(self, earlier: Earlier, times: float = 1.0) -> str:
        return self._shown(self._clues[earlier].ratio * times)

    def sharing(self, earlier: Earlier) -> str:
        """Such as "1 parent with Fever (ratio 1.20)"."""
        factors, ratio = self._clues[earlier].factors, self.ratio(earlier)
        parents = counted(len(factors), "parent") if factors else "no parent"
        if len(factors) > 1:
            ratio += f" ≈ {' × '.join(map(self._shown, factors))}"
        others = " or ".join(self._cast.outputs[j] for j in earlier)
        return f"{parents} with {others} (ratio {ratio})"

    def card(self) -> View:
        rows = [
            [
                self._cast.set_of(earlier)[1:-1],
                f"{clue.together:#.{self._decimals + 1}g}",
                f"{clue.together / clue.ratio:#.{self._decimals + 1}g}",
                self._shown(clue.ratio),
            ]
            for earlier, clue in self._clues.items()
        ]
        frequencies = {
            "head": [f"Y = {self._output} with", "Q_Y", "If unrelated", "Ratio"],
            "rows": rows,
        }
        return {
            "title": "How often are they 0 together?",
            "tables": [frequencies, self._factors()],
            "legend": "Q_Y = Pr[all of Y are 0], in the long run. Unrelated: no shared parent.",
        }

    def _clue(self, earlier: Earlier) -> Clue:
        outputs, absent = [*earlier, self._new], self._cast.absent
        rows = self._structure.subnetwork(outputs)
        shared = [row for row in rows if row[-1] != absent and set(row[:-1]) != {absent}]
        return Clue(q(self._network, outputs), [factor(row, self._assumptions) for row in shared])

    def _factors(self) -> View:
        """What one shared parent does to a ratio, for each kind of parent that there may be."""
        cast, rows = self._cast, {}
        weights = sorted({weight for _, weight in self._structure.parents[self._new]})
        for earlier in self._clues:
            for row in self._structure.subnetwork(earlier):
                fed = sorted(weight for weight in row if weight != cast.absent)
                label = f"{len(fed)} of {len(row)} others" if row[1:] else "that output"
                label += f", η = {', '.join(map(written, fed))}" * cast.weighted
                times = (factor((*row, weight), self._assumptions) for weight in weights)
                rows[len(row), label] = [label, *(f"× {self._shown(each)}" for each in times)]
        by = f", by its η to {self._output}" * cast.weighted
        heads = [f"η = {written(w)}" if cast.weighted else "Factor" for w in weights]
        return {
            "caption": f"What one shared parent does to a ratio{by}",
            "head": ["If it also feeds", *heads],
            "rows": [rows[key] for key in sorted(rows)],
        }

    def _shown(self, ratio: float) -> str:
        return f"{ratio:.{self._decimals}f}"


def factor(row: Row, assumptions: Assumptions) -> float:
    """What one input with this row gives, against two inputs that share its edges out.

    >>> from noisyor_core.paper.classes import NetworkClass
    >>> factor((0.0, 0.0), Assumptions(NetworkClass(1, (0.0,)), p_off=0.5))
    2.0
    """
    absent = assumptions.network_class.absent
    blank = (absent,) * len(row)
    one, two = [row, blank], [(*row[:-1], absent), (*blank[:-1], row[-1])]
    together, apart = q_table(np.array([one, two]), assumptions.p_off)[:, -1]
    return float(together / apart)
