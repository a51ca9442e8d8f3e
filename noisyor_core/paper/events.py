"""What a learner reports as it works. Events hold facts; a page decides how to show them."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks
from noisyor_core.paper.classes import Profile
from noisyor_core.paper.queries import Answer, Question


class Purpose(StrEnum):
    """What a round of SEQs is meant to settle."""

    WEIGHTS = "weights"
    SPLIT = "split"
    WIRING = "wiring"
    TIE = "tie"


@dataclass(frozen=True, slots=True)
class OutputBegun:
    """The next output is about to be wired into `structure`, one of several while ties stand."""

    structure: Structure
    branch: int = 0
    branches: int = 1


class SetAside(NamedTuple):
    """A block cannot feed the new output: it feeds `witness`, which shares no parent with that."""

    block: Block
    witness: int
    margin: float


@dataclass(frozen=True, slots=True, eq=False)
class Screened:
    """Pair counts say which blocks of `structure` may feed the next output. It is not an SEQ."""

    structure: Structure
    margins: Floats
    """For each earlier output, the lead of sharing no parent with the new one over sharing one."""
    needed: float
    asked: frozenset[Block]
    """Empty, unless this is a second screen: the margins are then about any further parent."""
    to_ask: tuple[Block, ...]
    """Most promising first. The asking stops once every weight is safely claimed."""
    postponed: bool = False
    """Whether more blocks may have a short margin, and there is no time to ask about them."""
    rows_needed: int | None = None
    """About how many rows would set the postponed blocks aside."""

    @property
    def output(self) -> int:
        return self.structure.n_outputs

    def evidence(self, block: Block) -> SetAside:
        """The output that speaks most against this block."""
        witness = max((j for j, _ in self.structure.children[block[0]]), key=self.margins.item)
        return SetAside(block, witness, self.margins.item(witness))

    @property
    def set_aside(self) -> list[SetAside]:
        """The blocks whose margin is reached."""
        weighed = (self.evidence(b) for b in basic_blocks(self.structure) if b not in self.asked)
        return [each for each in weighed if each.margin >= self.needed]


@dataclass(frozen=True, slots=True)
class BlockNamed:
    block: Block
    name: Name


@dataclass(frozen=True, slots=True, eq=False)
class CandidatesTried:
    """One decision: NO to each candidate before the chosen one, or to all if none is accepted."""

    purpose: Purpose
    question: Question
    answer: Answer

    @property
    def queries(self) -> int:
        return self.answer.chosen + 1 if self.answer.accepted else len(self.question.candidates)


@dataclass(frozen=True, slots=True)
class BlockSplit:
    """The block feeds the new output with these weights, one for each input that does."""

    block: Block
    weights: Profile


@dataclass(frozen=True, slots=True)
class Overclaimed:
    """The answers need more parents, or inputs, than there are. The least sure are dropped."""

    output: int
    dropped: Profile


@dataclass(frozen=True, slots=True)
class OutputAdded:
    structure: Structure
    fresh: Profile
    tied: int = 0
    """How many other wirings of this output the draws could not tell from this one."""


@dataclass(frozen=True, slots=True, eq=False)
class TiesWeighed:
    """The wirings that stand after they were compared, and how many could not be followed."""

    standing: tuple[Structure, ...]
    forgotten: int


@dataclass(frozen=True, slots=True)
class Rewired:
    """With every output in place, other parents for this one make the draws likelier."""

    output: int
    before: Structure
    after: Structure
    """Its inputs are numbered afresh, as the learner would have numbered them."""
    gain: float
    """In log-likelihood of the patterns on `output` and `neighbours`."""
    neighbours: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Finished:
    """The learned structure, then any that the draws could never tell from it."""

    standing: tuple[Structure, ...]
    doubts: tuple["Doubt", ...] = ()
    """On the way to the learned structure."""
    abandoned: tuple["Doubt", ...] = ()
    """On the way to structures that lost a tie-break."""
    before_rewiring: "Finished | None" = None


Doubt = CandidatesTried | Screened | Overclaimed | TiesWeighed


def outputs_in(doubt: Doubt) -> tuple[int, ...]:
    """The outputs that a doubtful decision looked at. The last is the one being added."""
    if isinstance(doubt, CandidatesTried):
        return doubt.question.outputs
    if isinstance(doubt, TiesWeighed):
        return (doubt.standing[0].n_outputs - 1,)
    return (doubt.output,)


Event = (
    OutputBegun
    | Screened
    | BlockNamed
    | CandidatesTried
    | BlockSplit
    | Overclaimed
    | OutputAdded
    | TiesWeighed
    | Rewired
    | Finished
)

T = TypeVar("T")
Routine = Generator[Event, None, T]
"""Part of a learner: it yields events, then returns its result."""
