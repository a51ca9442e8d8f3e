"""A trace as the steps that the player walks through: one an event, and one for each SEQ."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from noisyor_core.model.structure import Edges, Structure
from noisyor_core.paper.blocks import Block
from noisyor_core.paper.classes import Profile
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

    @property
    def is_split(self) -> bool:
        """Whether a block comes apart here."""
        return isinstance(self.event, BlockSplit) and splits(self.event.block, self.event.weights)

    @property
    def topic(self) -> tuple[object, ...]:
        return type(self.event), self.output, self.named and self.named.name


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
        return [step for moment, step in self.ends() if moment.is_split]

    def outputs(self) -> list[int]:
        return [step for m, step in self.ends() if isinstance(m.event, OutputBegun | Rewired)]

    def like(self, step: int, other: "Steps") -> int:
        """The step here that is about what `step` is about in another run on the same outputs."""
        place, candidate = other.locate(step)
        theirs = other.moments[place]
        for moment, end in self.ends():
            if moment.topic == theirs.topic:
                is_deciding = candidate + 1 >= theirs.queries
                return end if is_deciding else min(end, end + 1 - moment.queries + candidate)
        return next((end for moment, end in self.ends() if moment.output == theirs.output), 0)


def splits(block: Block, weights: Profile) -> bool:
    """Whether a block comes apart if it feeds the new output with these weights."""
    return bool(weights) and (len(weights) < len(block) or len(set(weights)) > 1)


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
