"""The subnetworks that a learner proposes, each counted once up to renaming inputs."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from threading import Lock
from typing import Protocol

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from noisyor_core.caps import CAPS
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import q_table, silence, subset_products
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Row
from noisyor_core.paper.classes import Kind, NetworkClass, Profile

FRESH = 0
"""The host that stands for inputs which the subnetwork does not have yet."""

Subnetwork = tuple[Row, ...]
"""Sorted rows, one for each input with an edge. Equal exactly when structurally equivalent."""

Indices = NDArray[np.intp]

OpenHosts = tuple[tuple[int, ...], ...]
"""For each weight of a class, the hosts at which an edge of that weight may start."""


class Candidates(Protocol):
    """A list of subnetworks on the same outputs."""

    def __len__(self) -> int: ...

    def subnetwork(self, index: int) -> Subnetwork: ...

    def find(self, subnetwork: Subnetwork) -> int | None: ...

    def q_table(self, p_off: float, leak: float) -> Floats:
        """Equation 4 for each candidate (rows) and each subset of the outputs (columns)."""
        ...


@dataclass(frozen=True)
class Shortlist:
    """A few subnetworks on `width` outputs, listed outright."""

    network_class: NetworkClass
    width: int
    subnetworks: tuple[Subnetwork, ...]

    def __len__(self) -> int:
        return len(self.subnetworks)

    def subnetwork(self, index: int) -> Subnetwork:
        return self.subnetworks[index]

    def find(self, subnetwork: Subnetwork) -> int | None:
        return self.subnetworks.index(subnetwork) if subnetwork in self.subnetworks else None

    def q_table(self, p_off: float, leak: float) -> Floats:
        etas = (matrix(self.network_class, rows, self.width) for rows in self.subnetworks)
        return np.array([q_table(eta, p_off, leak) for eta in etas])


@dataclass(frozen=True, eq=False)
class Wirings:
    """Every way to wire one more output into `base`.

    Equal rows of the base are interchangeable, so an edge starts at a *host*, a distinct row,
    and not at an input. Candidate c has an edge of weight `weights[c, e]` from an input with the
    row `host_rows[hosts[c, e]]`. Short candidates are padded with absent edges.
    """

    network_class: NetworkClass
    base: Subnetwork
    host_rows: tuple[Row, ...]
    hosts: Indices
    weights: Floats

    def __len__(self) -> int:
        return len(self.hosts)

    def edges(self, index: int) -> list[tuple[int, float]]:
        """The new output's edges, as (host, weight)."""
        pairs = zip(self.hosts[index].tolist(), self.weights[index].tolist(), strict=True)
        return [(host, weight) for host, weight in pairs if weight != self.network_class.absent]

    def drawn_from(self, host: int, index: int) -> Profile:
        """The weights that this candidate takes from one host."""
        return tuple(weight for start, weight in self.edges(index) if start == host)

    def edges_from(self, rows: dict[int, Row], index: int) -> list[tuple[int, float]]:
        """The new output's edges, as (input, weight), from the inputs that have these rows."""
        edges: list[tuple[int, float]] = []
        for host, row in enumerate(self.host_rows):
            alike = sorted(i for i in rows if rows[i] == row)
            edges += zip(alike, self.drawn_from(host, index), strict=False)
        return edges

    def splits(self, host: int) -> Indices:
        """A label for each candidate, equal where they take the same weights from this host."""
        digit = np.searchsorted(self.network_class.weights, self.weights)
        return ((self.hosts == host) * (self.network_class.fan_in + 1) ** digit).sum(axis=1)

    def subnetwork(self, index: int) -> Subnetwork:
        untouched, rows = list(self.base), []
        for host, weight in self.edges(index):
            if host != FRESH:
                untouched.remove(self.host_rows[host])
            rows.append((*self.host_rows[host], weight))
        return tuple(sorted([*rows, *((*row, self.network_class.absent) for row in untouched)]))

    def find(self, subnetwork: Subnetwork) -> int | None:
        absent, host_of = self.network_class.absent, {r: h for h, r in enumerate(self.host_rows)}
        edges = sorted((r[-1], host_of.get(r[:-1], -1)) for r in subnetwork if r[-1] != absent)
        spare = self.hosts.shape[1] - len(edges)
        if spare < 0:
            return None
        weights, hosts = np.reshape(edges + [(absent, FRESH)] * spare, (-1, 2)).T
        matches = np.flatnonzero(((self.hosts == hosts) & (self.weights == weights)).all(axis=1))
        return next((c for c in matches.tolist() if self.subnetwork(c) == subnetwork), None)

    def q_table(self, p_off: float, leak: float) -> Floats:
        width, absent = len(self.host_rows[FRESH]), self.network_class.absent
        refuse_above(
            CAPS.round_cells,
            len(self) << width + 1,
            "probabilities (candidates × subsets) for one round of SEQs",
            "Lower the fan-in, the number of weight values or the number of outputs.",
        )
        unwired = np.insert(matrix(self.network_class, self.base, width), width, absent, axis=1)
        table = np.tile(q_table(unwired, p_off, leak), (len(self), 1))
        # An edge changes one factor of Equation 4, in the subsets that hold the new output.
        products = subset_products(np.array(self.host_rows))
        before = silence(products * absent, p_off)
        before[before == 0] = 1  # Q is 0 there already, and stays so
        for hosts, weights in zip(self.hosts.T, self.weights.T, strict=True):
            after = silence(products[hosts] * weights[:, None], p_off)
            table[:, 1 << width :] *= after / before[hosts]
        return table


