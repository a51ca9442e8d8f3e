"""Where a network's predictions part from the table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.misfits import Misfit
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.output_pairs import pair_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.tally import Tally


class Cooccurrence(NamedTuple):
    """How often each two outputs are on together; the diagonal is for each one alone."""

    observed: Floats
    predicted: Floats
    excess: Floats
    """Observed less predicted, in standard errors."""

    def worst_pairs(self, most: int) -> list[tuple[int, int]]:
        first, second = np.triu_indices(len(self.excess))
        order = np.argsort(-np.abs(self.excess[first, second]), kind="stable")[:most]
        return list(zip(first[order].tolist(), second[order].tolist(), strict=True))

    def explain(self, pair: tuple[int, int], names: Sequence[str]) -> str:
        first, second = (names[j] for j in pair)
        subject = f"{first} is on" if pair[0] == pair[1] else f"{first} and {second} are both on"
        return (
            f"{subject} in {self.observed[pair]:.1%} of rows; the network predicts "
            f"{self.predicted[pair]:.1%} ({self.excess[pair]:+.0f} standard errors)."
        )


def cooccurrence(network: Network, absent: float, tally: Tally) -> Cooccurrence:
    structure = Structure.of(network.eta, absent)
    observed = _both_on(tally.pairs, tally.rows) / tally.rows
    predicted = _both_on(pair_table(structure, network.common_p_off, network.common_leak))
    # The spread is taken halfway, so that it is not 0 where one side says never.
    middle = (observed + predicted) / 2
    errors = np.sqrt((middle * (1 - middle) + 1 / tally.rows) / tally.rows)
    return Cooccurrence(observed, predicted, (observed - predicted) / errors)


def worst_outputs(misfits: Sequence[Misfit], n_outputs: int) -> tuple[int, ...]:
    """The outputs in sets that fail the test of fit, by their share of the surprise."""
    blame = np.zeros(n_outputs)
    for misfit in misfits:
        blame[list(misfit.outputs)] += misfit.surprise / len(misfit.outputs)
    return tuple(np.argsort(-blame, kind="stable")[: np.count_nonzero(blame)].tolist())


def _both_on(both_off: Floats, total: float = 1.0) -> Floats:
    off = both_off.diagonal()
    return np.maximum(total - off - off[:, None] + both_off, 0)
