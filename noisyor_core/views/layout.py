"""Where nodes and marks stand.

Every picture and table shows both layers in the network's own order. To uncross edges, reorder the
network itself, so that all of them change together.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits

_STARTS = 8
_SWEEPS = 6
_SPOTS = (0.5, 0.62, 0.38, 0.74, 0.26)  # the best first
_CLEARANCE = 44
_MOST_SPOTTED_EDGES = 200


def tidied(network: Network, absent: float = 1.0, keep_outputs: bool = False) -> Network:
    """The same network, with its nodes in an order in which few edges cross."""
    inputs, outputs = node_order(network.eta != absent, keep_outputs)
    return network.replace(
        eta=network.eta[inputs],
        p_off=network.biases[inputs] if isinstance(network.p_off, tuple) else network.p_off,
        inputs=[network.inputs[i] for i in inputs],
    ).subnetwork(outputs)


def node_order(is_edge: Bits, keep_outputs: bool = False) -> tuple[list[int], list[int]]:
    """The inputs and the outputs from left to right. The given order stays unless one beats it.

    Each node moves to the mean place of its neighbours, layer by layer, from several starts.
    """
    inputs, outputs = np.arange(is_edge.shape[0]), np.arange(is_edge.shape[1])
    tried = [(inputs, outputs), (_by_neighbours(is_edge, outputs), outputs)]
    rng = np.random.default_rng(0)
    for _ in range(0 if keep_outputs else _STARTS):
        for _ in range(_SWEEPS):
            inputs = _by_neighbours(is_edge, outputs)
            outputs = _by_neighbours(is_edge.T, inputs)
        tried.append((inputs, outputs))
        outputs = rng.permutation(outputs)
    inputs, outputs = min(tried, key=lambda order: crossings(is_edge[np.ix_(*order)]))
    return inputs.tolist(), outputs.tolist()


def crossings(is_edge: Bits) -> int:
    """The pairs of edges that cross, with both layers in the matrix's order."""
    above = is_edge.cumsum(axis=0) - is_edge
    above_right = above.sum(axis=1, keepdims=True) - above.cumsum(axis=1)
    return int(above_right[is_edge].sum())


def clear_spots(ends: Sequence[tuple[float, float]]) -> list[float]:
    """How far along each edge to put a mark, so that it is clear of other edges.

    An edge is given as the x of its input and of its output, in pixels.
    """
    if not 1 < len(ends) <= _MOST_SPOTTED_EDGES:
        return [_SPOTS[0]] * len(ends)
    x = np.array(ends) @ np.array([[1 - along for along in _SPOTS], _SPOTS])
    apart = np.abs(x[:, None] - x[None, :])
    apart[np.diag_indices(len(ends))] = np.inf
    return [_SPOTS[n] for n in apart.min(axis=1).clip(max=_CLEARANCE).argmax(axis=1)]


def _by_neighbours(is_edge: Bits, other_layer: NDArray) -> NDArray:
    degree = is_edge.sum(axis=1)
    mean_place = is_edge @ np.argsort(other_layer) / np.maximum(degree, 1)
    return np.argsort(np.where(degree > 0, mean_place, np.inf), kind="stable")