def matrix(network_class: NetworkClass, subnetwork: Subnetwork, width: int) -> Floats:
    """A subnetwork's η, with the inputs that have only weak edges where the class counts them."""
    eta = np.full((network_class.n_inputs or len(subnetwork), width), network_class.absent)
    eta[: len(subnetwork)] = np.reshape(subnetwork, (len(subnetwork), width))
    return eta


def _footprint(found: Wirings) -> int:
    return 256 + found.hosts.size + len(found.base) * len(found.host_rows[FRESH])


@cached(LRUCache(2**22, getsizeof=_footprint), lock=Lock())
def wirings(
    network_class: NetworkClass, base: Subnetwork, width: int, profile: Profile | None = None
) -> Wirings:
    """Wire an output with these weights, or with any that the class allows, into `base`.

    `width` is the number of outputs of the base. Wirings with fresh parents come first.

    >>> one_weight = NetworkClass(fan_in=2, weights=(0.5,))
    >>> len(wirings(one_weight, base=((0.5,), (0.5,)), width=1, profile=(0.5, 0.5)))
    3
    """
    return wirings_of(network_class, base, width, list(Counter(base).items()), profile)


def wirings_of(
    network_class: NetworkClass,
    base: Subnetwork,
    width: int,
    offered: Sequence[tuple[Row, int]],
    profile: Profile | None = None,
) -> Wirings:
    """The wirings that draw only on fresh inputs and on these (row, number of inputs) of `base`."""
    rows = [row for row, _ in offered]
    _check_round(count_wirings(network_class, rows, profile))
    n_fresh = (network_class.n_inputs or len(base) + network_class.fan_in) - len(base)
    room = (n_fresh, *(size for _, size in offered))
    hosts, weights = _arrangements(network_class, room, _open_to(network_class, rows), profile)
    return Wirings(network_class, base, ((network_class.absent,) * width, *rows), hosts, weights)


def count_wirings(
    network_class: NetworkClass, rows: Sequence[Row], profile: Profile | None = None
) -> int:
    """How many wirings hosts with these rows have, before those that overfill one are dropped."""
    return _count(network_class, _open_to(network_class, rows), profile)


def check_class(network_class: NetworkClass) -> None:
    """Refuse a class in which a block that is named by two outputs may have too many candidates.

    Among many runs, some always meet such a block. Longer names are rare.
    """
    k, weights, absent = network_class.fan_in, network_class.weights, network_class.absent
    own, shared = weights[: k - 1], weights[: max(1, k - len(weights))]
    rows = [row for w in own for row in [(w, absent), (absent, w)]] + [(w, w) for w in shared]
    rows = rows[: network_class.n_inputs]
    _check_round(max(count_wirings(network_class, rows, each) for each in network_class.profiles()))


def _check_round(candidates: int) -> None:
    remedy = "Lower the fan-in or the number of weight values."
    refuse_above(CAPS.candidates, candidates, "candidates for one round of SEQs", remedy)


def _open_to(network_class: NetworkClass, rows: Sequence[Row]) -> OpenHosts:
    free = network_class.kind is not Kind.PER_INPUT
    return tuple(
        (FRESH, *(host for host, row in enumerate(rows, start=1) if free or weight in row))
        for weight in network_class.weights
    )


@cached(LRUCache(2**22, getsizeof=lambda found: 256 + found[0].size), lock=Lock())
def _arrangements(
    network_class: NetworkClass, room: tuple[int, ...], hosts: OpenHosts, profile: Profile | None
) -> tuple[Indices, Floats]:
    """The hosts and weights of each wiring. Bases that differ only in their rows share them."""
    open_to = dict(zip(network_class.weights, hosts, strict=True))
    profiles = network_class.profiles() if profile is None else [profile]
    longest = len(profiles[-1])
    starts, weights = [], []
    for each in profiles:
        placed = _placements(each, open_to, np.array(room))
        padding = longest - len(each)
        starts.append(np.hstack([placed, np.full((len(placed), padding), FRESH)]))
        weights.append(np.tile(each + (network_class.absent,) * padding, (len(placed), 1)))
    return np.vstack(starts), np.vstack(weights)


@lru_cache(4096)
def _count(network_class: NetworkClass, hosts: OpenHosts, profile: Profile | None) -> int:
    n_open = dict(zip(network_class.weights, map(len, hosts), strict=True))
    return sum(
        math.prod(math.comb(n_open[w] + times - 1, times) for w, times in Counter(each).items())
        for each in (network_class.profiles() if profile is None else [profile])
    )


def _placements(profile: Profile, open_to: dict[float, tuple[int, ...]], room: Indices) -> Indices:
    """A host for each weight of the profile, using no host more often than it has inputs."""
    by_weight = (
        list(combinations_with_replacement(open_to[weight], times))
        for weight, times in Counter(profile).items()
    )
    hosts = reduce(_every_pairing, by_weight, np.empty((1, 0), dtype=np.intp))
    uses = (hosts[:, :, None] == hosts[:, None, :]).sum(axis=2)
    return hosts[(uses <= room[hosts]).all(axis=1)]


def _every_pairing(left: Indices, right: Sequence[tuple[int, ...]]) -> Indices:
    return np.hstack([np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))])
