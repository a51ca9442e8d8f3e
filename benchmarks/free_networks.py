"""Networks with free numbers to learn, and how a learned one is matched with the truth."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits


def scattered(n_causes: int, n_outputs: int, seed: int) -> Network:
    """5 to 15 children a cause, η from 0.1 to 0.7, Pr[on] from 0.02 to 0.25, leaks to 0.03."""
    random = np.random.default_rng(seed)
    eta = np.ones((n_causes, n_outputs))
    for row in eta:
        children = random.choice(n_outputs, random.integers(5, 16), replace=False)
        row[children] = random.uniform(0.1, 0.7, len(children))
    on = np.exp(random.uniform(np.log(0.02), np.log(0.25), n_causes))
    return Network(eta, 1 - on, random.uniform(0.001, 0.03, n_outputs))


def overlapping(seed: int) -> Network:
    """Five causes on 10 outputs, with 3 to 5 children each and η from 0.1 to 0.6."""
    random = np.random.default_rng(seed)
    children: set[tuple[int, ...]] = set()
    while len(children) < 5:
        children.add(tuple(sorted(random.choice(10, random.integers(3, 6), replace=False))))
    eta = np.ones((5, 10))
    for row, own in zip(eta, sorted(children), strict=True):
        row[list(own)] = random.uniform(0.1, 0.6, len(own))
    return Network(eta, random.uniform(0.7, 0.9, 5), random.uniform(0.001, 0.03, 10))


def pictures(seed: int, eta: tuple[float, float], on: tuple[float, float], leak: float) -> Network:
    """Eight causes on 64 pixels, each of which a cause lights with chance ¼."""
    random = np.random.default_rng(seed)
    weights = np.where(random.random((8, 64)) < 0.25, random.uniform(*eta, (8, 64)), 1)
    return Network(weights, 1 - random.uniform(*on, 8), leak)


def matches(true: Bits, learned: Bits) -> list[tuple[int, int, int]]:
    """Pairs of a true and a learned cause, with the number of edges in which they differ."""
    wrong = (true[:, None] != learned).sum(axis=2)
    # The root prefers one exact match and one bad one to two middling ones.
    pairs = zip(*linear_sum_assignment(np.sqrt(wrong)), strict=True)
    return [(int(i), int(k), int(wrong[i, k])) for i, k in pairs]


def n_exact(true: Bits, learned: Bits) -> int:
    """How many true causes were found with exactly their children."""
    return sum(wrong == 0 for _, _, wrong in matches(true, learned))
