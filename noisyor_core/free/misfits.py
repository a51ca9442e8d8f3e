"""The test of fit: every pair of outputs, and the triples of each cause's strongest children."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from noisyor_core.free.fitting import Fit
from noisyor_core.free.numbers import Indices, Numbers
from noisyor_core.free.pairs import predicted_pairs
from noisyor_core.free.results import Unexplained
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats

FALSE_ALARMS = 0.005
"""About the most often that the true network fails."""

_MOST_REPORTED = 10
_ALL_TRIPLES, _STRONGEST = 24, 5  # with more outputs than the first, only some triples are tested
_MOST_CELLS = 4e7


def unexplained(found: Fit, outputs: Sequence[str]) -> tuple[Unexplained, ...]:
    """The worst of the sets that stray further from the network than chance allows."""
    rows, numbers = found.posterior.rows, found.numbers
    triples = _triples(numbers, int(_MOST_CELLS / len(rows.counts)))
    tests = len(outputs) * (len(outputs) - 1) / 2 + len(triples) + 1
    # Fitted leaks leave a pair's deviance one degree of freedom; unknown cells give back two more.
    bar = np.sqrt(2 * np.log(tests / FALSE_ALARMS) + (0 if rows.unknown is None else 4))
    strays = [*_stray_pairs(found, bar), *_stray_triples(rows, numbers, triples, bar)]
    strays.sort(key=lambda stray: -abs(stray[-1]))
    return tuple(
        Unexplained(tuple(outputs[j] for j in subset), *map(float, figures))
        for subset, *figures in strays[:_MOST_REPORTED]
    )


def _stray_pairs(found: Fit, bar: float) -> Iterator[tuple[Indices, float, float, float]]:
    z, observed = found.residual, found.posterior.rows.pairs
    pairs = np.argwhere(np.triu(np.abs(z) > bar))
    for i, j in pairs[np.argsort(-np.abs(z[*pairs.T]), kind="stable")[:_MOST_REPORTED]]:
        predicted = predicted_pairs(found.numbers.of_outputs([i, j]))[1, 1, 0, 1]
        yield np.array([i, j]), observed[1, 1, i, j] / observed[..., i, j].sum(), predicted, z[i, j]


def _triples(numbers: Numbers, most: int) -> Indices:
    every = range(len(numbers.leak))
    groups: list[Sequence[int]] = [every]
    if len(every) > _ALL_TRIPLES:
        groups = np.sort(np.argsort(numbers.eta, axis=1, kind="stable")[:, :_STRONGEST]).tolist()
        groups += [every[j : j + 3] for j in every]
    triples = dict.fromkeys(triple for group in groups for triple in combinations(group, 3))
    return np.array(list(triples)[:most], dtype=np.intp).reshape(-1, 3)


def _stray_triples(
    rows: Rows, numbers: Numbers, triples: Indices, bar: float
) -> Iterator[tuple[Indices, float, float, float]]:
    on = np.array([rows.on[each].all(axis=0) @ rows.counts for each in triples], dtype=float)
    known = np.full(len(triples), rows.total)
    if rows.unknown is not None:
        known -= [rows.unknown[each].any(axis=0) @ rows.counts for each in triples]
    predicted = np.clip(_all_on(numbers, triples), 1e-12, 1 - 1e-12)
    seen, due = np.array([on, known - on]).clip(0), np.array([predicted, 1 - predicted]) * known
    deviance = 2 * (seen * np.log((seen + 1e-12) / (due.clip(0) + 1e-12))).sum(axis=0)
    for t in np.flatnonzero(deviance > bar**2):
        z = np.sqrt(deviance[t]) * np.sign(seen[0, t] - due[0, t])
        yield triples[t], on[t] / known[t], predicted[t], z


def _all_on(numbers: Numbers, triples: Indices) -> Floats:
    """By inclusion and exclusion over the chances that subsets are all off."""
    total, p_off = np.ones(len(triples)), numbers.p_off[:, None]
    for size in 1, 2, 3:
        for places in combinations(range(3), size):
            subsets = triples[:, places]
            silent = p_off + (1 - p_off) * numbers.eta[:, subsets].prod(axis=2)
            total += (-1) ** size * silent.prod(axis=0) * (1 - numbers.leak[subsets]).prod(axis=1)
    return total
