"""The exact posterior, by summing over every state of the causes."""

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.posterior import Coins, Posterior
from noisyor_core.free.rows import Rows, Singles
from noisyor_core.model.network import Floats

_NEGLIGIBLE = -50.0  # lower logarithms give subnormal numbers, which some processors are slow on


def cost_by_states(rows: Rows, n_causes: int) -> float:
    n_outputs, n_rows = rows.on.shape
    products = 1 if rows.unknown is None else 2
    a_state = n_rows * (1.5 + products * n_outputs / 30) + 20 * n_outputs
    return 1e5 + 2.0 ** min(n_causes, 60) * a_state


class ByStates(Posterior):
    exact = True

    def __init__(self, rows: Rows, graph: Numbers) -> None:
        super().__init__(rows, graph)
        n_causes = len(graph.p_off)
        self.cost = cost_by_states(rows, n_causes)
        self._states = (np.arange(2**n_causes)[:, None] >> np.arange(n_causes) & 1).astype(float)
        self._singles = self._states.T.astype(np.float32)
        self._chances = np.empty((2**n_causes, len(rows.counts)), dtype=np.float32)

    def expect(self, numbers: Numbers) -> tuple[float, Coins]:
        rows, states, self.numbers = self.rows, self._states, numbers
        log_off = states @ np.log(numbers.eta) + np.log1p(-numbers.leak)
        on = -np.expm1(log_off)
        prior = states @ np.log1p(-numbers.p_off) + (1 - states) @ np.log(numbers.p_off)
        log_odds = (np.log(on) - log_off).astype(np.float32)
        joint = np.matmul(log_odds, rows.on_singles, out=self._chances)
        joint += (prior + log_off.sum(axis=1)).astype(np.float32)[:, None]
        if rows.unknown_singles is not None:
            joint -= log_off.astype(np.float32) @ rows.unknown_singles
        top = joint.max(axis=0)
        joint -= top
        np.exp(np.maximum(joint, _NEGLIGIBLE, out=joint), out=joint)
        total = joint.sum(axis=0)
        joint *= rows.counts / total  # now each row's count, shared out among the states
        self.causes = self._singles @ joint / rows.counts
        self._odds_off = np.exp(-log_odds)
        surprises = joint @ rows.on_singles.T / on
        fired = (1 - numbers.eta) * (states.T @ surprises)
        coins = Coins.of(rows, self.edges, self.causes, fired, numbers.leak * surprises.sum(axis=0))
        return float((top.astype(float) + np.log(total)) @ rows.counts), coins

    def _slopes_where_on(self, output: int) -> Singles:
        parents, on = self.parents[output], self.rows.rows_on[output]
        fails = np.append(self.numbers.eta[parents, output], 1 - self.numbers.leak[output])
        odds = self._odds_off[:, output]
        by_state = np.vstack([self._singles[parents] * odds, odds]) / fails[:, None]
        return (by_state.astype(np.float32) @ self._chances)[:, on] / self.rows.counts[on]

    def absent_slopes(self) -> tuple[Floats, Floats]:
        sums, squares = np.zeros((2, *self.edges.shape))
        for cause, is_on in enumerate(self._singles):
            counted = (self._odds_off.T * is_on) @ self._chances
            counted *= self.rows.on_singles
            sums[cause], squares[cause] = counted.sum(axis=1), counted**2 @ (1 / self.rows.counts)
        return sums, squares
