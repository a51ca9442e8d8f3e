"""What an edge or a cause must add to the log-likelihood to be kept."""

from typing import NamedTuple

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats

_FAINT = 0.15  # an edge is faint below this share of its cause's strongest
_A_CAUSE = 8.0


class Prices(NamedTuple):
    """BIC's price for each number, and the log of the ways to choose a cause's children.

    The edges that chance makes are faint, so a faint edge pays up to double.
    """

    a_number: float
    n_outputs: int

    @classmethod
    def of(cls, rows: Rows) -> "Prices":
        # With under 150 rows, BIC alone would let chance make causes.
        return cls(max(2.5, np.log(rows.total) / 2), len(rows.on))

    def of_child(self, place: Floats) -> Floats:
        """The price of a cause's first, second, … child."""
        return self.a_number + np.log(np.maximum((self.n_outputs - place + 1) / place, 1))

    def of_edges(self, strengths: Floats, numbers: Numbers) -> Floats:
        """The price of each edge, there or not, if it fired with this chance."""
        children = numbers.edges.sum(axis=1, keepdims=True)
        place = np.where(numbers.edges, children, children + 1)
        return self.of_child(place) + self._for_faintness(strengths, numbers)

    def of_causes(self, numbers: Numbers) -> Floats:
        children = numbers.edges.sum(axis=1)
        totals = np.cumsum(self.of_child(np.arange(1.0, self.n_outputs + 1)))[children - 1]
        totals += self._for_faintness(1 - numbers.eta, numbers).sum(axis=1, where=numbers.edges)
        # Two children fix only one number, their link. For a cause's first four numbers BIC asks
        # far more than chance ever gives, and would lose causes that lie within others.
        return totals + np.where(children > 2, _A_CAUSE - 3 * self.a_number, -self.a_number)

    def _for_faintness(self, strengths: Floats, numbers: Numbers) -> Floats:
        strongest = 1 - numbers.eta.min(axis=1, keepdims=True)
        faintness = np.maximum(1 - strengths / (_FAINT * strongest), 0)
        return faintness * self.a_number
