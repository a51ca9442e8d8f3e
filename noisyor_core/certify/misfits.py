"""The test of fit, which guards the certificate against data from outside the class."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.model.network import Floats
from noisyor_core.model.output_pairs import pair_patterns, pair_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Shortlist, Subnetwork, count_wirings, wirings
from noisyor_core.paper.likelihood import log_table
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally

FALSE_ALARMS = 0.002
"""A bound on the chance that the true network fails any test."""

_RUN_LENGTH = 6
_LEAST_MEAN = 1e-12


class Misfit(NamedTuple):
    """Outputs whose observed patterns the network does not explain."""

    outputs: tuple[int, ...]
    surprise: float
    """−ln of a bound on the chance of fitting so badly."""


def surprise(chances: Floats, counts: Floats) -> Floats:
    """−ln of a bound on the chance that pattern counts (along the last axis) stray so far.

    Given the outputs before it, each output's count is binomial. Moved one row towards its mean,
    its deviance has a tail below that of χ² (Zubkov and Serov's inequality). So the sum is a
    G-test that holds for any number of rows, and gives up almost nothing on many.
    """
    freedom, deviance = counts.shape[-1] - 1, np.zeros(())
    while half := counts.shape[-1] // 2:
        off, chance_off = counts[..., half:], chances[..., half:]
        counts, chances = counts[..., :half] + off, chances[..., :half] + chance_off
        mean = counts * chance_off / chances
        off = np.clip(mean, off - 1, off + 1)
        for seen, due in (off, mean), (counts - off, counts - mean):
            terms = seen * np.log(np.maximum(seen, _LEAST_MEAN) / np.maximum(due, _LEAST_MEAN))
            deviance = deviance + 2 * terms.sum(axis=-1)
    # Past its mean, χ²'s tail is under its density times a factor, and within a few percent of
    # that where a test can fail. Unlike the tail itself, this never underflows.
    a, y = freedom / 2, np.maximum(deviance, freedom) / 2
    bound = y - a * np.log(y) + math.lgamma(a) + np.log(y - max(a - 1, 0))
    return np.where(deviance > freedom, np.maximum(bound, 0), 0)


def too_surprising(tests: int) -> float:
    return math.log(max(1, tests) / FALSE_ALARMS)


def misfits(
    structure: Structure, asked: Collection[tuple[int, ...]], tally: Tally, assumptions: Assumptions
) -> list[Misfit]:
    """The sets of outputs that the structure fails on, worst first.

    Tested are every output, every pair, the sets that were asked about, and each run of six
    outputs, which can show what no pair does.
    """
    outputs = range(structure.n_outputs)
    runs = (tuple(outputs[start : start + _RUN_LENGTH]) for start in outputs[::_RUN_LENGTH])
    larger = sorted((each for each in {*asked, *runs} if len(each) > 2), key=len)
    bar = too_surprising(math.comb(len(outputs) + 1, 2) + len(larger))
    tests = [
        *_small_tests(structure, tally, assumptions, bar),
        *(_test(structure, [*like], tally, assumptions) for _, like in groupby(larger, len)),
    ]
    found = [
        Misfit(tuple(map(int, subsets[place])), float(amounts[place]))
        for subsets, amounts in tests
        for place in np.flatnonzero(amounts > bar).tolist()
    ]
    return sorted(found, key=lambda misfit: -misfit.surprise)


def _small_tests(
    structure: Structure, tally: Tally, assumptions: Assumptions, bar: float
) -> Iterator[tuple[Sequence, Floats]]:
    """Single outputs, and the pairs that might be over the bar, with their surprises."""
    network_class, p_off, leak = assumptions
    table = pair_table(structure, p_off, leak, network_class.n_inputs)
    alone, off = table.diagonal(), tally.pairs.diagonal()
    chances = np.maximum([1 - alone, alone], _LEAST_MEAN)
    counts = np.array([tally.rows - off, off])
    yield [(j,) for j in range(len(off))], surprise(chances.T, counts.T)

    def cells(i: np.ndarray, j: np.ndarray) -> tuple[Floats, Floats]:
        chances = np.maximum(pair_patterns(table[i, j], alone[i], alone[j]), _LEAST_MEAN)
        return chances, pair_patterns(tally.pairs[i, j], off[i], off[j], tally.rows)

    # Pearson's statistic is quicker, and never less than the surprise.
    first, second = np.triu_indices(len(off), 1)
    pearson = np.empty(len(first))
    for start in range(0, len(first), 2**13):
        part = slice(start, start + 2**13)
        chances, counts = cells(first[part], second[part])
        pearson[part] = (counts**2 / chances).sum(axis=0) / max(1, tally.rows) - tally.rows
    over = np.flatnonzero(pearson > bar)
    if len(over):
        over = over[np.argsort(-pearson[over])[: CAPS.bad_pairs]]
        chances, counts = cells(first[over], second[over])
        yield list(zip(first[over], second[over], strict=True)), surprise(chances.T, counts.T)


def _test(
    structure: Structure, subsets: list, tally: Tally, assumptions: Assumptions
) -> tuple[Sequence, Floats]:
    network_class, width = assumptions.network_class, len(subsets[0])
    alone = (Shortlist(network_class, width, (structure.subnetwork(each),)) for each in subsets)
    chances = np.exp([log_table(each, assumptions)[0] for each in alone])
    return subsets, surprise(chances, np.array([tally.patterns(each) for each in subsets]))


def class_refuted(outputs: Sequence[int], tally: Tally, assumptions: Assumptions) -> bool:
    """Whether no network of the class fits these outputs, whatever turns the learner took.

    They are taken one at a time, and the search gives up where too many networks fit.
    """
    fitting: list[Subnetwork] = [()]
    cells = 0
    for width in range(len(outputs)):
        counts = tally.patterns(outputs[: width + 1])
        bar = too_surprising(math.comb(tally.n_outputs, width + 1) * len(outputs))
        bases, fitting = fitting, []
        for base in bases:
            cells += count_wirings(assumptions.network_class, sorted(set(base))) * len(counts)
            if cells > CAPS.refuting_cells:
                return False
            candidates = wirings(assumptions.network_class, base, width)
            amounts = surprise(np.exp(log_table(candidates, assumptions)), counts)
            survivors = np.flatnonzero(amounts <= bar)
            if len(fitting) + len(survivors) > CAPS.survivors:
                return False
            fitting += map(candidates.subnetwork, survivors.tolist())
        if not fitting:
            return True
    return False
