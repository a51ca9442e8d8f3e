"""Alternate between learning a graph at a setting and fitting the setting to that graph."""

import math
from collections.abc import Sequence

from noisyor_core.certify.estimation.field import Field
from noisyor_core.certify.estimation.fitting import Fit
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import Given, Setting, fan_ins, graph_of, setting_in
from noisyor_core.certify.estimation.starts import starts
from noisyor_core.certify.estimation.windows import Windows
from noisyor_core.certify.runs import Progress, Result, run_learner
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.paper.queries import Assumptions

_MOST_STARTS, _FEWEST_STARTS = 8, 2
_OUTPUTS_OVER_STARTS = 200  # a wide table is slow to learn, and its first guesses are better
_REMOTE_SCORE = 10.0  # a guess this far behind the first is tried only if nothing else fits
_MOST_ROUNDS = 3
_MOST_DOUBTS = 120  # in all trials: doubts make a run slow, and show that rows are what is lacking


class Search:
    """The trial runs on one table. Each is the aided block learner, by likelihood."""

    def __init__(
        self,
        moments: Moments,
        given: Given,
        outputs: Sequence[str] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._moments, self._given = moments, given
        self._outputs, self._progress = outputs, progress
        self._runs: dict[Assumptions, Result] = {}
        self.guesses = starts(moments, given)
        self.windows = Windows(moments)
        self.field = Field(self.windows, given)

    def best(self) -> tuple[Result, Fit]:
        """The run at the best setting found, and the fit that gave this setting."""
        most = max(_FEWEST_STARTS, _OUTPUTS_OVER_STARTS // self._moments.tally.n_outputs)
        found, refusals = None, []
        for score, setting, fan_in in self.guesses[: min(most, _MOST_STARTS)]:
            is_remote = score < self.guesses[0].score - _REMOTE_SCORE
            if found and found[0].verdict is not Verdict.MISFIT and (is_remote or self._is_spent()):
                break
            try:
                self._try(setting, fan_in)
                found = self._settle()
            except InputError as refusal:  # too many candidates; another guess may need fewer
                refusals.append(refusal)
        if found is None:
            raise refusals[0]
        return found

    def at(self, assumptions: Assumptions) -> tuple[Result, Fit]:
        """One run, at a setting that was found elsewhere."""
        return self._try(
            setting_in(assumptions), assumptions.network_class.fan_in
        ), self.field.leader()

    def _settle(self) -> tuple[Result, Fit]:
        for _ in range(_MOST_ROUNDS):
            leader = self.field.leader()
            result = self._try(leader.setting, self._fan_in(leader))
            if self._is_spent() or self.field.leader() is leader:
                break
        return result, leader

    def _is_spent(self) -> bool:
        return sum(len(result.doubts) for result in self._runs.values()) > _MOST_DOUBTS

    def _fan_in(self, leader: Fit) -> int:
        """With one weight, leave room for one parent more: margins must then rule that out."""
        ceiling = self._given.network_class.fan_in
        if self._given.has_fan_in:
            return ceiling
        most = int(fan_ins(leader.graph)[self._moments.usable].max())
        return min(ceiling, max(1, most + self._given.has_one_weight))

    def _try(self, setting: Setting, fan_in: int) -> Result:
        tally = self._moments.tally
        figures = 2 + math.ceil(math.log10(tally.rows + 1) / 2)  # finer than the standard error
        setting = self._given.imposed_on(Setting(*(float(f"{x:.{figures}g}") for x in setting)))
        assumptions = self._given.assumptions(setting, fan_in)
        if assumptions not in self._runs:
            result = run_learner(tally, assumptions, self._outputs, progress=self._report)
            self._runs[assumptions] = result
            self.field.enter(graph_of(result.network, assumptions.network_class), setting)
        return self._runs[assumptions]

    def _report(self, share: float, doing: str) -> None:
        """The number of trials is not known ahead, so each takes half of what is left."""
        if self._progress:
            trial = len(self._runs)
            self._progress(1 - (2 - share) / 2 ** (trial + 1), f"Setting {trial + 1}: {doing}")
