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
    is_edge = random_children(n_inputs, n_outputs, children, rng)
    weights = np.where(is_edge, rng.uniform(*eta, is_edge.shape), 1)
    p_off = 1 - np.exp(rng.uniform(np.log(p_on[0]), np.log(p_on[1]), n_inputs))
    return Network(weights, p_off, rng.uniform(*leak, n_outputs))


def random_children(
    n_inputs: int, n_outputs: int, children: tuple[int, int], rng: np.random.Generator
) -> np.ndarray:
    """Which edges there are, when each input has between so many children."""
    counts = rng.integers(*children, (n_inputs, 1), endpoint=True)
    return rng.permuted(np.arange(n_outputs) < counts, axis=1)


def spread_biases(network: Network, spread: float, seed: int | None = None) -> Network:
    """Move each input's log-odds of being off by a uniform amount within ±`spread`.

    One seed moves each input the same way at every spread, and no bias leaves [0, 1].

    >>> spread_biases(Network([[0.5], [0.5]], p_off=0.6), 1, seed=0).p_off
    (0.6636, 0.4863)
    """
    if spread == 0:
        return network
    shifts = np.random.default_rng(seed).uniform(-spread, spread, network.n_inputs)
    off = network.biases * np.exp(shifts)
    return network.replace(p_off=(off / (off + 1 - network.biases)).round(4))
