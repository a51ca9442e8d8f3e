"""The one place where a run of the paper's learner is assembled, drained and judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakSet

from noisyor_core.caps import CAPS
from noisyor_core.certify.doubtful_edges import DoubtfulEdge, doubtful_edges, rows_to_settle
from noisyor_core.certify.induction import STAGES, aided_learner, branching_learner
from noisyor_core.certify.misfits import Misfit
from noisyor_core.certify.screening import ExactScreen
from noisyor_core.certify.verdict import Verdict, judge
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Candidates
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.events import CandidatesTried, Doubt, Event, Finished, OutputBegun
from noisyor_core.paper.learner import learner
from noisyor_core.paper.likelihood import most_decisions
from noisyor_core.paper.oracles import ExactOracle, LikelihoodOracle, ThresholdOracle
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally

Progress = Callable[[float, str], None]
"""Told the share of the work that is done, and what is being done now."""


class Method(NamedTuple):
    """Which learner asks, and how it is answered."""

    oracle: str = "likelihood"
    algorithm: str = "block"
    aided: bool = True
    """Whether to screen and to rewire. The threshold oracle is the paper's, and does neither."""
    alpha: float | None = None
    """The threshold oracle needs it."""

    def check_size(self, n_outputs: int, fan_in: int) -> None:
        """Refuse a learner whose work on this many outputs is out of reach."""
        if self.algorithm == "simple":
            on_draws = self.oracle != "exact"
            most = CAPS.simple_outputs_on_draws if on_draws else CAPS.simple_outputs_exactly
            what = "outputs in one SEQ of the simple learner" + " on draws" * on_draws
            refuse_above(most, n_outputs, what, "Use the block learner.")
        elif not self.aided or self.oracle == "threshold":
            what = "rounds of SEQs that the unaided learner may need"
            remedy = "Use the aided learner (the default), or fewer outputs."
            refuse_above(CAPS.unaided_decisions, most_decisions(n_outputs, fan_in), what, remedy)


@dataclass(frozen=True)
class Result:
    """A learned network, how far to trust it, and what it cost."""

    network: Network
    verdict: Verdict
    assumptions: Assumptions
    method: Method
    queries: int
    """Candidates that were given an answer."""
    largest_query: int
    """Outputs in the largest SEQ."""
    rival: Network | None
    """A different network that draws could never tell from this one."""
    doubts: tuple[Doubt, ...] = field(repr=False)
    misfits: tuple[Misfit, ...] = field(repr=False)
    source: Network | Tally = field(repr=False)
    """What the oracle saw."""
    trace: tuple[Event, ...] = field(repr=False)
    """Every event, if they were asked for."""

    @property
    def likelihood(self) -> LikelihoodOracle | None:
        """What weighs the draws, if the run had any."""
        return _weigher(self.source, self.assumptions)

    @property
    def is_alpha_above_gap(self) -> bool:
        """Whether the threshold oracle would err on any number of rows."""
        rounds = (each.answer for each in self.doubts if isinstance(each, CandidatesTried))
        return any(answer.support and answer.support.gap is not None for answer in rounds)

    @property
    def rows_needed(self) -> int | None:
        """About how many rows would settle every doubtful decision, if rows can.

        It takes the learned network for the truth, so on a few dozen rows it runs low.
        """
        each = () if self.is_alpha_above_gap else map(rows_to_settle, self.doubts)
        return max(filter(None, each), default=None)

    @cached_property
    def doubtful_edges(self) -> tuple[DoubtfulEdge, ...]:
        """The edges of `network` that may be wrong, and those that it may lack."""
        structure = Structure.of(self.network.eta, self.assumptions.network_class.absent)
        return doubtful_edges(structure, self.doubts)

    def traced(self, progress: Progress | None = None) -> "Result":
        """The same run, with its trace."""
        if self.trace:
            return self
        outputs = self.network.outputs
        return run_learner(self.source, self.assumptions, outputs, self.method, True, progress)


def assumptions_for(network: Network, network_class: NetworkClass) -> Assumptions:
    """What the learner is told of a network. Of unequal biases or leaks, it is told the mean."""
    tied = network.tied()
    return Assumptions(network_class, tied.common_p_off, tied.common_leak)


