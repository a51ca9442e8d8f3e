"""Random members of a class."""

import numpy as np

from noisyor_core.model.network import DEFAULT_P_OFF, Network, check_size
from noisyor_core.model.numbers import Number, whole_number
from noisyor_core.paper.classes import Kind, NetworkClass


def random_network(
    network_class: NetworkClass,
    n_inputs: int,
    n_outputs: int,
    p_off: Number = DEFAULT_P_OFF,
    leak: Number = 0.0,
    seed: int | None = None,
) -> Network:
    """Give each output 1 to k parents. The number, the parents and the weights are uniform.

    An input may be left with no edge.
    """
    n_inputs = whole_number(n_inputs, "inputs", least=1)
    n_outputs = whole_number(n_outputs, "outputs", least=1)
    check_size(n_inputs, n_outputs)
    rng = np.random.default_rng(None if seed is None else whole_number(seed, "seed"))
    fan_ins = rng.integers(1, min(network_class.fan_in, n_inputs), n_outputs, endpoint=True)
    is_edge = rng.permuted(np.arange(n_inputs)[:, None] < fan_ins, axis=0)
    shape = {Kind.PER_INPUT: (n_inputs, 1), Kind.PER_OUTPUT: (1, n_outputs)}
    weights = rng.choice(network_class.weights, shape.get(network_class.kind, is_edge.shape))
    return Network(np.where(is_edge, weights, network_class.absent), p_off, leak)
