"""`noisyor random` in Python."""

import dataclasses
from collections.abc import Iterable
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.model.network import DEFAULT_P_OFF, Network
from noisyor_core.model.numbers import Number, probabilities, probability, whole_number
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.random_networks import random_network

_STEPS = 1000  # a range's numbers have three decimals, or as many more as a narrow one needs


def random(
    inputs: int = 6,
    outputs: int = 8,
    fan_in: int = 2,
    eta: Number | Iterable[Number] | None = None,
    p_off: Number | Iterable[Number] = DEFAULT_P_OFF,
    seed: int | None = None,
    *,
    leak: Number | Iterable[Number] = 0.0,
    class_: str | None = None,
    weak: Number | None = None,
    beta: Number | None = None,
) -> Network:
    """A random network of the class. With neither `eta` nor `beta`, every weight is 0.5.

    `eta`, `p_off` and `leak` may each be a range such as "0.1..0.7", from which every edge, input
    or output draws a number of its own.

    >>> random(inputs=6, outputs=8, seed=1).eta.shape
    (6, 8)
    >>> random(inputs=3, p_off="0.5..0.9", seed=1).is_tied
    False
    """
    chosen = random_class(fan_in, inputs, eta, class_, weak, beta)
    network = random_network(chosen, inputs, outputs, seed=seed)
    rng = np.random.default_rng(None if seed is None else [whole_number(seed, "seed"), 1])

    def drawn(given: Any, what: str, count: int) -> Any:
        values = _in_range(given, what)
        if values is not None:
            return rng.choice(values, count)
        return given.split(",") if isinstance(given, str) and "," in given else given

    return network.replace(
        p_off=drawn(p_off, "The bias (p_off)", network.n_inputs),
        leak=drawn(leak, "The leak", network.n_outputs),
    )


def random_class(
    fan_in: int,
    inputs: int,
    eta: Any = None,
    class_: str | None = None,
    weak: Any = None,
    beta: Any = None,
) -> NetworkClass:
    """As `network_class`, without the limits that bind only the paper's learner."""
    fan_in = whole_number(fan_in, "The most parents of an output (fan_in)", least=1)
    if beta is not None:
        return dataclasses.replace(network_class(1, eta, class_, weak, inputs, beta), fan_in=fan_in)
    what = "A weight (eta)"
    weights = _in_range(eta, what)
    if weights is None:
        weights = sorted(set(probabilities(0.5 if eta is None else eta, what)))
    elif weights[-1] == 1 and len(weights) > 1:
        weights.pop()  # it would be no edge
    checked = network_class(1, weights[-1:], class_, weak, inputs)
    return dataclasses.replace(checked, fan_in=fan_in, weights=tuple(weights))


def _in_range(given: Any, what: str) -> list[float] | None:
    """Evenly spaced round numbers between the ends of "low..high"; None for anything else."""
    if not isinstance(given, str) or ".." not in given:
        return None
    low, high = (probability(end, what) for end in given.split("..", 1))
    if low > high:
        raise InputError(f"{what} runs from {low:g} down to {high:g}. Put the lower end first.")
    digits = 2 - int(np.log10(max(high - low, 1e-12)) // 1)
    return np.unique(np.linspace(low, high, _STEPS).round(digits).clip(low, high)).tolist()
