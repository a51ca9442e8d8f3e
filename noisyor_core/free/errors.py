"""How well draws fix each number: Fisher's information, and 95% intervals."""

import numpy as np

from noisyor_core.free.fitting import PRIOR, inside, posterior_for
from noisyor_core.free.numbers import FIXED, Indices, Numbers, Ties
from noisyor_core.free.posterior import Posterior
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import sample

_Z = 1.96
_UNFIXED = 0.3  # a number spread evenly from 0 to 1 has about this standard error
_ROWS, _FEWEST_ROWS, _MOST_SLOPES = 16_000, 4_000, 2.5e7
_WHOLE = 700  # up to this many numbers, all are inverted together


def standard_errors(rows: Rows, numbers: Numbers, ties: Ties | None = None) -> Numbers:
    """For each number: 0 if it is fixed or absent, and infinite if draws cannot fix it."""
    ties = ties or Ties.of(numbers)
    chances = inside(numbers.chances())
    posterior = _simulated(rows, numbers.with_chances(chances))
    slopes = _slopes(posterior, ties)
    fitted = ties.pooled(chances) / ties.pooled(np.ones_like(chances))
    prior = PRIOR * (1 / fitted**2 + 1 / (1 - fitted) ** 2)
    errors = np.zeros(ties.count)
    for wanted, near in _neighbourhoods(posterior, ties):
        part = slopes[near].astype(float)
        information = part @ part.T * (rows.total / posterior.rows.total)
        loose, firm = (
            np.sqrt(np.linalg.inv(information + np.diag(added)).diagonal())
            for added in (np.ones(len(near)), prior[near])
        )
        errors[wanted] = np.where(loose > _UNFIXED, np.inf, firm)[np.searchsorted(near, wanted)]
    return numbers.parts(ties.spread(errors, 0), absent=0)


def interval(values: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Wilson's, for a coin tossed as often as gives this error. It stays within 0 and 1."""
    slack = _Z**2 * np.minimum(errors, 1e3) ** 2 / inside(values * (1 - values))
    middle = (values + slack / 2) / (1 + slack)
    half = np.sqrt(slack * values * (1 - values) + slack**2 / 4) / (1 + slack)
    return np.clip(middle - half, 0, values), np.clip(middle + half, values, 1)


def _simulated(rows: Rows, numbers: Numbers) -> Posterior:
    """A table's own rows are often too few to estimate the information, so it is drawn afresh."""
    n_rows = int(np.clip(_MOST_SLOPES / len(numbers.chances()), _FEWEST_ROWS, _ROWS))
    draws = sample(numbers.network(None), n_rows, seed=0)
    unknown = None
    if rows.unknown is not None:
        shares = rows.counts.astype(float) / rows.total
        unknown = rows.unknown.T[np.random.default_rng(0).choice(len(shares), n_rows, p=shares)]
        draws &= ~unknown
    posterior = posterior_for(Rows.of(draws, unknown), numbers)
    posterior.expect(numbers)
    return posterior


def _slopes(posterior: Posterior, ties: Ties) -> np.ndarray:
    """Fitted numbers by rows, scaled so that products of two sum to the information."""
    numbers, counts = posterior.numbers, posterior.rows.counts
    labels = numbers.parts(ties.labels, FIXED)
    slopes = np.zeros((ties.count + 1, len(counts)), dtype=np.float32)  # the last is for FIXED
    for label, on, p_off in zip(labels.p_off, posterior.causes, numbers.p_off, strict=True):
        slopes[label] += (on - (1 - p_off)) / (p_off * (1 - p_off))
    for j, parents in enumerate(posterior.parents):
        own = np.append(labels.eta[parents, j], labels.leak[j]).astype(int)
        for label, slope in zip(own, posterior.slopes(j), strict=True):
            slopes[label] += slope
    slopes *= np.sqrt(counts)
    return slopes


def _neighbourhoods(posterior: Posterior, ties: Ties) -> list[tuple[Indices, Indices]]:
    """Numbers whose errors are wanted, each set with the numbers that it can be confused with."""
    if ties.count <= _WHOLE:
        return [(np.arange(ties.count), np.arange(ties.count))]
    labels, edges = posterior.numbers.parts(ties.labels, FIXED), posterior.edges

    def fitted(*parts: Floats) -> Indices:
        return np.setdiff1d(np.hstack(parts), FIXED).astype(np.intp)

    found = [(fitted(leak), fitted(leak)) for leak in labels.leak[~edges.any(axis=0)]]
    for p_off, eta, children in zip(labels.p_off, labels.eta, edges, strict=True):
        own = fitted(p_off, eta[children], labels.leak[children])
        near = fitted(own, labels.eta[:, children][edges[:, children]])
        found.append((own, near))
    return found
