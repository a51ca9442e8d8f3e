"""Equation 4 for every pair of outputs at once."""

import numpy as np

from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure


def pair_table(
    structure: Structure, p_off: float, leak: float = 0.0, n_inputs: int | None = None
) -> Floats:
    """Q_{i,j} for each pair, with Q_j on the diagonal: what `Tally.pairs` / rows tends to.

    `n_inputs` is the number that the strong and weak class fixes.

    >>> from noisyor_core import example
    >>> pair_table(Structure.of(example("chain").eta), p_off=0.8)[0].round(4).tolist()
    [0.81, 0.6885, 0.6561]
    """
    absent, inputs = structure.absent, n_inputs or structure.n_inputs
    width = max(map(len, structure.parents))
    padded = [
        [w for _, w in edges] + [absent] * (width - len(edges)) for edges in structure.parents
    ]
    weights = np.reshape(padded, (structure.n_outputs, width))

    def log_factor(all_fail: Floats | float) -> Floats:
        return np.log(np.maximum(silence(np.asarray(all_fail), p_off), 1e-300))

    def log_q(others: float) -> Floats:
        """For each output, with one more output that has this weight from every input."""
        strong = log_factor(weights * others).sum(axis=1)
        return strong + (inputs - width) * log_factor(absent * others)

    # As if no input had an edge to both; then correct the factor of each that has.
    unshared = log_q(absent) - inputs * log_factor(absent**2) / 2
    table = unshared[:, None] + unshared
    for edges in structure.children:
        if len(edges) > 1:
            fed, own = map(np.array, zip(*edges, strict=True))
            alone = log_factor(own * absent) - log_factor(absent**2) / 2
            table[fed[:, None], fed] += log_factor(own[:, None] * own) - alone[:, None] - alone
    np.fill_diagonal(table, log_q(1.0))
    return np.exp(table) * np.where(np.eye(len(table)), 1 - leak, (1 - leak) ** 2)
