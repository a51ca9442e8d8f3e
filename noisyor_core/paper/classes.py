"""Classes of networks (Sections 2 and 4.1): what the learner is told in place of the target."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations_with_replacement

import numpy as np

from noisyor_core.errors import InputError, one_of
from noisyor_core.limits import MAX_FAN_IN, MAX_INPUTS, MAX_WEIGHTS, refuse_above
from noisyor_core.model.network import Network, check_network
from noisyor_core.model.numbers import (
    Number,
    counted,
    exact,
    probabilities,
    probability,
    whole_number,
    written,
)

Profile = tuple[float, ...]
"""The weights on one output's edges, in rising order."""


class Kind(StrEnum):
    """How the weight values may be spread over the edges."""

    ANY = "any"
    PER_OUTPUT = "per-output"
    PER_INPUT = "per-input"
    STRONG_WEAK = "strong-weak"


@dataclass(frozen=True)
class NetworkClass:
    """Networks with at most `fan_in` parents an output, and edges with these weights.

    In the strong and weak class every other pair of nodes is joined by the weight `absent`, the
    paper's ξ. Every input then counts, so `n_inputs` is part of that class, and of no other.
    Build one from users' values with `network_class`.
    """

    fan_in: int
    weights: tuple[float, ...]
    kind: Kind = Kind.ANY
    absent: float = 1.0
    n_inputs: int | None = None

    def profiles(self) -> list[Profile]:
        """Every multiset of weights that one output may have, fewest parents first."""
        most = min(self.fan_in, self.n_inputs or self.fan_in)
        return [
            profile
            for size in range(most + 1)
            for profile in combinations_with_replacement(self.weights, size)
            if self.kind is not Kind.PER_OUTPUT or len(set(profile)) <= 1
        ]

    def violations(self, network: Network) -> Iterator[str]:
        """A sentence for each way in which the network is outside the class."""
        eta, is_edge = network.eta, network.eta != self.absent
        if self.n_inputs not in (None, network.n_inputs):
            yield f"It has {counted(network.n_inputs, 'input')}; the class has {self.n_inputs}."
        for name, parents in zip(network.outputs, is_edge.sum(axis=0).tolist(), strict=True):
            if parents > self.fan_in:
                yield f"{name} has {parents} parents; the fan-in allows {self.fan_in}."
        allowed = _listed(sorted({*self.weights, self.absent} - {1.0}))
        for i, j in np.argwhere(is_edge & ~np.isin(eta, self.weights)):
            yield (
                f"The weight from {network.inputs[i]} to {network.outputs[j]} is "
                f"{written(eta[i, j])}; the class allows {allowed}."
            )
        uniform = {Kind.PER_INPUT: (network.inputs, eta), Kind.PER_OUTPUT: (network.outputs, eta.T)}
        for name, line in zip(*uniform.get(self.kind, ((), ())), strict=True):
            if len(weights := np.unique(line[line != 1])) > 1:
                yield f"{name} has the weights {_listed(weights)}; the class allows it only one."

    def require(self, network: Network) -> None:
        """Raise an InputError that names the first thing that puts the network outside."""
        for violation in self.violations(network):
            raise InputError(f"The network is outside the class. {violation}")

    def __str__(self) -> str:
        narrowing = {
            Kind.ANY: "",
            Kind.PER_OUTPUT: ", one weight per output",
            Kind.PER_INPUT: ", one weight per input",
            Kind.STRONG_WEAK: f", weak ξ = {written(self.absent)} on {self.n_inputs} inputs",
        }
        weights = _listed(self.weights)
        eta = f"η = {weights}" if len(self.weights) == 1 else f"η in {{{weights}}}"
        return f"fan-in at most {self.fan_in}, {eta}{narrowing[self.kind]}"


def network_class(
    fan_in: int | None = None,
    eta: Number | Iterable[Number] | None = None,
    class_: str | None = None,
    weak: Number | None = None,
    inputs: int | None = None,
    beta: Number | None = None,
    like: Network | None = None,
) -> NetworkClass:
    """The class that the command's options describe. What they leave out comes from `like`.

    >>> print(network_class(fan_in=2, beta="1/4"))
    fan-in at most 2, η in {0.25, 0.5, 0.75}
    """
    if like is not None:
        check_network(like)
    kind = Kind.ANY if class_ is None else Kind(one_of(Kind, class_, "The class"))
    absent, n_inputs = _weak_layer(kind, weak, inputs, like)
    if beta is not None:
        if eta is not None:
            raise InputError("Give eta or beta, not both: beta stands for its multiples.")
        eta = _multiples(probability(beta, "β (beta)"))
    if like is not None:
        is_edge = like.eta != absent
        if fan_in is None:
            fan_in = max(1, int(is_edge.sum(axis=0).max()))
        if eta is None:
            eta = np.unique(like.eta[is_edge & (like.eta != 1)]).tolist() or [absent / 2]
    if fan_in is None or eta is None:
        raise InputError(f"The class needs {'fan_in' if fan_in is None else 'eta (or beta)'}.")
    fan_in = whole_number(fan_in, "fan_in", least=1)
    refuse_above(MAX_FAN_IN, fan_in, "parents for one output", "Lower the fan-in.")
    weights = weight_values(eta)
    if weights[-1] >= absent:
        reason = "1 means no edge" if absent == 1 else "a strong edge fails less than a weak one"
        raise InputError(f"A weight (eta) must be below {written(absent)}: {reason}.")
    return NetworkClass(fan_in, weights, kind, absent, n_inputs)


def _weak_layer(
    kind: Kind, weak: Number | None, inputs: int | None, like: Network | None
) -> tuple[float, int | None]:
    if kind is not Kind.STRONG_WEAK:
        if weak is not None:
            raise InputError("weak belongs to the class strong-weak; choose that class too.")
        return 1.0, None
    if like is not None:
        inputs = like.n_inputs if inputs is None else inputs
        weak = max(like.weights, default=None) if weak is None else weak
    if weak is None or inputs is None:
        raise InputError("The class strong-weak needs weak (ξ) and the number of inputs.")
    absent, n_inputs = (
        probability(weak, "The weak weight ξ (weak)"),
        whole_number(inputs, "inputs", least=1),
    )
    refuse_above(MAX_INPUTS, n_inputs, "inputs", "Use fewer inputs.")
    if absent in (0, 1):
        raise InputError(
            f"The weak weight ξ (weak) must lie strictly between 0 and 1, not at {written(absent)}."
        )
    return absent, n_inputs


def _multiples(beta: float) -> list[float]:
    if beta in (0, 1):
        raise InputError(f"β (beta) must lie strictly between 0 and 1, not at {written(beta)}.")
    count = math.ceil(1 / exact(beta)) - 1
    refuse_above(MAX_WEIGHTS, count, "multiples of beta below 1", "Raise beta.")
    return [float(times * exact(beta)) for times in range(1, count + 1)]


def weight_values(
    eta: Number | Iterable[Number], what: str = "A weight (eta)"
) -> tuple[float, ...]:
    """Read the distinct weights of a class, in rising order."""
    weights = tuple(sorted(set(probabilities(eta, what))))
    if not weights:
        raise InputError("The class needs at least one weight value.")
    refuse_above(MAX_WEIGHTS, len(weights), "weight values", "Use fewer distinct weights.")
    return weights


def _listed(weights: Iterable[float]) -> str:
    return ", ".join(map(written, weights))
