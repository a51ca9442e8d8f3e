"""Networks with free numbers to learn, and how a learned one is matched with the truth."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from noisyor_core.model.network import Network, checked_names
from noisyor_core.model.sampling import Bits
from noisyor_core.model.table import Table


def overlapping(seed: int) -> Network:
    """Five causes on 10 outputs, with 3 to 5 children each and η from 0.1 to 0.6."""
    random = np.random.default_rng(seed)
    children: set[tuple[int, ...]] = set()
    while len(children) < 5:
        children.add(tuple(sorted(random.choice(10, random.integers(3, 6), replace=False))))
    return _wired(sorted(children), 10, seed + 1)


def nested(seed: int) -> Network:
    """One cause feeds 7 of 8 outputs, and another 3 of those."""
    return _wired([range(7), range(3)], 8, seed)


def hub(seed: int) -> Network:
    """One cause feeds all 12 outputs, and three others 4 each."""
    return _wired([range(12), range(4), range(4, 8), range(8, 12)], 12, seed)


def two_causes(seed: int) -> Network:
    return _wired([range(3), range(2, 5)], 5, seed)


def _wired(children: Sequence[Sequence[int]], n_outputs: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    eta = np.ones((len(children), n_outputs))
    for row, own in zip(eta, children, strict=True):
        row[list(own)] = random.uniform(0.1, 0.6, len(own))
    return Network(eta, random.uniform(0.7, 0.9, len(eta)), random.uniform(0.001, 0.03, n_outputs))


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


def table_of(draws: Bits, unknown: float = 0, seed: int = 0) -> Table:
    """With this share of the cells made unknown, at random."""
    names = checked_names(None, draws.shape[1], "output")
    if not unknown:
        return Table(draws, names)
    hidden = np.random.default_rng([seed, 1]).random(draws.shape) < unknown
    return Table(draws & ~hidden, names, unknown=hidden)
