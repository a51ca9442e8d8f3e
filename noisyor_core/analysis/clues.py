"""The frequencies from which a reader can work out how a block splits.

A *ratio* is Q_Y for some earlier outputs with the new one, over what it would be if the new one
shared no parent with them. By Equation 4 it is a product of one *boost* for each shared parent.
"""

import math

import numpy as np

from noisyor_core.model.distribution import q_table
from noisyor_core.model.structure import Row
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.queries import Assumptions

_SAME = 1e-6  # relative; frequencies this close are taken as equal


def boost(row: Row, assumptions: Assumptions) -> float:
    """What one input with this row gives, against two inputs that share its edges out.

    >>> from noisyor_core.paper.classes import NetworkClass
    >>> boost((0.0, 0.0), Assumptions(NetworkClass(1, (0.0,)), p_off=0.5))
    2.0
    """
    absent = assumptions.network_class.absent
    blank = (absent,) * len(row)
    one, two = [row, blank], [(*row[:-1], absent), (*blank[:-1], row[-1])]
    together, apart = q_table(np.array([one, two]), assumptions.p_off)[:, -1]
    return float(together / apart)


class Clues:
    """What tells the outcomes of one round apart, given that its answer is right.

    A *subset* is of the round's earlier outputs, and is taken with the new one.
    """

    def __init__(self, tried: CandidatesTried, p_off: float) -> None:
        outputs, candidates, outcomes, _ = tried.question
        chosen, n_earlier = tried.answer.chosen, len(outputs) - 1
        table = candidates.q_table(p_off, 0)
        self.relative = (table / table[chosen])[:, 1 << n_earlier :]
        """Each candidate's Q_Y over the target's, on each subset. The leak cancels."""
        self.errors = np.abs(self.relative - 1)
        worst = self.errors.max(axis=1)
        self.fits = worst < _SAME
        """For each candidate, whether no frequency refutes it."""
        nearest: dict[int, int] = {}
        for index in [chosen, *worst.argsort(kind="stable").tolist()]:
            nearest.setdefault(outcomes.item(index), index)
        self.nearest = list(nearest.values())
        """For each outcome, its candidate that is nearest to the target. The nearest come first."""
        rivals = self.errors[(outcomes != outcomes[chosen]) & ~self.fits]
        self.subsets = [1 << t for t in range(n_earlier)]
        """Each earlier output, and larger sets of them until every wrong outcome is refuted."""
        is_off = rivals >= _SAME
        while len(is_off := is_off[~is_off[:, self.subsets].any(axis=1)]):
            self.subsets.append(int(is_off.sum(axis=0).argmax()))
        least = rivals[:, self.subsets].max(axis=1).min(initial=0.1)
        self.decimals = math.ceil(-math.log10(least)) + 1
        """Enough to show those refutations."""
