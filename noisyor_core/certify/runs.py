"""Drain a learner's events into a result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakSet

from noisyor_core.certify.doubtful_edges import DoubtfulEdge, doubtful_edges, rows_to_settle
from noisyor_core.certify.fit import Misfit
from noisyor_core.certify.verdict import Judgement, Verdict, judge
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Candidates
from noisyor_core.paper.events import CandidatesTried, Doubt, Event, Finished, OutputBegun
from noisyor_core.paper.incremental import STAGES, OnOutput, learner
from noisyor_core.paper.likelihood import most_decisions
from noisyor_core.paper.oracles import ExactOracle, LikelihoodOracle, ThresholdOracle, on_draws
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.simple_learner import MAX_OUTPUTS_EXACTLY, MAX_OUTPUTS_ON_DRAWS

MAX_UNAIDED_DECISIONS = 400_000
"""Unaided, every block is asked about for every output."""

MAX_PROBABILITIES = 10**9
"""A list of candidates that is tried again counts once, as its table is cached."""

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
        return max(filter(None, map(rows_to_settle, self.doubts)), default=None)

    @cached_property
    def doubtful_edges(self) -> tuple[DoubtfulEdge, ...]:
        """The edges of `network` that may be wrong, and those that it may lack."""
        structure = Structure.of(self.network.eta, self.assumptions.network_class.absent)
        return doubtful_edges(structure, self.doubts)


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
    fan_in = assumptions.network_class.fan_in
    check_run_size(oracle.n_outputs, fan_in, algorithm, aided, is_exact=not likelihood)
    if not likelihood:  # its count of SEQs stays the paper's for as long as that is in reach
        aided = most_decisions(oracle.n_outputs, fan_in) > MAX_UNAIDED_DECISIONS
    events, queries, cells, asked = [], 0, 0, set()
    tabulated: WeakSet[Candidates] = WeakSet()
    report = _reporter(progress, oracle.n_outputs, stages=3 if aided and likelihood else 1)
    for event in learner(oracle, assumptions, algorithm, aided, report):
        if trace:
            events.append(event)
        if isinstance(event, CandidatesTried):
            queries += event.queries
            asked.add(tuple(sorted(event.question.outputs)))
            if (candidates := event.question.candidates) not in tabulated:
                tabulated.add(candidates)
                cells += len(candidates) << len(event.question.outputs)
        elif likelihood and isinstance(event, OutputBegun):
            _check_pace(cells, event.structure.n_outputs, oracle.n_outputs)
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


def check_run_size(
    n_outputs: int, fan_in: int, algorithm: str, aided: bool, is_exact: bool = False
) -> None:
    """Refuse a learner whose work on this many outputs is out of reach."""
    if algorithm == "simple":
        most = MAX_OUTPUTS_EXACTLY if is_exact else MAX_OUTPUTS_ON_DRAWS
        what = "outputs in one SEQ of the simple learner" + ("" if is_exact else " on draws")
        refuse_above(most, n_outputs, what, "Use the block learner.")
    elif not aided:
        what = "rounds of SEQs that the unaided learner may need"
        remedy = "Use the aided learner (the default), or fewer outputs."
        refuse_above(MAX_UNAIDED_DECISIONS, most_decisions(n_outputs, fan_in), what, remedy)


def _check_pace(cells: int, done: int, n_outputs: int) -> None:
    """The size of SEQs depends on the network, so the first outputs must stand for the rest."""
    if cells > MAX_PROBABILITIES // 100:
        refuse_above(
            MAX_PROBABILITIES,
            cells * n_outputs // max(1, done),
            "probabilities (candidates × subsets) at the pace of the first outputs",
            "Lower the fan-in, the number of weight values or the number of outputs.",
        )


def _reporter(progress: Progress | None, n_outputs: int, stages: int) -> OnOutput:
    done = 0.0

    def report(stage: str, output: int) -> None:
        nonlocal done
        if progress:
            # Rewiring returns to earlier outputs, and a progress bar must not.
            done = max(done, (STAGES.index(stage) + output / n_outputs) / stages)
            progress(done, f"{stage} output {output + 1} of {n_outputs}")

    return report
