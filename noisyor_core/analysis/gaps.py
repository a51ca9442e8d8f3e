"""The class gap (Equation 5) and the network gap: how close the nearest rival comes, at each p."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.polynomials import Difference, Factors, degree
from noisyor_core.analysis.rivals import Contest, class_contests, network_contests
from noisyor_core.analysis.twins import class_twins
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.learner import learner
from noisyor_core.paper.oracles import ExactOracle
from noisyor_core.paper.queries import Assumptions

MAX_CURVES = 3_000


class LeastGap(GapCurve):
    """The least gap over some contests, and the contest that attains it."""

    def __init__(self, contests: Iterable[Contest], network_class: NetworkClass, leak: float):
        distinct: dict[Difference, Contest] = {}
        for contest in contests:
            difference = contest.difference(network_class).unsigned()
            if difference.vanishes:  # nothing comes closer than a twin
                distinct = {difference: contest}
                break
            distinct.setdefault(difference, contest)
        closest = _undominated(distinct)
        what = "polynomials that may be the gap"
        refuse_above(MAX_CURVES, len(closest), what, "Use fewer weight values.")
        super().__init__(closest, "lower", [(1 - leak) ** each.size for each in closest])
        self.all_differences, self.leak = tuple(distinct), leak
        self.contests = tuple(distinct[difference] for difference in closest)

    @property
    def twins(self) -> Contest | None:
        """A contest whose sides have the same polynomials, if there is one."""
        return self.contests[0] if self.differences[0].vanishes else None

    def closest(self, p_off: float) -> Contest:
        return self.contests[self.binding([p_off])[0]]


@lru_cache(maxsize=64)
def class_curve(network_class: NetworkClass, leak: float = 0.0) -> LeastGap:
    """The class gap at every p. A class that is too large is refused with its size."""
    twins = class_twins(network_class)
    return LeastGap([twins] if twins else class_contests(network_class), network_class, leak)


def network_curve(network: Network, network_class: NetworkClass) -> LeastGap:
    """The network's gap at every p, with its own leak."""
    network_class.require(network)
    structure = Structure.of(network.eta, network_class.absent)
    return structure_curve(structure, network_class, network.common_leak)


def class_gap(network_class: NetworkClass, p_off: float, leak: float = 0.0) -> float:
    """The least pair gap between any two inequivalent networks of the class.

    >>> round(class_gap(NetworkClass(fan_in=2, weights=(0.5,)), p_off=0.6), 6)
    0.0102
    """
    return class_curve(network_class, leak).at(p_off)


def network_gap(network: Network, network_class: NetworkClass) -> float:
    """The least pair gap between a subnetwork of this network and any other of the class."""
    return network_curve(network, network_class).at(network.common_p_off)


def candidate_bounds(
    network: Network, network_class: NetworkClass, biases: Iterable[float]
) -> Floats:
    """The least pair gap between the right candidate and a wrong one, in the learner's own SEQs.

    It looks at fewer pairs than either gap, so it is an upper bound on both.
    """
    network_class.require(network)
    oracle = ExactOracle(Structure.of(network.eta, network_class.absent))
    asked = {
        (event.question.candidates, event.answer.chosen)
        for event in learner(
            oracle, Assumptions(network_class, network.common_p_off, network.common_leak)
        )
        if isinstance(event, CandidatesTried)
    }

    def least(p_off: float) -> float:
        tables = (
            (candidates.q_table(p_off, network.common_leak), right) for candidates, right in asked
        )
        return min(
            np.abs(np.delete(table, right, axis=0) - table[right]).max(axis=1).min(initial=1)
            for table, right in tables
        )

    return np.array([least(p_off) for p_off in biases])


def curves_by_weight(
    network_class: NetworkClass, weights: Iterable[float], leak: float = 0.0
) -> list[LeastGap]:
    """The class gap if each of these were the only weight. The contests are found only once."""
    absent = network_class.absent
    contests = class_curve(replace(network_class, weights=(absent / 2,))).contests

    def reweighted(rows: Subnetwork, weight: float) -> Subnetwork:
        return tuple(tuple(absent if w == absent else weight for w in row) for row in rows)

    return [
        LeastGap(
            (Contest(s, reweighted(a, weight), reweighted(b, weight)) for s, a, b in contests),
            replace(network_class, weights=(weight,)),
            leak,
        )
        for weight in weights
    ]


@lru_cache(maxsize=64)
def structure_curve(structure: Structure, network_class: NetworkClass, leak: float) -> LeastGap:
    return LeastGap(network_contests(structure, network_class), network_class, leak)


def _undominated(differences: Iterable[Difference]) -> list[Difference]:
    """Drop each difference that another stays below at every p, by its shared factors alone."""
    kept: defaultdict[Difference, list[Difference]] = defaultdict(list)
    for each in sorted(differences, key=lambda d: (-degree(d.shared), _total(d.shared))):
        alike = kept[each._replace(shared=())]
        if not any(_never_above(other.shared, each.shared) for other in alike):
            alike.append(each)
    return sorted((each for alike in kept.values() for each in alike), key=lambda d: d.size)


def _total(product: Factors) -> float:
    return sum(float(w) * times for w, times in product)


def _never_above(one: Factors, other: Factors) -> bool:
    """Whether each factor of `other` can be given its own factor of `one` that is no larger."""
    spare = 0
    for _, surplus in sorted([*((w, -times) for w, times in one), *other]):
        spare -= surplus
        if spare < 0:
            return False
    return True
