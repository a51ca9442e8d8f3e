"""Twins: networks that are not equivalent and yet have the same polynomials (Figure 1)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from noisyor_core.analysis.identity import telling_subset
from noisyor_core.analysis.output_sets import neighbours
from noisyor_core.analysis.rivals import Contest, class_contests, network_contests
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import FRESH, Subnetwork, matrix, wirings
from noisyor_core.paper.classes import NetworkClass

MAX_TWIN_WIRINGS = 50_000


def class_twins(network_class: NetworkClass) -> Contest | None:
    """Twins in the class's smallest corner, two weights and fan-in 2, which is quick to list.

    Twins there are twins of the whole class, however large it is.
    """
    corner = replace(
        network_class, fan_in=min(network_class.fan_in, 2), weights=network_class.weights[:2]
    )
    return next((c for c in class_contests(corner) if c.difference(corner).vanishes), None)


def find_twin(network: Network, network_class: NetworkClass) -> Network | None:
    """A different network of the class with the same polynomials, or None if there is none.

    A twin is a twin on a few outputs first. Each such local twin is grown output by output, until
    it covers the network or an output breaks the tie.

    >>> from noisyor_core import example
    >>> find_twin(example("broken-tie"), NetworkClass(fan_in=2, weights=(0.25, 0.5))) is None
    True
    """
    network_class.require(network)
    if len(network.weights) < 2:  # Lemma 4.1, and a twin has the same weights
        return None
    search = _TwinSearch(Structure.of(network.eta, network_class.absent), network_class)
    for contest in network_contests(search.target, network_class, smallest=2):
        if contest.difference(network_class).vanishes and (twin := search.completed(contest)):
            eta = twin.eta(network_class.n_inputs)
            return network.replace(eta=eta, inputs=None)
    return None


class _TwinSearch:
    """Depth-first search over the wirings that keep every polynomial as it is in the target."""

    def __init__(self, target: Structure, network_class: NetworkClass) -> None:
        self.target, self.network_class = target, network_class
        self.near, self.tried = neighbours(target), 0

    def completed(self, seed: Contest) -> Structure | None:
        order = self._outwards(seed.outputs)
        place = {j: number for number, j in enumerate(order)}
        stack = [iter([self._structure(seed.theirs, len(seed.outputs))])]
        while stack:
            partial = next(stack[-1], None)
            if partial is None:
                stack.pop()
            elif partial.n_outputs < len(order):
                stack.append(self._extensions(partial, order, place))
            elif twin := self._put_back(partial, order):
                return twin
        return None

    def _outwards(self, start: Sequence[int]) -> list[int]:
        """The outputs that shared parents connect to `start`, nearest first."""
        order, reached = list(start), set(start)
        for j in order:
            order += sorted(self.near[j] - reached)
            reached |= self.near[j]
        return order

    def _extensions(
        self, partial: Structure, order: Sequence[int], place: dict[int, int]
    ) -> Iterator[Structure]:
        # Twins agree on which outputs share a parent, so only the neighbours' parents may serve.
        output = order[partial.n_outputs]
        near = sorted(place[j] for j in self.near[output] if place[j] < partial.n_outputs)
        width, allowed = len(near) + 1, set(near)
        wanted = self._structure(self.target.subnetwork([*(order[j] for j in near), output]), width)
        hosts = defaultdict(list)
        for i, row in partial.rows_on(near).items():
            if all(j in allowed for j, _ in partial.children[i]):
                hosts[row].append(i)
        base = tuple(sorted(row for row, inputs in hosts.items() for _ in inputs))
        profile = tuple(sorted(weight for _, weight in self.target.parents[output]))
        options = wirings(self.network_class, base, width - 1, profile)
        self.tried += len(options)
        what = "wirings so far in the search for a twin"
        refuse_above(MAX_TWIN_WIRINGS, self.tried, what, "Search a part of the network.")
        for edges in map(options.edges, range(len(options))):
            free = {row: iter(inputs) for row, inputs in hosts.items()}
            grown = partial.with_output(
                [(next(free[options.host_rows[h]]), w) for h, w in edges if h != FRESH],
                [w for h, w in edges if h == FRESH],
            )
            if grown.n_inputs <= (self.network_class.n_inputs or grown.n_inputs):
                found = self._structure(grown.subnetwork([*near, partial.n_outputs]), width)
                if telling_subset(found, wanted) is None:
                    yield grown

    def _put_back(self, part: Structure, order: Sequence[int]) -> Structure | None:
        """The target with these outputs rewired as in `part`, if the class has inputs enough."""
        rewired = set(order)
        kept = [edges for edges in self.target.children if edges and edges[0][0] not in rewired]
        moved = [tuple(sorted((order[j], w) for j, w in edges)) for edges in part.children]
        rows = sorted([*moved, *kept])
        if len(rows) > (self.network_class.n_inputs or len(rows)):
            return None
        return Structure.of_inputs(rows, self.target.n_outputs, part.absent)

    def _structure(self, rows: Subnetwork, width: int) -> Structure:
        eta = matrix(self.network_class, rows, width)[: len(rows)]
        return Structure.of(eta, self.network_class.absent)
