"""Random networks with free numbers. `paper.random_networks` draws members of a class."""

import numpy as np

from noisyor_core.model.network import Network, check_size

Span = tuple[float, float]


def random_free_network(
    n_inputs: int,
    n_outputs: int,
    seed: int | None = None,
    *,
    children: tuple[int, int] = (5, 15),
    eta: Span = (0.1, 0.7),
    p_on: Span = (0.02, 0.25),
    leak: Span = (0.001, 0.03),
) -> Network:
    """Each number is drawn between two ends: Pr[on] log-uniformly, and the others uniformly."""
    check_size(n_inputs, n_outputs)
    rng = np.random.default_rng(seed)
    counts = rng.integers(*children, (n_inputs, 1), endpoint=True)
    is_edge = rng.permuted(np.arange(n_outputs) < counts, axis=1)
    weights = np.where(is_edge, rng.uniform(*eta, is_edge.shape), 1)
    p_off = 1 - np.exp(rng.uniform(np.log(p_on[0]), np.log(p_on[1]), n_inputs))
    return Network(weights, p_off, rng.uniform(*leak, n_outputs))
