"""A network's edges alone, with no names and no bias: what the learner builds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from noisyor_core.model.network import Floats

Edges = tuple[tuple[int, float], ...]
"""The edges at one node, as (node at the other end, weight), in the order of those nodes."""

Row = tuple[float, ...]
"""One input's weights towards some outputs."""


@dataclass(frozen=True)
class Structure:
    """The edges, listed from both ends.

    `absent` is the weight that counts as no edge: 1, or ξ in the strong and weak class.
    """

    children: tuple[Edges, ...] = ()
    parents: tuple[Edges, ...] = ()
    absent: float = 1.0

    @classmethod
    def of(cls, eta: Floats, absent: float = 1.0) -> "Structure":
        children: list[list[tuple[int, float]]] = [[] for _ in range(eta.shape[0])]
        is_edge = eta != absent
        ends, weights = np.argwhere(is_edge).tolist(), eta[is_edge].tolist()
        for (i, j), weight in zip(ends, weights, strict=True):
            children[i].append((j, weight))
        return cls.of_inputs([tuple(edges) for edges in children], eta.shape[1], absent)

    @classmethod
    def of_inputs(cls, children: Sequence[Edges], n_outputs: int, absent: float) -> "Structure":
        """The structure whose inputs have these edges."""
        parents: list[list[tuple[int, float]]] = [[] for _ in range(n_outputs)]
        for i, edges in enumerate(children):
            for j, weight in edges:
                parents[j].append((i, weight))
        return cls(tuple(children), tuple(map(tuple, parents)), absent)

    @property
    def n_inputs(self) -> int:
        return len(self.children)

    @property
    def n_outputs(self) -> int:
        return len(self.parents)

    def eta(self, n_inputs: int | None = None) -> Floats:
        """The weight matrix, padded to `n_inputs` rows with inputs that have no edge."""
        eta = np.full((n_inputs or self.n_inputs, self.n_outputs), self.absent)
        for j, edges in enumerate(self.parents):
            for i, weight in edges:
                eta[i, j] = weight
        return eta

    def with_output(
        self, shared: Iterable[tuple[int, float]], fresh: Iterable[float] = ()
    ) -> "Structure":
        """Add an output fed by (input, weight) pairs, and by a new input for each fresh weight."""
        new_inputs = list(enumerate(fresh, start=self.n_inputs))
        edges = (*sorted(shared), *new_inputs)
        children = [*self.children, *[()] * len(new_inputs)]
        for i, weight in edges:
            children[i] = (*children[i], (self.n_outputs, weight))
        return Structure(tuple(children), (*self.parents, edges), self.absent)

    def first_outputs(self, count: int) -> "Structure":
        """The structure as it stood after this many outputs. Inputs keep their numbers."""
        children = [tuple(edge for edge in edges if edge[0] < count) for edges in self.children]
        while children and not children[-1]:
            children.pop()
        return Structure(tuple(children), self.parents[:count], self.absent)

    def siblings(self, output: int) -> list[int]:
        """The earlier outputs that share a parent with this one."""
        fed = {j for i, _ in self.parents[output] for j, _ in self.children[i]}
        return sorted(j for j in fed if j < output)

    def rows_on(self, outputs: Sequence[int]) -> dict[int, Row]:
        """The row, towards these outputs, of each input that feeds any of them."""
        rows: defaultdict[int, list[float]] = defaultdict(lambda: [self.absent] * len(outputs))
        for place, j in enumerate(outputs):
            for i, weight in self.parents[j]:
                rows[i][place] = weight
        return {i: tuple(row) for i, row in rows.items()}

    def subnetwork(self, outputs: Sequence[int]) -> tuple[Row, ...]:
        """The subnetwork on these outputs as sorted rows: equal exactly when equivalent."""
        return tuple(sorted(self.rows_on(outputs).values()))

    def signature(self) -> frozenset[tuple[Edges, int]]:
        """Equal for two structures exactly when they are structurally equivalent."""
        return frozenset(Counter(filter(None, self.children)).items())

    def surplus(self, other: "Structure") -> dict[Edges, int]:
        """How many more inputs than the other's have each row, where that is not 0."""
        # Structures with a common past share most of their rows, and hashing those is slow.
        pairs = zip_longest(self.children, other.children, fillvalue=())
        differing = [(ours, theirs) for ours, theirs in pairs if ours is not theirs]
        counts = Counter(ours for ours, _ in differing)
        counts.subtract(theirs for _, theirs in differing)
        return {edges: count for edges, count in counts.items() if edges and count}
