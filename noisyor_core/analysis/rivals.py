"""The only pairs of networks that a class's or a network's gap depends on.

Take two inequivalent networks, and a smallest set S of outputs on which they are inequivalent.
Their subnetworks on S belong to the class too, lie no further apart, and agree on every smaller
set. So the least gap is found among such *contests*, and each is one polynomial, Q¹_S − Q²_S.

To agree on every smaller set, the surplus of one's rows over the other's must sum to 0 along each
output. Then any t < |S| outputs of S share 2^(|S| − 1 − t) parents or more: |S| ≤ 2 + log₂ k.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.analysis.enumeration import class_size
from noisyor_core.analysis.output_sets import output_sets
from noisyor_core.analysis.polynomials import Difference, Factors, factors
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork, Wirings, matrix, wirings
from noisyor_core.paper.classes import NetworkClass

MAX_CLASS_SIZE = 3_000_000
MAX_WIRINGS = 5_000_000
MAX_CONTESTS = 100_000

_SMALLER_CLASS = "Lower the fan-in or the number of weight values."


class Contest(NamedTuple):
    """Two subnetworks on these outputs that are equivalent on every smaller set, and not here."""

    outputs: tuple[int, ...]
    ours: Subnetwork
    theirs: Subnetwork

    def difference(self, network_class: NetworkClass) -> Difference:
        size = len(self.outputs)
        ours, theirs = (_q(network_class, rows, size) for rows in (self.ours, self.theirs))
        return Difference.between(ours, theirs, size)

    def networks(
        self,
        network_class: NetworkClass,
        p_off: float,
        leak: float = 0.0,
        within: Network | None = None,
    ) -> tuple[Network, Network]:
        """The two sides, with the names of the network that the contest was found `within`."""
        ours, theirs = (
            Network(matrix(network_class, rows, len(self.outputs)), p_off, leak)
            for rows in (self.ours, self.theirs)
        )
        if within is not None:
            ours = trimmed(within, self.outputs).replace(p_off=p_off, leak=leak)
        return ours, theirs.replace(outputs=ours.outputs)


def trimmed(network: Network, outputs: Iterable[int], absent: float = 1.0) -> Network:
    """The subnetwork on these outputs, without the inputs that feed none of them."""
    part = network.subnetwork(outputs)
    feeds = (part.eta != absent).any(axis=1)
    p_off = part.biases[feeds] if isinstance(part.p_off, tuple) else part.p_off
    return part.replace(eta=part.eta[feeds], p_off=p_off, inputs=compress(part.inputs, feeds))


def widest_contest(fan_in: int) -> int:
    """The most outputs that a contest can have: at most the paper's k + 1, and less from k = 3."""
    return fan_in.bit_length() + 1


def class_contests(network_class: NetworkClass) -> list[Contest]:
    """Every contest in the class up to renaming outputs, those on fewer outputs first."""
    widest = widest_contest(network_class.fan_in)
    what = f"networks on {widest} outputs to search for the class gap"
    refuse_above(MAX_CLASS_SIZE, class_size(network_class, widest), what, _SMALLER_CLASS)
    found = [
        (tuple(range(size)), grown, group)
        for size in range(1, widest + 1)
        for grown in _last_outputs(network_class, size)
        for group in _lookalikes(grown)
    ]
    pairs = sum(len(group) * (len(group) - 1) // 2 for *_, group in found)
    refuse_above(MAX_CONTESTS, pairs, "close pairs of networks in the class", _SMALLER_CLASS)
    return [
        Contest(outputs, *pair)
        for outputs, grown, group in found
        for pair in combinations(map(grown.subnetwork, group), 2)
    ]


def network_contests(
    structure: Structure, network_class: NetworkClass, smallest: int = 1
) -> Iterator[Contest]:
    """Every contest on `smallest` outputs or more in which one side is a subnetwork of this one."""
    tried = found = 0
    for outputs in output_sets(structure, widest_contest(network_class.fan_in)):
        ours, size = structure.subnetwork(outputs), len(outputs)
        if size < smallest or not _shares_enough(ours, size, size, structure.absent):
            continue
        profile = tuple(sorted(weight for _, weight in structure.parents[outputs[-1]]))
        base = structure.subnetwork(outputs[:-1])
        grown = wirings(network_class, base, size - 1, profile if size > 1 else None)
        own, smaller = grown.find(ours), _smaller_subnetworks(grown)
        alike = np.flatnonzero((smaller == smaller[own]).all(axis=1)).tolist()
        tried, found = tried + len(grown), found + len(alike) - 1
        refuse_above(MAX_WIRINGS, tried, "wirings so far in the search for rivals", _SMALLER_CLASS)
        refuse_above(MAX_CONTESTS, found, "rivals so far of this network", _SMALLER_CLASS)
        yield from (Contest(outputs, ours, grown.subnetwork(c)) for c in alike if c != own)


def _last_outputs(network_class: NetworkClass, size: int) -> Iterator[Wirings]:
    """The wirings of the last of `size` outputs. Renaming outputs puts their profiles in order."""
    if size == 1:
        yield wirings(network_class, (), 0)
        return
    profiles = [each for each in network_class.profiles() if len(each) >= 2 ** (size - 2)]

    def grow(base: Subnetwork, width: int, start: int) -> Iterator[Wirings]:
        for place in range(start, len(profiles)):
            grown = wirings(network_class, base, width, profiles[place])
            if width + 1 == size:
                yield grown
                continue
            for rows in map(grown.subnetwork, range(len(grown))):
                if _shares_enough(rows, width + 1, size, network_class.absent):
                    yield from grow(rows, width + 1, place)

    yield from grow((), 0, 0)


def _shares_enough(rows: Subnetwork, width: int, size: int, absent: float) -> bool:
    """Whether these `width` outputs have the common parents to be in a contest on `size`."""
    return all(
        sum(all(row[j] != absent for j in chosen) for row in rows) >= 2 ** (size - 1 - count)
        for count in range(1, min(width, size - 1) + 1)
        for chosen in combinations(range(width), count)
    )


def _smaller_subnetworks(grown: Wirings) -> NDArray:
    """A row for each wiring, equal for two exactly when they agree without any one output."""
    weights = np.searchsorted(grown.network_class.weights, grown.weights)
    codes = [np.empty((len(grown), 0), dtype=int)]
    for dropped in range(len(grown.host_rows[0])):
        kept = [row[:dropped] + row[dropped + 1 :] for row in grown.host_rows]
        hosts = np.array([kept.index(row) for row in kept])[grown.hosts]
        codes.append(np.sort(hosts + len(kept) * weights, axis=1))
    return np.hstack(codes)


def _lookalikes(grown: Wirings) -> list[list[int]]:
    groups = defaultdict(list)
    for candidate, code in enumerate(_smaller_subnetworks(grown).tolist()):
        groups[tuple(code)].append(candidate)
    return [group for group in groups.values() if len(group) > 1]


@lru_cache(maxsize=2**14)
def _q(network_class: NetworkClass, rows: Subnetwork, size: int) -> Factors:
    only_weak = (network_class.n_inputs or len(rows)) - len(rows)
    return factors([*Counter(rows).items(), ((network_class.absent,) * size, only_weak)])
