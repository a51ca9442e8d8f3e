"""The run that the Learn page shows: of the scenario's target, or of the user's own table."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from noisyor_core.analysis.gaps import candidate_bound, class_gap, network_gap
from noisyor_core.certify.runs import AnyOracle, Progress, Result, run
from noisyor_core.certify.summary import explain_verdict
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits, sample
from noisyor_core.model.structure import Structure
from noisyor_core.paper.likelihood import most_decisions
from noisyor_core.paper.oracles import ExactOracle, LikelihoodOracle, ThresholdOracle
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally

MAX_STEPPED_DECISIONS = 100_000
_DRAWS_SHOWN = 48


@dataclass(frozen=True, eq=False)
class Run:
    """A traced result, with what the page may show beside it."""

    result: Result
    algorithm: str
    target: Network | None
    """None for an uploaded table."""
    first_draws: Bits | None
    """None with the exact oracle."""
    verdict: Verdict
    explanation: str


class Alpha(NamedTuple):
    value: float
    source: str


def threshold_alpha(scenario: Scenario, upload: Any) -> Alpha:
    """The α of the threshold oracle: the user's, or else the best that can be computed."""
    if scenario.alpha is not None:
        return Alpha(scenario.alpha, "your choice")
    if upload is not None:
        try:
            return Alpha(class_gap(*upload.assumptions), "the class's gap")
        except InputError as error:
            raise InputError(f"Give α under Settings: the gap is out of reach. {error}") from None
    try:
        return Alpha(network_gap(scenario.network, scenario.network_class), "this network's gap")
    except InputError:
        bound = candidate_bound(scenario.network, scenario.network_class)
        return Alpha(bound, "an upper bound on this network's gap")


def traced_run(scenario: Scenario, upload: Any = None, progress: Progress | None = None) -> Run:
    """Learn as the scenario says. An upload takes the place of its target and its draws."""
    oracle: AnyOracle
    target, draws = None, None
    if upload is None:
        target, outputs = scenario.network, scenario.network.outputs
        assumptions = Assumptions(scenario.network_class, target.common_p_off, target.common_leak)
    else:
        outputs, assumptions = upload.outputs, upload.assumptions
    is_exact = target is not None and scenario.oracle == "exact"
    if is_exact or not scenario.aided:
        refuse_above(
            MAX_STEPPED_DECISIONS,
            most_decisions(len(outputs), assumptions.network_class.fan_in),
            "decisions that the paper's unaided learner may take, too many to step through",
            "Use fewer outputs, or learn from draws with pair screening (under Settings).",
        )
    if target is not None and is_exact:
        assumptions.network_class.require(target)
        oracle = ExactOracle(Structure.of(target.eta, assumptions.network_class.absent))
    else:
        draws = sample(target, scenario.rows, scenario.seed) if target else upload.draws
        oracle = LikelihoodOracle(Tally(draws), assumptions)
        if scenario.oracle == "threshold":
            oracle = ThresholdOracle(oracle, threshold_alpha(scenario, upload).value)
    result = run(oracle, assumptions, outputs, scenario.algorithm, True, progress, scenario.aided)
    verdict, explanation = result.verdict, explain_verdict(result)
    if upload is not None and verdict is Verdict.CERTIFIED:
        verdict, explanation = upload.verdict, upload.explanation
    first_draws = None if draws is None else draws[:_DRAWS_SHOWN].copy()
    return Run(result, scenario.algorithm, target, first_draws, verdict, explanation)


def run_of(result: Result, target: Network | None = None) -> Run:
    """The run behind any result of the paper's learner."""
    traced = result
    if not result.trace:
        traced = run(
            result.oracle, result.assumptions, result.network.outputs, trace=True, aided=True
        )
    is_simple = any(getattr(event, "purpose", None) == "wiring" for event in traced.trace)
    algorithm = "simple" if is_simple else "block"
    return Run(traced, algorithm, target, None, result.verdict, explain_verdict(result))
