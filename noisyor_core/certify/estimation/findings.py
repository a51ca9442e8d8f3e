"""Learn from a bare table: a result, with what was estimated on the way to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from noisyor_core.certify.diagnosis.causes import Diagnosis, diagnose
from noisyor_core.certify.estimation.estimates import Estimate, estimates_of, widened
from noisyor_core.certify.estimation.field import LEAD_NEEDED, Contender
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import Given, graph_of, setting_in
from noisyor_core.certify.estimation.strategy import searched
from noisyor_core.certify.runs import Progress, Result
from noisyor_core.certify.verdict import Verdict
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.likelihood import rows_to_reach
from noisyor_core.paper.oracles import on_draws
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally


@dataclass(frozen=True)
class Alternative:
    """A different graph, at a setting of its own, that the draws do not rule out."""

    contender: Contender = field(repr=False)
    outputs: Sequence[str] = field(repr=False)
    margin: float
    rows_needed: int | None
    """About how many rows would tell it from the learned network; None if no number would."""

    @property
    def network(self) -> Network:
        """Made when asked for, as a wide table's is large."""
        fit = self.contender.fit
        setting = self.contender.nearest if self.contender.is_tied else fit.setting
        eta = fit.given.weights(setting)[fit.graph]
        return Network(eta, setting.p_off, setting.leak, outputs=self.outputs)


@dataclass(frozen=True)
class Findings(Result):
    """What `learn` returns."""

    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    """Those of "p_off", "eta", "leak" and "fan_in" that were not given."""
    alternatives: tuple[Alternative, ...] = field(default=(), repr=False)
    leak_ties: bool = False
    """Whether the same graph gives the same draws with a range of leaks."""
    notes: tuple[str, ...] = field(default=(), repr=False)
    """How the table was read, and its constant and duplicated columns."""

    given: Given | None = field(default=None, repr=False)
    draws: Bits | None = field(default=None, repr=False, compare=False)

    @cached_property
    def diagnosis(self) -> Diagnosis | None:
        """Why the table misfits, worked out when first asked for; None with any other verdict."""
        likelihood = on_draws(self.oracle)
        if self.verdict is not Verdict.MISFIT or not likelihood:
            return None
        assert self.given is not None
        assert self.draws is not None
        return diagnose(self, self.draws, likelihood.tally, self.given)

    @property
    def rows_needed(self) -> int | None:
        """About how many rows would settle every doubtful decision and every alternative."""
        each = [super().rows_needed, *(other.rows_needed for other in self.alternatives)]
        return max(filter(None, each), default=None)


def estimate(
    draws: Bits,
    tally: Tally,
    given: Given,
    outputs: Sequence[str] | None = None,
    progress: Progress | None = None,
    rerun: Callable[[Assumptions], Result] | None = None,
) -> Findings:
    """Estimate what is not given, learn the network, and judge both together.

    `rerun` makes the last run anew, for a caller that wants another oracle or a trace.
    """
    moments = Moments(tally)
    search, result, leader = searched(moments, draws, given, outputs, progress)
    result = rerun(result.assumptions) if rerun else result
    network_class, setting = result.assumptions.network_class, setting_in(result.assumptions)
    fits = search.field.enter(graph_of(result.network, network_class), setting)
    learned = fits[0] if leader.given.leak is None else fits[-1]
    contenders = search.field.contenders(learned) if any(given.free) else []
    estimates, leak_ties = estimates_of(setting, learned, fits[0], contenders, search, draws)
    if result.verdict is Verdict.UNDECIDED:
        estimates = widened(estimates, search.guesses)
    alternatives = tuple(_alternative(each, result, tally.rows) for each in contenders)
    findings = Findings(
        **vars(result), estimates=estimates, alternatives=alternatives, leak_ties=leak_ties
    )
    return _judged(findings, is_blank=any(given.free[:2]) and bool(moments.always_off.all()))


def _alternative(contender: Contender, result: Result, rows: int) -> Alternative:
    needed = None if contender.is_tied else rows_to_reach(LEAD_NEEDED, contender.per_row, rows)
    return Alternative(contender, result.network.outputs, contender.margin, needed)


def _judged(findings: Findings, is_blank: bool) -> Findings:
    """A run's certificate holds at its own setting. Other settings can take it away."""
    if findings.verdict is Verdict.MISFIT:
        return replace(findings, alternatives=())
    if is_blank:  # with no 1 in the table, nothing shows how often inputs fire
        estimates = dict(findings.estimates)
        if "fan_in" in estimates:
            estimates["fan_in"] = estimates["fan_in"].spanning([MAX_FAN_IN])
        findings = replace(findings, rival=None, doubts=(), alternatives=(), estimates=estimates)
        return replace(findings, verdict=Verdict.UNDECIDED)
    if findings.verdict is not Verdict.CERTIFIED or not findings.alternatives:
        return findings
    for other in findings.alternatives:
        if other.rows_needed is None:
            return replace(findings, verdict=Verdict.AMBIGUOUS, rival=other.network)
    return replace(findings, verdict=Verdict.UNDECIDED)
