"""Tables that each break one of the paper's assumptions, on 6 inputs and 12 outputs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core import Network, random, sample
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

INPUTS, OUTPUTS, FAN_IN = 6, 12, 3
P_OFF, ETA = 0.7, 0.25

Edges = NDArray[np.bool_]


class Outside(NamedTuple):
    draws: Bits
    edges: Edges | None
    """The true graph, inputs by outputs; None if no noisy-OR network made the table."""


def unequal_biases(rows: int, seed: int) -> Outside:
    """Every input's p is uniform in [0.5, 0.9]."""
    rng, edges = np.random.default_rng(seed), _edges(seed)
    return Outside(_draws(edges, ETA, rng.uniform(0.5, 0.9, INPUTS), rows, rng), edges)


def more_weights(rows: int, seed: int) -> Outside:
    """Every edge's η is uniform in [0.05, 0.6]."""
    rng, edges = np.random.default_rng(seed), _edges(seed)
    return Outside(_draws(edges, rng.uniform(0.05, 0.6, edges.shape), P_OFF, rows, rng), edges)


def larger_fan_in(rows: int, seed: int) -> Outside:
    """One output has 4 or 5 parents. It is outside the class only if the fan-in is given."""
    rng, edges = np.random.default_rng(seed), _edges(seed)
    edges[:, rng.integers(OUTPUTS)] = rng.permutation(INPUTS) < FAN_IN + rng.integers(1, 3)
    return Outside(_draws(edges, ETA, P_OFF, rows, rng), edges)


def exclusion(rows: int, seed: int) -> Outside:
    """Where two chosen outputs are both on, a coin turns one of them off."""
    rng = np.random.default_rng(seed)
    draws = _draws(_edges(seed), ETA, P_OFF, rows, rng)
    pair = rng.choice(OUTPUTS, 2, replace=False)
    both = np.flatnonzero(draws[:, pair].all(axis=1))
    draws[both, rng.choice(pair, len(both))] = False
    return Outside(draws, None)


def noisy_copies(rows: int, seed: int) -> Outside:
    """Each output copies the one before, and is flipped with a chance in [0.05, 0.3]."""
    rng = np.random.default_rng(seed)
    flips = rng.random((rows, OUTPUTS)) < rng.uniform(0.05, 0.3)
    flips[:, 0] = rng.random(rows) < 0.4
    return Outside(np.logical_xor.accumulate(flips, axis=1), None)


MakeTable = Callable[[int, int], Outside]


def _edges(seed: int) -> Edges:
    return random(INPUTS, OUTPUTS, FAN_IN, ETA, seed=seed).eta != 1


def _draws(
    edges: Edges, eta: float | Floats, p_off: float | Floats, rows: int, rng: np.random.Generator
) -> Bits:
    return sample(Network(np.where(edges, eta, 1), p_off), rows, int(rng.integers(2**32)))
