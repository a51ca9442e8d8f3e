"""`noisyor random` in Python."""

from collections.abc import Iterable

from noisyor_core.model.network import DEFAULT_P_OFF, Network
from noisyor_core.model.numbers import Number
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.random_networks import random_network


def random(
    inputs: int = 6,
    outputs: int = 8,
    fan_in: int = 2,
    eta: Number | Iterable[Number] | None = None,
    p_off: Number = DEFAULT_P_OFF,
    seed: int | None = None,
    *,
    leak: Number = 0.0,
    class_: str | None = None,
    weak: Number | None = None,
    beta: Number | None = None,
) -> Network:
    """A random network of the class. With neither `eta` nor `beta`, every weight is 0.5.

    >>> random(inputs=6, outputs=8, seed=1).eta.shape
    (6, 8)
    """
    if eta is None and beta is None:
        eta = 0.5
    chosen = network_class(fan_in, eta, class_, weak, inputs, beta)
    return random_network(chosen, inputs, outputs, p_off, leak, seed)
