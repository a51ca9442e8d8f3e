"""Subnetwork equivalence queries (Section 3): what a learner asks and what it is told."""

from typing import NamedTuple, Protocol

import numpy as np

from noisyor_core.model.numbers import written
from noisyor_core.paper.candidates import Candidates, Indices
from noisyor_core.paper.classes import NetworkClass


class Assumptions(NamedTuple):
    """All that the learner knows in advance. The number of inputs is not part of it."""

    network_class: NetworkClass
    p_off: float
    leak: float = 0.0

    def clauses(self) -> dict[str, str]:
        """Each assumption in words, under the name of the number that it gives."""
        return {
            "eta": str(self.network_class),
            "p_off": f"p = Pr[input is off] = {written(self.p_off)}",
            "leak": f"leak {written(self.leak)}" if self.leak else "no leak",
        }

    def __str__(self) -> str:
        return ", ".join(self.clauses().values())


class Question(NamedTuple):
    """A round of SEQs: the candidates on these outputs, tried in order until one gets YES."""

    outputs: tuple[int, ...]
    candidates: Candidates
    outcomes: Indices
    """A label for each candidate, equal where the learner would draw the same conclusion."""
    contenders: int
    """How many wrong candidates the answer must be guarded against: c in ln(c·D/δ)."""

    @classmethod
    def of(
        cls, outputs: tuple[int, ...], candidates: Candidates, outcomes: Indices | None = None
    ) -> "Question":
        """By default each candidate is an outcome of its own."""
        labels = np.arange(len(candidates)) if outcomes is None else outcomes
        return cls(outputs, candidates, labels, len(candidates))


class Support(NamedTuple):
    """How strongly draws back an answer, in natural logarithms of likelihood."""

    margin: float
    """The lead over `rival`. Infinite if there is none."""
    needed: float
    rival: int | None
    """The likeliest candidate with another outcome, ties aside."""
    rows_needed: int | None = None
    """About how many rows would settle a doubtful answer."""
    gap: float | None = None
    """Set where α is too large for any number of rows: a difference in Q_Y that it hides."""


class Answer(NamedTuple):
    chosen: int
    accepted: bool = True
    """False if every candidate got NO; `chosen` is then the nearest."""
    tied: tuple[int, ...] = ()
    """A candidate for each other outcome that no number of rows could tell from the chosen."""
    support: Support | None = None
    proven: bool = False
    """Whether it cannot be wrong. An answer with neither this nor support earns no certificate."""

    @property
    def short(self) -> bool:
        """Whether the margin falls short of what the certificate needs."""
        return self.support is not None and self.support.margin < self.support.needed

    @property
    def doubtful(self) -> bool:
        return self.short or not self.accepted


class Oracle(Protocol):
    """The learner's only view of the target."""

    @property
    def n_outputs(self) -> int: ...

    def answer(self, question: Question) -> Answer: ...
