"""The run that the player shows: of a scenario, or of any result of the paper's learner."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from noisyor_core.analysis.gaps import candidate_bounds, network_gap
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.runs import Method, Progress, Result, assumptions_for, run_learner
from noisyor_core.certify.summary import explain_verdict
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.equivalence import in_output_order
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits, sample
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.likelihood import most_decisions
from noisyor_core.paper.tally import Tally

MAX_STEPPED_DECISIONS = 100_000
_DRAWS_SHOWN = 12
_STAND_IN_FAN_IN = 3


@dataclass(frozen=True, eq=False)
class Run:
    """A traced result, with what the player may show beside it."""

    result: Result
    explanation: str
    target: Network | None = None
    first_draws: Bits | None = None

    @property
    def tally(self) -> Tally | None:
        """None with the exact oracle."""
        return self.result.source if isinstance(self.result.source, Tally) else None

    @property
    def fault(self) -> str:
        """How the target is not as the learner was told, if it is not."""
        if self.target is None or self.tally is None:
            return ""
        unequal = "Its biases or leaks are unequal." * (not self.target.is_tied)
        return next(self.result.assumptions.network_class.violations(self.target), unequal)


def told_class(scenario: Scenario) -> tuple[NetworkClass, str]:
    """The class that the learner is told, and the first thing that puts the network outside it."""
    network = scenario.network
    try:
        chosen = scenario.network_class
    except InputError as error:  # no class in reach holds it, so a simple one stands in
        weight = np.median(network.eta[network.eta != 1]) if network.weights else 0.5
        fan_in = scenario.fan_in or min(_STAND_IN_FAN_IN, max(1, network.fan_in))
        return NetworkClass(fan_in, (min(0.99, round(float(weight), 2)),)), str(error)
    return chosen, next(chosen.violations(network), "")


def threshold_alpha(scenario: Scenario) -> tuple[float, str]:
    """The threshold oracle's α, the user's or else the best in reach, and words for which."""
    if scenario.alpha is not None:
        return scenario.alpha, "your choice"
    network, (chosen, fault) = scenario.network.tied(), told_class(scenario)
    if fault:
        raise InputError("A network outside the class has no gap, so give α under Settings.")
    try:
        return network_gap(network, chosen), "this network's gap"
    except InputError:
        [bound] = candidate_bounds(network, chosen, [network.common_p_off]).tolist()
        return bound, "an upper bound on this network's gap"


def traced_run(
    scenario: Scenario,
    progress: Progress | None = None,
    draws: Callable[[Scenario], Bits] = lambda each: sample(each.network, each.rows, each.seed),
) -> Run:
    """Learn as the scenario says. Outside the class no candidate is right, so draws must answer."""
    target, (chosen, fault) = scenario.network, told_class(scenario)
    oracle = "likelihood" if fault and scenario.oracle == "exact" else scenario.oracle
    if oracle != "likelihood" or not scenario.aided:
        refuse_above(
            MAX_STEPPED_DECISIONS,
            most_decisions(target.n_outputs, chosen.fan_in),
            "decisions that the paper's unaided learner may take, too many to step through",
            "Use fewer outputs, or the likelihood oracle with “Screen and rewire” (in Settings).",
        )
    alpha = threshold_alpha(scenario)[0] if oracle == "threshold" else None
    algorithm = "simple" if scenario.algorithm == "simple" else "block"
    method = Method(oracle, algorithm, scenario.aided, alpha)
    table = None if oracle == "exact" else draws(scenario)
    source, told = target if table is None else table, assumptions_for(target, chosen)
    result = run_learner(source, told, target.outputs, method, True, progress)
    first_draws = None if table is None else table[:_DRAWS_SHOWN].copy()
    return Run(result, explain_verdict(result), target, first_draws)


def run_of(found: Findings, target: Network | None = None, progress: Progress | None = None) -> Run:
    """The run behind what `learn` found. That may have weighed more, so its verdict stands."""
    if found.run is None:
        raise InputError("The free learner found this, so there is no run of the paper's to show.")
    result = replace(found.run.traced(progress), verdict=found.verdict, rival=found.rival)
    if target is not None:
        target = in_output_order(result.network, target)
    elif isinstance(result.source, Network):
        target = result.source
    first_draws = found.table.draws[:_DRAWS_SHOWN] if found.table else None
    return Run(result, " ".join([found.explanation, *found.caveats]), target, first_draws)
