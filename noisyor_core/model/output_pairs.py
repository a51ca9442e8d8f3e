"""Equation 4 for pairs of outputs: Q_{i,j} is a factor for each output, and one for each parent
that they share.
"""

import numpy as np

from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure


def factors(
    weights: Floats, absent: float, n_inputs: int | None, p_off: float, leak: float
) -> tuple[Floats, Floats]:
    """Q_j, and the output's factor in Q_{i,j}, for each row of weights padded with absent ones.

    The two are equal except in the strong and weak class, where every input joins every pair.
    """

    def product(other: float, inputs: float) -> Floats:
        unwired = silence(np.array(absent * other), p_off)
        wired = silence(weights * other, p_off) / unwired
        return wired.prod(axis=-1) * unwired**inputs * (1 - leak)

    return product(1, n_inputs or 0), product(absent, (n_inputs or 0) / 2)


def lift(first: Floats, second: Floats, absent: float, p_off: float) -> Floats:
    """The factor of a parent with these weights to the two outputs. It is never below 1."""
    apart = silence(first * absent, p_off) * silence(second * absent, p_off)
    return 1 + p_off * (1 - p_off) * (absent - first) * (absent - second) / np.maximum(
        apart, 1e-300
    )


def pair_patterns(both: Floats, first: Floats, second: Floats, total: float = 1.0) -> Floats:
    """The four patterns of two outputs, along the first axis, from Q or from counts of rows."""
    return np.array([total - first - second + both, first - both, second - both, both])


def pair_table(
    structure: Structure, p_off: float, leak: float = 0.0, n_inputs: int | None = None
) -> Floats:
    """Q_{i,j} for each pair, with Q_j on the diagonal: what `Tally.pairs` / rows tends to.

    `n_inputs` is the number that the strong and weak class fixes.

    >>> from noisyor_core import example
    >>> pair_table(Structure.of(example("chain").eta), p_off=0.8)[0].round(4).tolist()
    [0.81, 0.6885, 0.6561]
    """
    absent = structure.absent
    weights = np.full((structure.n_outputs, max(map(len, structure.parents))), absent, float)
    for j, edges in enumerate(structure.parents):
        weights[j, : len(edges)] = [weight for _, weight in edges]
    alone, paired = factors(weights, absent, n_inputs or structure.n_inputs, p_off, leak)
    table = np.outer(paired, paired)
    for edges in structure.children:
        if len(edges) > 1:
            fed, own = map(np.array, zip(*edges, strict=True))
            table[fed[:, None], fed] *= lift(own[:, None], own, absent, p_off)
    np.fill_diagonal(table, alone)
    return table
