"""The test of fit, which guards the certificate against data from outside the class."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from noisyor_core.learning.candidates import Shortlist, Subnetwork, wirings
from noisyor_core.learning.likelihood import DELTA, log_table
from noisyor_core.learning.queries import Assumptions
from noisyor_core.learning.tally import Tally
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure

_MOST_SURVIVORS = 200


class Misfit(NamedTuple):
    """Outputs whose observed patterns the network does not explain."""

    outputs: tuple[int, ...]
    surprise: float
    """−ln of a bound on the chance of fitting so badly."""


def surprise(log_chances: Floats, counts: Floats) -> Floats:
    """−ln of a bound on the chance that pattern counts stray so far, for each row of chances.

    With m patterns, rows × KL(observed, true) exceeds t with chance at most (e·t/d)^d·e^−t,
    for d = m − 1. Unlike the χ² approximation, this holds for any number of rows.
    """
    seen = counts > 0
    stray = (np.log(counts[seen] / counts.sum()) - log_chances[..., seen]) @ counts[seen]
    freedom = len(counts) - 1
    stray = np.maximum(stray, freedom)
    return stray - freedom - freedom * np.log(stray / freedom)


def too_surprising(tests: int) -> float:
    return math.log(max(1, tests) / DELTA)


def misfits(
    structure: Structure,
    subsets: Collection[tuple[int, ...]],
    tally: Tally,
    assumptions: Assumptions,
) -> list[Misfit]:
    """Those of the subsets that the structure fails on, worst first."""
    found = []
    for outputs in subsets:
        alone = Shortlist(assumptions.network_class, len(outputs), (structure.subnetwork(outputs),))
        [amount] = surprise(log_table(alone, assumptions), tally.patterns(outputs))
        if amount > too_surprising(len(subsets)):
            found.append(Misfit(outputs, float(amount)))
    return sorted(found, key=lambda misfit: -misfit.surprise)


def class_refuted(
    outputs: Sequence[int], tests: int, tally: Tally, assumptions: Assumptions
) -> bool:
    """Whether no network of the class fits these outputs, whatever turns the learner took."""
    fitting: list[Subnetwork] = [()]
    for width in range(len(outputs)):
        counts = tally.patterns(outputs[: width + 1])
        bases, fitting = fitting, []
        for base in bases:
            candidates = wirings(assumptions.network_class, base, width)
            amounts = surprise(log_table(candidates, assumptions), counts)
            survivors = np.flatnonzero(amounts <= too_surprising(tests))
            if len(fitting) + len(survivors) > _MOST_SURVIVORS:
                return False
            fitting += map(candidates.subnetwork, survivors.tolist())
    return not fitting
