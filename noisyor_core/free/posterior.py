"""What the rows say of the hidden causes: the E-step, and the slopes that follow from it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.rows import Rows, Singles
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits


class Coins(NamedTuple):
    """Each number of the network is a coin. The arrays are in the order of `Numbers.chances`."""

    heads: Floats
    tosses: Floats

    @classmethod
    def of(cls, rows: Rows, edges: Bits, causes: Singles, fired: Floats, leaked: Floats) -> "Coins":
        """From each cause's chance in each row, and how often each edge and leak fired."""
        on = (causes @ rows.counts).astype(float)
        tried = np.broadcast_to(on[:, None], edges.shape)
        if rows.unknown_singles is not None:
            tried = np.maximum(tried - (causes * rows.counts) @ rows.unknown_singles.T, 0)
        heads = np.concatenate([on, fired[edges], leaked])
        tosses = np.concatenate([np.full(len(on), rows.total), tried[edges], rows.times_known])
        return cls(np.minimum(heads, tosses), tosses)


class Posterior(ABC):
    """It serves one graph. All but `expect` speak of the numbers that `expect` last had."""

    exact: bool
    cost: float
    """Roughly the nanoseconds of one `expect`. Budgets count these, and never read a clock."""
    numbers: Numbers
    causes: Singles
    """Causes by rows: the chance that each is on."""

    def __init__(self, rows: Rows, graph: Numbers) -> None:
        self.rows, self.edges = rows, graph.edges
        self.parents = [np.flatnonzero(column) for column in self.edges.T]

    @abstractmethod
    def expect(self, numbers: Numbers) -> tuple[float, Coins]:
        """The log-likelihood, and the expected counts."""

    @abstractmethod
    def absent_slopes(self) -> tuple[Floats, Floats]:
        """For each absent edge, sums over its output's rows that are on: of slopes, of squares."""

    @abstractmethod
    def _slopes_where_on(self, output: int) -> Singles: ...

    def slopes(self, output: int) -> Singles:
        """Each row's slope of log-likelihood in the chance of an output's edges, then its leak.

        A row's chance is linear in any one number, so adding d to it multiplies that chance by
        exactly 1 + d × slope.
        """
        parents = self.parents[output]
        fails = np.append(self.numbers.eta[parents, output], 1 - self.numbers.leak[output])
        slopes = np.ones((len(fails), len(self.rows.counts)), dtype=np.float32)
        slopes[:-1] = self.causes[parents]
        slopes *= (-1 / fails[:, None]).astype(np.float32)
        if self.rows.unknown is not None:
            slopes *= self.rows.off[output]
        slopes[:, self.rows.rows_on[output]] = self._slopes_where_on(output)
        return slopes
