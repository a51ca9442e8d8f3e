"""`noisyor gap` in Python."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypedDict

from noisyor_core.analysis.bounds import BadMeasureBound, largest_alphas
from noisyor_core.analysis.curves import Interval, measure
from noisyor_core.analysis.gaps import class_curve, network_curve
from noisyor_core.analysis.twins import find_twin
from noisyor_core.errors import InputError
from noisyor_core.model.network import DEFAULT_P_OFF, Network
from noisyor_core.model.numbers import Number, probabilities, probability
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows


class GapAt(TypedDict):
    p_off: float
    gap: float
    rows: int | None
    """Hoeffding's number for α = gap; for a class, for one SEQ. None if no number suffices."""


@dataclass(frozen=True)
class Gaps:
    """The class gap or the network gap, across biases."""

    of: Literal["class", "network"]
    network_class: NetworkClass
    at: list[GapAt]
    alpha: float
    good: list[Interval]
    """Where the gap is at least α."""
    measure: float
    best_p_off: float | None
    best_gap: float
    bad: list[float] | None
    """The biases strictly between 0 and 1 where the gap is 0; None if it is 0 everywhere."""
    unique_polynomials: bool
    """For a network: whether none of its subnetworks has a twin in the class."""
    twins: tuple[Network, Network] | None
    """If there are any, a pair. For a network, its subnetwork and that subnetwork's twin."""
    twin: Network | None
    """For a network, a twin on all its outputs."""
    delta: float
    largest_alpha: float
    """Theorem 4.3: the largest α whose good biases have measure 1 − δ."""
    bad_measure_bound: float | None
    """Theorem 4.2's bound on 1 − measure. It does not apply to twins."""


def gap(
    fan_in: int | None = None,
    eta: Number | Iterable[Number] | None = None,
    network: Network | None = None,
    at: Number | Iterable[Number] | None = None,
    alpha: Number = 0.01,
    *,
    delta: Number = 0.1,
    leak: Number | None = None,
    class_: str | None = None,
    weak: Number | None = None,
    inputs: int | None = None,
    beta: Number | None = None,
) -> Gaps:
    """The class's gap or, given a network, the network's. The class is by default its own.

    >>> gap(fan_in=2, eta="1/4").bad == [1 / 9]
    True
    """
    chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=network)
    level, share = probability(alpha, "alpha"), probability(delta, "delta")
    if level == 0:
        raise InputError("alpha must be above 0: every bias has a gap of at least 0.")
    own_bias = network.common_p_off if network else DEFAULT_P_OFF
    biases = probabilities(own_bias if at is None else at, "at")
    leak = (network.common_leak if network else 0.0) if leak is None else probability(leak, "leak")
    network = network and network.replace(leak=leak)
    curve = network_curve(network, chosen) if network else class_curve(chosen, leak)
    good = curve.good(level)
    tested = frequencies_tested(chosen.fan_in, network.n_outputs if network else None)
    return Gaps(
        of="network" if network else "class",
        network_class=chosen,
        at=[
            GapAt(p_off=p, gap=size, rows=hoeffding_rows(size, tested))
            for p, size in zip(biases, curve(biases).tolist(), strict=True)
        ],
        alpha=level,
        good=good,
        measure=measure(good),
        best_p_off=curve.best,
        best_gap=curve.peak,
        bad=None if curve.bad is None else list(curve.bad),
        unique_polynomials=curve.twins is None,
        twins=curve.twins and curve.twins.networks(chosen, own_bias, leak, network),
        twin=find_twin(network, chosen) if network and curve.twins else None,
        delta=share,
        largest_alpha=largest_alphas(curve, [share])[0],
        bad_measure_bound=None if curve.flat else BadMeasureBound.of(curve).at(level),
    )
