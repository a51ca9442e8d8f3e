"""The posterior of many causes, by loopy belief propagation over all rows at once.

Each cause starts from its log-odds given that every output is off. Each cell that is on then sends
its parents a correction, so only those cells cost anything. The likelihood is Bethe's.
"""

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.posterior import Coins, Posterior
from noisyor_core.free.rows import Rows, Singles
from noisyor_core.model.network import Floats

_FIRST_SWEEPS = 2  # later calls start from the last messages, and sweep once
_SURE = 60.0  # log-odds beyond this would overflow
_LEAST = 1e-7
_OUTPUTS_AT_ONCE = 128


def cost_by_beliefs(rows: Rows, graph: Numbers) -> float:
    messages = (graph.edges.sum(axis=0) + 1) @ [len(each) for each in rows.rows_on]
    return float(1e5 + 3e4 * len(rows.on) + 5 * messages + 3 * len(graph.p_off) * len(rows.counts))


class ByBeliefs(Posterior):
    exact = False

    def __init__(self, rows: Rows, graph: Numbers) -> None:
        super().__init__(rows, graph)
        self.cost = cost_by_beliefs(rows, graph)
        n_rows = len(rows.counts)
        pairs = zip(self.parents, rows.rows_on, strict=True)
        self._places = [parents[:, None] * n_rows + on for parents, on in pairs]
        self._counts = [rows.counts[on] for on in rows.rows_on]
        self._messages = [np.zeros(each.shape, dtype=np.float32) for each in self._places]
        self._received = np.zeros((len(graph.p_off), n_rows), dtype=np.float32)
        self._for_unknown: Singles | float = 0.0
        self._sweeps = _FIRST_SWEEPS

    def expect(self, numbers: Numbers) -> tuple[float, Coins]:
        rows, self.numbers = self.rows, numbers
        log_eta = np.log(numbers.eta)
        all_off = np.log(1 / numbers.p_off - 1) + log_eta.sum(axis=1)
        if rows.unknown_singles is not None:
            for_unknown = -log_eta.astype(np.float32) @ rows.unknown_singles
            self._received += for_unknown - self._for_unknown
            self._for_unknown = for_unknown
        by_edge = np.array([1 - numbers.eta, log_eta, log_eta - all_off[:, None]], dtype=np.float32)
        self._by_output = [by_edge[:, each, j, None] for j, each in enumerate(self.parents)]
        fired, leaked = np.zeros(self.edges.shape), np.zeros(len(rows.on))
        for _ in range(self._sweeps):
            cells = sum(self._send(j, fired, leaked) for j in range(len(rows.on)))
        self._sweeps = 1

        log_odds = self._received + all_off.astype(np.float32)[:, None]
        bounded = np.clip(log_odds, -_SURE, _SURE)
        odds = np.exp(bounded)
        either = odds + 1
        self.causes = np.divide(odds, either, out=odds)
        np.maximum(np.log(either, out=either), log_odds, out=either)
        log_likelihood = (
            cells
            + either.sum(axis=0).astype(float) @ rows.counts
            + rows.total * np.log(numbers.p_off).sum()
            + (rows.times_known - rows.times_on) @ np.log1p(-numbers.leak)
        )
        coins = Coins.of(rows, self.edges, self.causes, fired, leaked * numbers.leak)
        return float(log_likelihood), coins

    def _without(self, output: int) -> tuple[Singles, Singles, Singles]:
        """Without this output: what each parent received, its chance of firing, and Pr[off]."""
        strength, _, offset = self._by_output[output]
        received = self._received.take(self._places[output])
        received -= self._messages[output]
        against = np.exp(np.minimum(offset - received, _SURE))
        against += 1
        fires = np.divide(strength, against, out=against)
        return received, fires, (1 - fires).prod(axis=0) * float(1 - self.numbers.leak[output])

    def _send(self, output: int, fired: Floats, leaked: Floats) -> float:
        """Renew an output's messages and expected counts. Returns its share of the likelihood."""
        strength, log_eta, _ = self._by_output[output]
        received, fires, off = self._without(output)
        counts, on = self._counts[output], 1 - off
        others_fail = off / (1 - fires)
        others_fire = np.maximum(1 - others_fail, _LEAST)
        log_others = np.log(others_fire)
        message = np.log(others_fire + others_fail * strength)
        message -= log_others
        message -= log_eta
        self._messages[output] = message
        received += message
        self._received.ravel()[self._places[output]] = received
        surprises = counts / on
        fired[self.parents[output], output], leaked[output] = fires @ surprises, surprises.sum()
        return float((log_others.sum(axis=0) + (1 - len(fires)) * np.log(on)) @ counts)

    def _slopes_where_on(self, output: int) -> Singles:
        _, fires, off = self._without(output)
        by_edge = fires / (self._by_output[output][0] * (1 - fires))
        by_leak = np.full_like(off, 1 / (1 - self.numbers.leak[output]))
        return np.vstack([by_edge, by_leak]) * (off / (1 - off))

    def absent_slopes(self) -> tuple[Floats, Floats]:
        sums, squares = np.zeros((2, *self.edges.shape))
        counted = self.causes * self.rows.counts
        counted_squares = counted * self.causes
        for start in range(0, len(self.rows.on), _OUTPUTS_AT_ONCE):
            part = slice(start, start + _OUTPUTS_AT_ONCE)
            odds_off = np.zeros(self.rows.on[part].shape, dtype=np.float32)
            for output, odds in enumerate(odds_off, start):
                off = self._without(output)[2]
                odds[self.rows.rows_on[output]] = off / (1 - off)
            sums[:, part], squares[:, part] = counted @ odds_off.T, counted_squares @ odds_off.T**2
        return sums, squares