def run_learner(
    source: Network | Bits | Tally,
    assumptions: Assumptions,
    outputs: Sequence[str] | None = None,
    method: Method = Method(),  # noqa: B008 (it is immutable)
    trace: bool = False,
    progress: Progress | None = None,
) -> Result:
    """Learn from a target, which answers exactly, or from draws. `outputs` are their names."""
    if isinstance(source, Network):
        assumptions.network_class.require(source)
        method, outputs = method._replace(oracle="exact"), outputs or source.outputs
    elif not isinstance(source, Tally):
        source = Tally(source)
    method.check_size(source.n_outputs, assumptions.network_class.fan_in)
    stages = len(STAGES) if method.aided and method.oracle == "likelihood" else 1
    report = _reporter(progress, source.n_outputs, stages)
    events = _events(source, assumptions, method, report)
    result = result_of(_watched(events, source, report), source, assumptions, outputs, trace)
    return replace(result, method=method)


def _events(
    source: Network | Tally,
    assumptions: Assumptions,
    method: Method,
    report: Callable[[str, int], None],
) -> Iterator[Event]:
    if isinstance(source, Network):
        network_class = assumptions.network_class
        target = Structure.of(source.eta, network_class.absent)
        # The count of SEQs stays the paper's for as long as that is in reach.
        if most_decisions(target.n_outputs, network_class.fan_in) <= CAPS.unaided_decisions:
            return learner(ExactOracle(target), assumptions, method.algorithm)
        screen = ExactScreen(target.siblings)
        return branching_learner(ExactOracle(target), assumptions, method.algorithm, screen)
    likelihood = LikelihoodOracle(source, assumptions)
    if method.oracle == "threshold":
        assert method.alpha is not None
        threshold = ThresholdOracle(likelihood, method.alpha)
        return branching_learner(threshold, assumptions, method.algorithm)
    if method.aided:
        return aided_learner(likelihood, method.algorithm, report)
    return branching_learner(likelihood, assumptions, method.algorithm)


def result_of(
    events: Iterable[Event],
    source: Network | Tally,
    assumptions: Assumptions,
    outputs: Sequence[str] | None = None,
    trace: bool = False,
) -> Result:
    """Drain a learner's events and judge its network, by what came with the answers."""
    kept, queries, asked, unbacked = [], 0, set(), []
    for event in events:
        if trace:
            kept.append(event)
        if isinstance(event, CandidatesTried):
            queries += event.queries
            asked.add(tuple(sorted(event.question.outputs)))
            if not event.answer.proven and event.answer.support is None:
                unbacked.append(event)
    assert isinstance(event, Finished)
    finished = replace(event, doubts=(*event.doubts, *unbacked))
    verdict, doubts, misfits = judge(finished, asked, _weigher(source, assumptions))
    network_class, p_off, leak = assumptions
    learned, *rivals = (
        Network(structure.eta(network_class.n_inputs), p_off, leak, outputs=outputs)
        for structure in finished.standing[:2]
    )
    return Result(
        network=learned,
        verdict=verdict,
        assumptions=assumptions,
        method=Method(),
        queries=queries,
        largest_query=max(map(len, asked)),
        rival=rivals[0] if rivals else None,
        doubts=doubts,
        misfits=misfits,
        source=source,
        trace=tuple(kept),
    )


def _weigher(source: Network | Tally, assumptions: Assumptions) -> LikelihoodOracle | None:
    return LikelihoodOracle(source, assumptions) if isinstance(source, Tally) else None


def _watched(
    events: Iterable[Event], source: Network | Tally, report: Callable[[str, int], None]
) -> Iterator[Event]:
    """The size of SEQs depends on the network, so the first outputs must stand for the rest."""
    tabulated: WeakSet[Candidates] = WeakSet()  # a round that comes again has its table cached
    cells = 0
    for event in events:
        if isinstance(event, CandidatesTried) and event.question.candidates not in tabulated:
            tabulated.add(event.question.candidates)
            cells += len(event.question.candidates) << len(event.question.outputs)
        elif isinstance(event, OutputBegun):
            report("Adding", done := event.structure.n_outputs)
            if isinstance(source, Tally) and cells > CAPS.run_cells // 100:
                refuse_above(
                    CAPS.run_cells,
                    cells * source.n_outputs // max(1, done),
                    "probabilities (candidates × subsets) at the pace of the first outputs",
                    "Lower the fan-in, the number of weight values or the number of outputs.",
                )
        yield event


def _reporter(progress: Progress | None, n_outputs: int, stages: int) -> Callable[[str, int], None]:
    done = 0.0

    def report(stage: str, output: int) -> None:
        nonlocal done
        if progress:
            # Rewiring returns to earlier outputs, and a progress bar must not.
            done = max(done, (STAGES.index(stage) + output / n_outputs) / stages)
            progress(done, f"{stage} output {output + 1} of {n_outputs}")

    return report
