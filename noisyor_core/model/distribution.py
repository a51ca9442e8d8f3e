"""Equation 4: Q_Y, the chance that every output in Y is 0, and the distribution that it fixes.

A table over r outputs has 2^r entries along its last axis. In entry s, bit t of s says whether
the t-th output is in the subset (for Q) or is 0 (for patterns).
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.network import Floats, Network

T = TypeVar("T")


def q(network: Network, outputs: Iterable[int]) -> float:
    """Q_Y at the network's own biases.

    >>> from noisyor_core import example
    >>> round(q(example("chain").replace(p_off=0.8), [0, 1]), 6)
    0.6885
    """
    chosen = sorted(set(outputs))
    factors = silence(network.eta[:, chosen].prod(axis=1), network.biases)
    return float(factors.prod() * (1 - network.leaks[chosen]).prod())


def silence(all_fail: Floats, p_off: float | Floats) -> Floats:
    """One factor of Equation 4: the input is off, or it is on and all its edges into Y fail."""
    return p_off + (1 - p_off) * all_fail


def subset_products(weights: Floats) -> Floats:
    """For each row of weights along the last axis, its product over every subset of outputs."""
    products = np.ones((*weights.shape[:-1], 1 << weights.shape[-1]))
    for t in range(weights.shape[-1]):
        np.multiply(products[..., : 1 << t], weights[..., t, None], products[..., 1 << t : 2 << t])
    return products


def q_table(eta: Floats, p_off: float | Floats, leak: float | Floats = 0.0) -> Floats:
    """Q_Y for every subset of the outputs of `eta`, or of each matrix in a stack of them."""
    no_leak = subset_products(np.full(eta.shape[-1], 1 - leak))
    return silence(subset_products(eta), np.asarray(p_off)[..., None]).prod(axis=-2) * no_leak


def patterns(all_off: NDArray) -> NDArray:
    """From Q_Y to the chance that exactly the outputs in Y are 0, by inclusion and exclusion.

    It turns counts of rows into counts of patterns in the same way.
    """
    table = np.array(all_off, order="C")
    for t in range(table.shape[-1].bit_length() - 1):
        halves = table.reshape(-1, 2, 1 << t)
        halves[:, 0] -= halves[:, 1]
    return table


def members(subset: int, outputs: Sequence[T]) -> tuple[T, ...]:
    """The outputs that an entry of a table stands for.

    >>> members(0b101, ["Y1", "Y2", "Y3"])
    ('Y1', 'Y3')
    """
    return tuple(output for t, output in enumerate(outputs) if subset >> t & 1)
