"""Alternate between learning a graph at a setting and fitting the setting to that graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from noisyor_core.caps import CAPS
from noisyor_core.certify.estimation.fitting import TiedFit
from noisyor_core.certify.estimation.graphs import FittedGraphs
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import (
    Given,
    Setting,
    fan_ins,
    graph_of,
    has_copies,
    setting_in,
)
from noisyor_core.certify.estimation.starts import Start, starts
from noisyor_core.certify.estimation.windows import Windows
from noisyor_core.certify.runs import Progress, Result, run_learner
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.paper.queries import Assumptions

_REMOTE_SCORE = 10.0  # a guess this far behind the first is tried only if nothing else fits


@dataclass
class Trials:
    """The trial runs on one table. Each is the aided block learner, by likelihood."""

    moments: Moments
    given: Given
    outputs: Sequence[str] | None = None
    progress: Progress | None = None
    has_fallback: bool = False
    """Whether another model can answer, so that a slow misfit need not be made sure of."""
    _runs: dict[Assumptions, Result] = field(default_factory=dict)

    @cached_property
    def graphs(self) -> FittedGraphs:
        return FittedGraphs(Windows(self.moments), self.given)

    @cached_property
    def guesses(self) -> list[Start]:
        return starts(self.moments, self.given)

    def best(self) -> tuple[Result, TiedFit]:
        """The run at the best setting found, and the fit that gave this setting."""
        given, found, refusals = self.given, None, []
        if given.has_fan_in and not given.lacks_p_or_eta:  # most such tables have no leak
            found = self._settle(given.known, given.network_class.fan_in)
            if found[0].verdict is not Verdict.MISFIT:
                return found
        most = max(2, CAPS.outputs_over_starts // self.moments.tally.n_outputs)
        for score, setting, fan_in in self.guesses[: min(most, CAPS.starts)]:
            is_remote = score < self.guesses[0].score - _REMOTE_SCORE
            if found and self._is_enough(found[0], is_remote):
                break
            try:
                found = self._settle(setting, fan_in)
            except InputError as refusal:  # too many candidates; another guess may need fewer
                refusals.append(refusal)
        if found is None:
            raise refusals[0]
        return found

    def at(self, setting: Setting, fan_in: int) -> Result:
        """One run. Its graph joins those that are fitted."""
        tally = self.moments.tally
        figures = 2 + math.ceil(math.log10(tally.rows + 1) / 2)  # finer than the standard error
        setting = self.given.imposed_on(Setting(*(float(f"{x:.{figures}g}") for x in setting)))
        assumptions = self.given.assumptions(setting, fan_in)
        if assumptions not in self._runs:
            result = run_learner(tally, assumptions, self.outputs, progress=self._report)
            self._runs[assumptions] = result
            self.fits_of(result)
        return self._runs[assumptions]

    def fits_of(self, result: Result) -> list[TiedFit]:
        graph = graph_of(result.network, result.assumptions.network_class)
        return self.graphs.enter(graph, setting_in(result.assumptions))

    def _settle(self, start: Setting, fan_in: int) -> tuple[Result, TiedFit]:
        self.at(start, fan_in)
        for _ in range(CAPS.refits):
            leader = self.graphs.leader()
            result = self.at(leader.setting, self._fan_in(leader))
            if self._is_spent() or self.graphs.leader() is leader:
                break
        return result, leader

    def _is_enough(self, result: Result, is_next_remote: bool) -> bool:
        has_triple = ((result.network.eta != 1).sum(axis=1) > 2).any()  # pairs do not fix p
        if result.verdict is Verdict.CERTIFIED and has_triple and not has_copies(result.network):
            return True
        if result.verdict is Verdict.MISFIT:
            return self.has_fallback and self._is_spent()
        return is_next_remote or self._is_spent()

    def _is_spent(self) -> bool:
        return sum(len(result.doubts) for result in self._runs.values()) > CAPS.trial_doubts

    def _fan_in(self, leader: TiedFit) -> int:
        """With one weight, leave room for one parent more: margins must then rule that out."""
        ceiling = self.given.network_class.fan_in
        if self.given.has_fan_in:
            return ceiling
        most = int(fan_ins(leader.graph)[self.moments.usable].max())
        return min(ceiling, max(1, most + self.given.has_one_weight))

    def _report(self, share: float, doing: str) -> None:
        """The number of trials is not known ahead, so each takes half of what is left."""
        if self.progress:
            trial = len(self._runs)
            self.progress(1 - (2 - share) / 2 ** (trial + 1), f"Setting {trial + 1}: {doing}")
