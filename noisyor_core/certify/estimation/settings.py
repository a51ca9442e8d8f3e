"""What is given, what is left to estimate, and graphs whose weights are still open."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.network import Floats, Network
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.queries import Assumptions

Graph = NDArray[np.uint8]
"""Inputs by outputs: 0 for no edge, or n for the n-th weight value of the class."""


class Setting(NamedTuple):
    """The numbers of a network. Where several weights are given, `eta` is the first of them."""

    p_off: float
    eta: float
    leak: float

    @property
    def step(self) -> float:
        """−ln u: what one parent adds to −ln Q_j."""
        return -math.log(max(self.p_off + (1 - self.p_off) * self.eta, 1e-12))

    @property
    def bond(self) -> float:
        """ln v: what one shared parent adds to ln(Q_ij / (Q_i·Q_j))."""
        return 2 * self.step - self._replace(eta=self.eta**2).step

    @property
    def twist(self) -> float:
        """What a parent of all three adds to ln(Q_ijk·Q_i·Q_j·Q_k / (Q_ij·Q_ik·Q_jk))."""
        return 3 * (self.step - self.bond) - self._replace(eta=self.eta**3).step

    @property
    def floor(self) -> float:
        """−ln Q_j of an output with no parent."""
        return -math.log(max(1 - self.leak, 1e-12))

    @classmethod
    def of(cls, chances: Floats) -> "Setting":
        return cls(1 - chances[0], 1 - chances[1], chances[2])

    def chances(self) -> Floats:
        """As the fitter has them: that an input is on, an edge fires, and a leak fires."""
        return np.array([1 - self.p_off, 1 - self.eta, self.leak])


LOWEST = Setting(p_off=1e-6, eta=0.0, leak=0.0)
HIGHEST = Setting(p_off=1 - 1e-6, eta=0.999, leak=0.999)


@dataclass(frozen=True)
class Given:
    """What the user knows. In the class, the fan-in is a ceiling and the weight a stand-in if
    they are not given."""

    network_class: NetworkClass
    has_fan_in: bool
    has_eta: bool
    p_off: float | None = None
    leak: float | None = None

    @property
    def free(self) -> tuple[bool, bool, bool]:
        """For each number of a setting, whether it is to be estimated."""
        return self.p_off is None, not self.has_eta, self.leak is None

    @property
    def lacks_p_or_eta(self) -> bool:
        return self.p_off is None or not self.has_eta

    @property
    def known(self) -> Setting:
        """The given numbers, with stand-ins for the others."""
        return Setting(self.p_off or 0.0, self.network_class.weights[0], self.leak or 0.0)

    @property
    def has_one_weight(self) -> bool:
        return len(self.network_class.weights) == 1 and self.network_class.absent == 1

    def imposed_on(self, setting: Setting | Floats) -> Setting:
        """The setting within its bounds, and with the given numbers in place of its own."""
        bounded = np.minimum(np.maximum(setting, LOWEST), HIGHEST)
        return Setting(*np.where(self.free, bounded, self.known).tolist())

    def weights(self, setting: Setting) -> Floats:
        """The weight that each entry of a graph stands for."""
        return np.array([self.network_class.absent, setting.eta, *self.network_class.weights[1:]])

    def assumptions(self, setting: Setting, fan_in: int | None = None) -> Assumptions:
        fan_in = fan_in or self.network_class.fan_in
        weights = tuple(self.weights(setting)[1:].tolist())
        chosen = replace(self.network_class, fan_in=fan_in, weights=weights)
        return Assumptions(chosen, setting.p_off, setting.leak)


NOTHING_GIVEN = Given(NetworkClass(MAX_FAN_IN, (0.0,)), has_fan_in=False, has_eta=False)


def setting_from(step: float, bond: float, floor: float) -> Setting:
    """The one setting with this step and bond. No bond exceeds its step, and only η = 0 meets it.

    >>> chain = Setting(p_off=0.6, eta=0.5, leak=0.1)
    >>> [round(x, 9) for x in setting_from(chain.step, chain.bond, chain.floor)]
    [0.6, 0.5, 0.1]
    """
    step = max(step, 1e-6)
    alone = math.exp(-step)
    together = math.exp(min(max(bond, 0), step) - 2 * step)
    eta = (alone - together) / (1 - alone)
    return Setting((alone - eta) / (1 - eta), eta, -math.expm1(-max(floor, 0)))


def setting_in(assumptions: Assumptions) -> Setting:
    return Setting(assumptions.p_off, assumptions.network_class.weights[0], assumptions.leak)


def graph_of(network: Network, network_class: NetworkClass) -> Graph:
    graph = np.zeros(network.eta.shape, dtype=np.uint8)
    for number, weight in enumerate(network_class.weights, start=1):
        graph[network.eta == weight] = number
    return graph


def shape_of(graph: Graph) -> tuple[bytes, ...]:
    """Equal for two graphs exactly when they are structurally equivalent."""
    return tuple(sorted(row.tobytes() for row in graph[graph.any(axis=1)]))


def fan_ins(graph: Graph) -> NDArray[np.intp]:
    return np.count_nonzero(graph, axis=0)


def has_copies(network: Network) -> bool:
    """Whether two inputs are identical. That is how one p imitates a cause that is often on."""
    return len({row.tobytes() for row in network.eta}) < network.n_inputs
