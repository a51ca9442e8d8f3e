"""How well draws fix each number: Fisher's information, and 95% intervals."""

import numpy as np

from noisyor_core.free.fitting import posterior_for
from noisyor_core.free.numbers import FIXED, Indices, Numbers, Ties
from noisyor_core.free.posterior import Posterior
from noisyor_core.free.rows import Rows, Singles
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import sample

_Z = 1.96
_UNFIXED = 0.3  # a number spread evenly from 0 to 1 has about this standard error
_ROWS, _FEWEST_ROWS, _MOST_SLOPES = 16_000, 7_000, 8e6
_FEWEST_HEADS = 4  # a coin that never lands heads in the draws would show no information
_WHOLE = 700  # up to this many numbers, all are always inverted together


def standard_errors(rows: Rows, numbers: Numbers, ties: Ties | None = None) -> Numbers:
    """For each number: 0 if it is fixed or absent, and infinite if draws cannot fix it."""
    ties = ties or Ties.of(numbers)
    posterior = _simulated(rows, numbers)
    slopes, errors = _slopes(posterior, ties), np.zeros(ties.count)
    for wanted, near in _neighbourhoods(posterior, ties):
        part = slopes[near].astype(float)
        information = part @ part.T * (rows.total / posterior.rows.total)
        spread = np.sqrt(np.linalg.inv(information + np.eye(len(near))).diagonal())
        errors[wanted] = spread[np.searchsorted(near, wanted)]
    return numbers.parts(ties.spread(np.where(errors > _UNFIXED, np.inf, errors), 0), absent=0)


def intervals(rows: Rows, numbers: Numbers, errors: Numbers) -> tuple[Numbers, Numbers]:
    """The low ends and the high ends.

    As in Wilson's interval, a number further from 0 and 1 would have had more noise.
    """
    ends = []
    for values, error, share in zip(numbers, errors, _telling(numbers), strict=True):
        slack = _Z**2 / (share * rows.total + 1)
        middle = (values + slack / 2) / (1 + slack)
        constant = values**2 - (_Z * error) ** 2 + slack * values * (1 - values)
        half = np.sqrt(np.maximum(middle**2 - constant / (1 + slack), 0))
        ends.append((np.clip(middle - half, 0, values), np.clip(middle + half, values, 1)))
    low, high = zip(*ends, strict=True)
    return Numbers(*low), Numbers(*high)


def _telling(numbers: Numbers) -> Numbers:
    """The share of rows that tell of each number: for an edge, those where only it could fire."""
    alone = (1 - numbers.p_off[:, None]) * numbers.q / numbers.silences
    return Numbers(np.ones(len(numbers.p_off)), alone, numbers.silences.prod(axis=0))


def _simulated(rows: Rows, numbers: Numbers) -> Posterior:
    """A table's own rows are often too few to estimate the information, so it is drawn afresh."""
    n_rows = int(np.clip(_MOST_SLOPES / len(numbers.chances()), _FEWEST_ROWS, _ROWS))
    of_causes, of_edges, of_leaks = _telling(numbers)
    tosses = n_rows * np.concatenate([of_causes, of_edges[numbers.edges], of_leaks])
    margin = _FEWEST_HEADS / (tosses + 20 * _FEWEST_HEADS)
    numbers = numbers.with_chances(np.clip(numbers.chances(), margin, 1 - margin))
    draws, unknown = sample(numbers.network(None), n_rows, seed=0), None
    if rows.unknown is not None:
        shares = rows.counts.astype(float) / rows.total
        unknown = rows.unknown.T[np.random.default_rng(0).choice(len(shares), n_rows, p=shares)]
        draws &= ~unknown
    posterior = posterior_for(Rows.of(draws, unknown), numbers)
    posterior.expect(numbers)
    return posterior


def _slopes(posterior: Posterior, ties: Ties) -> Singles:
    """Fitted numbers by rows, scaled so that products of two sum to the information."""
    numbers, counts = posterior.numbers, posterior.rows.counts
    labels = numbers.parts(ties.labels.astype(float), FIXED)
    slopes = np.zeros((ties.count + 1, len(counts)), dtype=np.float32)  # the last is for FIXED
    for label, on, p_off in zip(
        labels.p_off.astype(int), posterior.causes, numbers.p_off, strict=True
    ):
        slopes[label] += (on - (1 - p_off)) / (p_off * (1 - p_off))
    for j, parents in enumerate(posterior.parents):
        own = np.append(labels.eta[parents, j], labels.leak[j]).astype(int)
        for label, slope in zip(own, posterior.slopes(j), strict=True):
            slopes[label] += slope
    slopes *= np.sqrt(counts)
    return slopes


def _neighbourhoods(posterior: Posterior, ties: Ties) -> list[tuple[Indices, Indices]]:
    """Numbers whose errors are wanted, each set with the numbers that it can be confused with."""
    labels, edges = posterior.numbers.parts(ties.labels.astype(float), FIXED), posterior.edges

    def fitted(*parts: Floats | Indices) -> Indices:
        return np.setdiff1d(np.hstack(parts), FIXED).astype(np.intp)

    found = [(fitted(leak), fitted(leak)) for leak in labels.leak[~edges.any(axis=0)]]
    for p_off, eta, children in zip(labels.p_off, labels.eta, edges, strict=True):
        own = fitted(p_off, eta[children], labels.leak[children])
        near = fitted(own, labels.eta[:, children][edges[:, children]])
        found.append((own, near))
    every = np.arange(ties.count)
    is_cheaper = sum(len(near) ** 2 for _, near in found) + _WHOLE**2 < ties.count**2
    return found if is_cheaper else [(every, every)]
