"""Alternate between learning a graph at a setting and fitting the setting to that graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from noisyor_core.errors import InputError
from noisyor_core.learning.estimation.field import Field
from noisyor_core.learning.estimation.fitting import Fit
from noisyor_core.learning.estimation.moments import Moments
from noisyor_core.learning.estimation.settings import Given, Setting, fan_ins, graph_of
from noisyor_core.learning.estimation.starts import starts
from noisyor_core.learning.oracles import LikelihoodOracle
from noisyor_core.learning.queries import Assumptions
from noisyor_core.learning.runs import Progress, Result, run
from noisyor_core.learning.verdict import Verdict

_MOST_STARTS, _FEWEST_STARTS = 8, 2
_OUTPUTS_OVER_STARTS = 200  # a wide table is slow to learn, and its first guesses are better
_REMOTE_SCORE = 10.0  # a guess this far behind the first is tried only if nothing else fits
_MOST_ROUNDS = 3


@dataclass
class Search:
    """The trial runs on one table. Each is the aided block learner, by likelihood."""

    moments: Moments
    given: Given
    graphs: Field
    outputs: Sequence[str] | None
    progress: Progress | None
    _runs: dict[Assumptions, Result] = field(default_factory=dict)

    def best(self) -> tuple[Result, Fit]:
        """The run at the best setting found, and the fit that gave this setting."""
        guesses = starts(self.moments, self.given)
        most = max(_FEWEST_STARTS, _OUTPUTS_OVER_STARTS // self.moments.tally.n_outputs)
        found, refusals = None, []
        for score, setting, fan_in in guesses[: min(most, _MOST_STARTS)]:
            is_remote = score < guesses[0].score - _REMOTE_SCORE
            if is_remote and found and found[0].verdict is not Verdict.MISFIT:
                break
            try:
                self._try(setting, fan_in)
                found = self._settle()
            except InputError as refusal:  # too many candidates; another guess may need fewer
                refusals.append(refusal)
        if found is None:
            raise refusals[0]
        return found

    def _settle(self) -> tuple[Result, Fit]:
        for _ in range(_MOST_ROUNDS):
            leader = self.graphs.leader()
            result = self._try(leader.setting, self._fan_in(leader))
            if self.graphs.leader() is leader:
                break
        return result, leader

    def _fan_in(self, leader: Fit) -> int:
        """With one weight, leave room for one parent more: margins must then rule that out."""
        ceiling = self.given.network_class.fan_in
        if self.given.has_fan_in:
            return ceiling
        most = int(fan_ins(leader.graph)[self.moments.usable].max())
        return min(ceiling, max(1, most + self.given.has_one_weight))

    def _try(self, setting: Setting, fan_in: int) -> Result:
        tally = self.moments.tally
        figures = 2 + math.ceil(math.log10(tally.rows + 1) / 2)  # finer than the standard error
        setting = self.given.imposed_on(Setting(*(float(f"{x:.{figures}g}") for x in setting)))
        assumptions = self.given.assumptions(setting, fan_in)
        if assumptions not in self._runs:
            oracle = LikelihoodOracle(tally, assumptions)
            result = run(oracle, assumptions, self.outputs, progress=self._report, aided=True)
            self._runs[assumptions] = result
            self.graphs.enter(graph_of(result.network, assumptions.network_class), setting)
        return self._runs[assumptions]

    def _report(self, share: float, doing: str) -> None:
        """The number of trials is not known ahead, so each takes half of what is left."""
        if self.progress:
            trial = len(self._runs)
            self.progress(1 - (2 - share) / 2 ** (trial + 1), f"Setting {trial + 1}: {doing}")
