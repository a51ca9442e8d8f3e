"""How two outputs go together, in the table and in a network.

ln(Q_ij / Q_i·Q_j) is exactly the sum over causes of ln(1 + u_i·u_j), with the u of `loadings`.
"""

import numpy as np
from numpy.typing import NDArray

from noisyor_core.free.numbers import Numbers
from noisyor_core.model.network import Floats

_TINY = 1e-12


def loadings(numbers: Numbers) -> Floats:
    spread = np.sqrt(numbers.p_off * (1 - numbers.p_off))
    return spread[:, None] * (1 - numbers.eta) / numbers.silences


def predicted_pairs(numbers: Numbers) -> Floats:
    """Entry (a, b, i, j) is the chance that output i is a and another output j is b."""
    q = numbers.q
    neither = np.outer(q, q)
    for u in loadings(numbers):
        children = np.flatnonzero(u)
        neither[np.ix_(children, children)] *= 1 + np.outer(u[children], u[children])
    second = q[:, None] - neither
    return np.maximum([[neither, second], [second.T, 1 - neither - second - second.T]], _TINY)


def links(pairs: Floats) -> Floats:
    """ln(Q_ij / Q_i·Q_j), from counts or chances."""
    (neither, second), (first, both) = pairs + _TINY
    total = neither + second + first + both
    return np.log(neither * total / ((neither + second) * (neither + first)))


def residual(observed: Floats, numbers: Numbers) -> Floats:
    """How much more two outputs go together than predicted, in standard errors.

    It is the signed root of the deviance, which stays near normal where counts are small.
    """
    due = predicted_pairs(numbers) * observed.sum(axis=(0, 1)) + _TINY
    deviance = 2 * (observed * np.log((observed + _TINY) / due)).sum(axis=(0, 1))

    def agreement(cells: Floats) -> Floats:
        return cells[0, 0] * cells[1, 1] - cells[0, 1] * cells[1, 0]

    z = np.sqrt(np.maximum(deviance, 0)) * np.sign(agreement(observed) - agreement(due))
    np.fill_diagonal(z, 0)
    return z


def cosines(vectors: NDArray[np.floating]) -> Floats:
    products = vectors @ vectors.T
    lengths = np.sqrt(products.diagonal()) + 1e-12
    return products / np.outer(lengths, lengths)
