"""Drain a learner's events into a result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from noisyor_core.learning.events import CandidatesTried, Doubt, Event, Finished, OutputBegun
from noisyor_core.learning.fit import Misfit
from noisyor_core.learning.incremental import learner
from noisyor_core.learning.oracles import ExactOracle, LikelihoodOracle, ThresholdOracle, on_draws
from noisyor_core.learning.queries import Assumptions
from noisyor_core.learning.simple_learner import MAX_OUTPUTS_ON_DRAWS
from noisyor_core.learning.verdict import Judgement, Verdict, judge
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network

AnyOracle = ExactOracle | LikelihoodOracle | ThresholdOracle

Progress = Callable[[float, str], None]
"""Told the share of the work that is done, and what is being done now."""


@dataclass(frozen=True)
class Result:
    """A learned network, how far to trust it, and what it cost."""

    network: Network
    verdict: Verdict
    assumptions: Assumptions
    queries: int
    """Candidates that were given an answer."""
    largest_query: int
    """Outputs in the largest SEQ."""
    rival: Network | None
    """A different network that draws could never tell from this one."""
    doubts: tuple[Doubt, ...] = field(repr=False)
    misfits: tuple[Misfit, ...] = field(repr=False)
    oracle: AnyOracle = field(repr=False)
    trace: tuple[Event, ...] = field(repr=False)
    """Every event, if they were asked for."""

    @property
    def rows_needed(self) -> int | None:
        """About how many rows would settle every doubtful decision."""
        supports = (d.answer.support for d in self.doubts if isinstance(d, CandidatesTried))
        return max((s.rows_needed for s in supports if s and s.rows_needed), default=None)


def run(
    oracle: AnyOracle,
    assumptions: Assumptions,
    outputs: Sequence[str] | None = None,
    algorithm: str = "block",
    trace: bool = False,
    progress: Progress | None = None,
    aided: bool = False,
) -> Result:
    """Learn from the oracle to the end, and judge the network. `outputs` are their names."""
    likelihood = on_draws(oracle)
    if likelihood and algorithm == "simple":
        what = "outputs in one SEQ of the simple learner on draws"
        refuse_above(MAX_OUTPUTS_ON_DRAWS, oracle.n_outputs, what, "Use the block learner.")
    events, queries, asked = [], 0, set()
    for event in learner(oracle, assumptions, algorithm, aided):
        if trace:
            events.append(event)
        if isinstance(event, CandidatesTried):
            queries += event.queries
            asked.add(tuple(sorted(event.question.outputs)))
        elif progress and isinstance(event, OutputBegun):
            done = event.structure.n_outputs
            progress(done / oracle.n_outputs, f"Adding output {done + 1} of {oracle.n_outputs}")
    assert isinstance(event, Finished)
    verdict, doubts, misfits = (
        judge(event, asked, likelihood) if likelihood else Judgement(Verdict.CERTIFIED)
    )
    network_class, p_off, leak = assumptions
    learned, *rivals = (
        Network(structure.eta(network_class.n_inputs), p_off, leak, outputs=outputs)
        for structure in event.standing[:2]
    )
    return Result(
        network=learned,
        verdict=verdict,
        assumptions=assumptions,
        queries=queries,
        largest_query=max(map(len, asked)),
        rival=rivals[0] if rivals else None,
        doubts=doubts,
        misfits=misfits,
        oracle=oracle,
        trace=tuple(events),
    )
