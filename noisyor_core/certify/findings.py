"""What `learn` returns, whichever model answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from noisyor_core.certify.diagnosis import Diagnosis, diagnose
from noisyor_core.certify.doubtful_edges import DoubtfulEdge, doubtful_edges
from noisyor_core.certify.estimation.estimates import Alternative
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.misfits import Misfit
from noisyor_core.certify.runs import Result
from noisyor_core.certify.summary import explain_doubt
from noisyor_core.certify.verdict import Verdict
from noisyor_core.free.results import Cause, Discovery, Interval, Unexplained
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.model.table import Table
from noisyor_core.paper.events import Doubt
from noisyor_core.paper.queries import Assumptions
from noisyor_core.showing import Shown

_ALTERNATIVES_LISTED, _PAIRS_LISTED = 3, 5


@dataclass(frozen=True, eq=False)
class Findings(Shown):
    """A network, how far to trust it, and all that is needed to show how it was found."""

    network: Network
    verdict: Verdict
    explanation: str
    """Why the verdict is what it is."""
    assumed: str
    """All that the verdict takes for granted."""
    causes: tuple[Cause, ...] = field(repr=False)
    """One for each of the network's inputs, in their order, but for `lone_inputs`."""
    table: Table | None = field(repr=False)
    """The rows that were used; None if a target was queried."""
    caveats: tuple[str, ...] = field(default=(), repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    """How the table was read, and its constant and duplicated columns."""
    estimates: Mapping[str, Interval] = field(default_factory=dict)
    """With the paper's model, those of "p_off", "eta", "leak" and "fan_in" not given."""
    rival: Network | None = field(default=None, repr=False)
    """With the verdict `ambiguous`, the other network."""
    alternatives: tuple[Alternative, ...] = field(default=(), repr=False)
    run: Result | None = field(default=None, repr=False)
    """The run of the paper's learner, if that answered. `run.traced()` has its steps."""
    free: Discovery | None = field(default=None, repr=False)
    """The free learner's search, if that answered."""
    given: Given | None = field(default=None, repr=False)

    @property
    def model(self) -> str:
        return "paper" if self.run else "free"

    @property
    def rows(self) -> int:
        return self.free.rows if self.free else len(self.table.draws) if self.table else 0

    @property
    def outputs(self) -> int:
        return self.network.n_outputs

    @property
    def lone_inputs(self) -> tuple[str, ...]:
        """The last inputs, with one child each: a cause of that output's own, or a leak."""
        return self.network.inputs[len(self.causes) :]

    @property
    def trace(self) -> tuple[Any, ...]:
        """The events of whichever learner answered."""
        return self.free.events if self.free else self.run.trace if self.run else ()

    @property
    def assumptions(self) -> Assumptions | None:
        return self.run.assumptions if self.run else None

    @property
    def queries(self) -> int:
        return self.run.queries if self.run else 0

    @property
    def largest_query(self) -> int:
        return self.run.largest_query if self.run else 0

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.run.doubts if self.run else ()

    @property
    def misfits(self) -> tuple[Misfit, ...]:
        return self.run.misfits if self.run else ()

    @property
    def rows_needed(self) -> int | None:
        """About how many rows would settle every doubtful decision and every alternative."""
        if not self.run or self.run.is_alpha_above_gap:
            return None
        each = [self.run.rows_needed, *(other.rows_needed for other in self.alternatives)]
        return max(filter(None, each), default=None)

    @cached_property
    def doubtful_edges(self) -> tuple[DoubtfulEdge, ...]:
        """The edges of `network` that may be wrong, and those that it may lack."""
        if self.assumptions:
            absent = self.assumptions.network_class.absent
            return doubtful_edges(Structure.of(self.network.eta, absent), self.doubts)
        place = {name: j for j, name in enumerate(self.network.outputs)}
        edges = ((i, edge) for i, cause in enumerate(self.causes) for edge in cause.edges)
        return tuple(DoubtfulEdge(i, place[e.output], True, None) for i, e in edges if e.doubtful)

    @property
    def doubts_in_words(self) -> list[str]:
        """The other graphs that still stand, each doubtful decision, or each tentative cause."""
        if self.free:
            return [f"{cause.name}: {cause.reason}" for cause in self.causes if cause.reason]
        decisions = (explain_doubt(doubt, self.network.outputs) for doubt in self.doubts)
        return [*map(str, self.alternatives[:_ALTERNATIVES_LISTED]), *decisions]

    @cached_property
    def diagnosis(self) -> Diagnosis | None:
        """Why the table misfits, worked out when first asked for; None with any other verdict."""
        if self.verdict is not Verdict.MISFIT or not self.table:
            return None
        place = {name: j for j, name in enumerate(self.network.outputs)}
        failures = [(list(each.outputs), each.surprise) for each in self.misfits]
        for each in self.free.unexplained if self.free else ():
            failures.append(([place[name] for name in each.outputs], each.z**2))
        blame = np.zeros(self.outputs)
        for outputs, amount in failures:
            blame[outputs] += amount / len(outputs)
        return diagnose(self.table, self.network, blame, self.given)

    @property
    def unexplained(self) -> tuple[Unexplained, ...]:
        """Outputs that are on together more or less often than a misfit predicts, worst first."""
        if self.free:
            return self.free.unexplained
        pairs = self.diagnosis.pairs if self.diagnosis else None
        return pairs.unexplained(self.network.outputs, _PAIRS_LISTED) if pairs else ()

    def replay(self) -> Any:
        """Step through the run, in a notebook."""
        return self._replay()
