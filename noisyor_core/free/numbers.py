"""A network's numbers as bare arrays, and which of them are tied together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import Bits

Indices = NDArray[np.intp]
Choice = Literal["free", "tied", "fixed"]

FIXED = -1


class Numbers(NamedTuple):
    """Unlike a `Network` it has no names and is not checked, so a search can make thousands."""

    p_off: Floats
    eta: Floats
    """Causes by outputs; 1 is no edge."""
    leak: Floats

    @classmethod
    def of(cls, network: Network) -> "Numbers":
        return cls(network.biases, network.eta, network.leaks)

    def network(
        self, outputs: Sequence[str] | None, inputs: Iterable[str] | None = None
    ) -> Network:
        return Network(self.eta, self.p_off, self.leak, inputs, outputs)

    @property
    def edges(self) -> Bits:
        return self.eta < 1

    @property
    def q(self) -> Floats:
        """Q_j, each output's chance of being off."""
        return (1 - self.leak) * self.silences.prod(axis=0)

    @property
    def silences(self) -> Floats:
        """The chance that each cause does not fire each output."""
        return 1 - (1 - self.p_off[:, None]) * (1 - self.eta)

    def of_outputs(self, outputs: Sequence[int] | Indices) -> "Numbers":
        return Numbers(self.p_off, self.eta[:, outputs], self.leak[outputs])

    def chances(self) -> Floats:
        """One vector: the chance that each cause is on, each edge fires, and each leak fires."""
        return np.concatenate([1 - self.p_off, 1 - self.eta[self.edges], self.leak])

    def with_chances(self, chances: Floats) -> "Numbers":
        """The same edges, with the numbers of such a vector."""
        on, fires, leak = self.parts(chances, absent=0)
        return Numbers(1 - on, 1 - fires, leak)

    def parts(self, vector: Floats, absent: float) -> "Numbers":
        """Any vector in the order of `chances`, laid out by cause, edge and output."""
        n_causes, n_outputs = self.eta.shape
        table = np.full(self.eta.shape, absent, dtype=float)
        table[self.edges] = vector[n_causes:-n_outputs]
        return Numbers(vector[:n_causes], table, vector[-n_outputs:])

    def keeping(self, kept: Bits) -> "Numbers":
        """Only these edges. Leaks take up the rest, and causes with under two children go."""
        stays = kept.sum(axis=1) > 1
        return self.with_causes(self.p_off[stays], np.where(kept, self.eta, 1)[stays])

    def with_causes(self, p_off: Floats, eta: Floats) -> "Numbers":
        """Other causes, with leaks that keep each output on as often, where leaks can."""
        silent = Numbers(p_off, eta, np.zeros_like(self.leak)).q
        # EM is slow to raise a leak from nearly 0, so one that must fall stops short of that.
        leak = np.maximum(1 - self.q / np.maximum(silent, 1e-300), self.leak / 10)
        return Numbers(p_off, eta, leak)


@dataclass(frozen=True, eq=False)
class Ties:
    """For each entry of `Numbers.chances`, which fitted number it is, or FIXED."""

    labels: Indices

    @classmethod
    def of(
        cls, start: Numbers, p_off: Choice = "free", eta: Choice = "free", leak: Choice = "free"
    ) -> "Ties":
        """Where the choice is "tied", numbers that start equal stay equal."""
        labels: list[Indices] = []
        used = 0
        kinds = start.p_off, start.eta[start.edges], start.leak
        for values, choice in zip(kinds, (p_off, eta, leak), strict=True):
            own = np.arange(len(values))
            if choice == "tied":
                own = np.unique(values, return_inverse=True)[1]
            labels.append(np.full_like(own, FIXED) if choice == "fixed" else own + used)
            used = int(labels[-1].max(initial=used - 1).clip(used - 1)) + 1
        return cls(np.concatenate(labels))

    @property
    def count(self) -> int:
        return int(self.labels.max(initial=FIXED)) + 1

    def pooled(self, vector: Floats) -> Floats:
        """The sum of the entries that each fitted number stands for."""
        return np.bincount(self.labels + 1, vector, self.count + 1)[1:].astype(float)

    def spread(self, fitted: Floats, fixed: Floats | float) -> Floats:
        return np.where(self.labels == FIXED, fixed, np.append(fitted, 0)[self.labels])
