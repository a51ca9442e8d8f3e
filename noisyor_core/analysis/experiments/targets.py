"""Where each run's target comes from, and the gap that applies to it."""

from dataclasses import dataclass
from functools import lru_cache

from noisyor_core.analysis.gaps import LeastGap, class_curve, network_curve
from noisyor_core.errors import InputError
from noisyor_core.model.network import Network
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.random_networks import random_network

ALPHA_WITHOUT_GAP = 0.01


@dataclass(frozen=True)
class Targets:
    """A new random network of the class in each run, or else `network` in all."""

    network_class: NetworkClass
    n_inputs: int
    n_outputs: int
    leak: float = 0.0
    network: Network | None = None

    def draw(self, p_off: float, seed: int) -> Network:
        if self.network is not None:
            return self.network.replace(p_off=p_off, leak=self.leak)
        shape = self.n_inputs, self.n_outputs
        return random_network(self.network_class, *shape, p_off, self.leak, seed)

    @property
    def shape(self) -> tuple[int, int]:
        """The most inputs that can have an edge, and the outputs."""
        return min(self.n_inputs, self.network_class.fan_in * self.n_outputs), self.n_outputs

    @property
    def gap_name(self) -> str:
        return "class gap" if self.network is None else "network gap"

    @property
    def curve(self) -> LeastGap | None:
        """That gap at every p; None if there are too many rivals to search."""
        return _curve(self)

    def gap(self, p_off: float) -> float | None:
        return None if self.curve is None else self.curve.at(p_off)

    def alpha(self, p_off: float, chosen: float | None) -> float:
        """The threshold's α: the user's choice, or else the gap."""
        alpha = self.gap(p_off) if chosen is None else chosen
        return ALPHA_WITHOUT_GAP if alpha is None else alpha


@lru_cache(maxsize=64)  # a refusal is remembered too, as it may take a search to reach it
def _curve(targets: Targets) -> LeastGap | None:
    try:
        if targets.network is None:
            return class_curve(targets.network_class, targets.leak)
        return network_curve(targets.network.replace(leak=targets.leak), targets.network_class)
    except InputError:
        return None
