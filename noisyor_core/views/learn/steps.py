"""A trace as the steps that the player walks through: one an event, and one for each SEQ."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from noisyor_core.model.structure import Edges, Structure
from noisyor_core.paper.events import (
    BlockNamed,
    BlockSplit,
    CandidatesTried,
    Event,
    Finished,
    OutputAdded,
    OutputBegun,
    Purpose,
    Rewired,
    TiesWeighed,
)

FIRST_WRONG = -1
"""A scenario's step that stands for the first wrong decision, wherever that turns out to be."""


class Moment(NamedTuple):
    """An event, with the state of the learner just after it."""

    event: Event | None
    """None before the first."""
    structure: Structure
    output: int | None = None
    """The output being added or rewired."""
    granted: Edges = ()
    """The new output's edges so far, which `structure` does not hold yet."""
    named: BlockNamed | None = None
    queries_before: int = 0

    @property
    def queries(self) -> int:
        return self.event.queries if isinstance(self.event, CandidatesTried) else 0

    @property
    def so_far(self) -> Structure:
        return self.structure.with_output(self.granted) if self.granted else self.structure


class Steps:
    """The moments of a run, and the step at which each begins."""

    def __init__(self, trace: Sequence[Event], absent: float) -> None:
        opening = Moment(None, Structure(absent=absent))
        self.moments = list(accumulate(trace, _after, initial=opening))
        *self.starts, self.count = accumulate((m.queries or 1 for m in self.moments), initial=0)

    def locate(self, step: int) -> tuple[int, int]:
        """The moment that holds a step, and how many of its candidates came before."""
        place = bisect_right(self.starts, step) - 1
        return place, step - self.starts[place]

    def ends(self) -> Iterator[tuple[Moment, int]]:
        """Each moment with its last step, which in a round of SEQs is the deciding one."""
        for moment, following in zip(self.moments, [*self.starts[1:], self.count], strict=True):
            yield moment, following - 1

    def splits(self) -> list[int]:
        return [step for moment, step in self.ends() if _splits_a_block(moment)]

    def outputs(self) -> list[int]:
        return [step for m, step in self.ends() if isinstance(m.event, OutputBegun | Rewired)]

    def first_wrong(self, target: Structure) -> int | None:
        """The step at which the learner first left the target, if it did."""
        astray, is_alone = None, True
        for moment, step in self.ends():
            event = moment.event
            if isinstance(event, CandidatesTried) and _is_wrong(event, target):
                return step
            if isinstance(event, OutputBegun):
                is_alone = event.branches == 1
            if isinstance(event, OutputAdded | Rewired) and not _agrees(moment.structure, target):
                if is_alone and isinstance(event, OutputAdded) and not event.tied:
                    return step
                astray = astray or step  # a tie may yet be broken the right way
        return astray


def _after(moment: Moment, event: Event) -> Moment:
    moment = moment._replace(event=event, queries_before=moment.queries_before + moment.queries)
    settled = moment._replace(granted=(), named=None)
    match event:
        case OutputBegun(structure):
            return settled._replace(structure=structure, output=structure.n_outputs)
        case BlockNamed():
            return _reopened(moment)._replace(named=event)
        case BlockSplit(block, weights):
            return moment._replace(granted=(*moment.granted, *zip(block, weights, strict=False)))
        case CandidatesTried(Purpose.SPLIT):
            return moment
        case OutputAdded(structure) | TiesWeighed((structure, *_)):
            return settled._replace(structure=structure)
        case Rewired(output, _, after):
            return settled._replace(structure=after, output=output)
        case Finished(standing):
            return settled._replace(structure=standing[0], output=None)
    return moment._replace(named=None)


def _reopened(moment: Moment) -> Moment:
    """Where an output's weights tie, its blocks are asked about again after it was added."""
    if moment.output is None or moment.structure.n_outputs == moment.output:
        return moment
    return moment._replace(structure=moment.structure.first_outputs(moment.output))


def _splits_a_block(moment: Moment) -> bool:
    event = moment.event
    if isinstance(event, BlockSplit):
        parts = {*event.weights, *[None] * (len(event.block) - len(event.weights))}
        return len(parts) > 1
    return False


def _is_wrong(tried: CandidatesTried, target: Structure) -> bool:
    outputs, candidates, outcomes, _ = tried.question
    truth = candidates.find(target.subnetwork(outputs))
    if truth is None:
        # Either the target is outside the class, or this is the losing side of a tie.
        return tried.purpose is Purpose.WEIGHTS
    return outcomes[truth] not in outcomes[[tried.answer.chosen, *tried.answer.tied]]


def _agrees(structure: Structure, target: Structure) -> bool:
    return structure.signature() == target.first_outputs(structure.n_outputs).signature()
