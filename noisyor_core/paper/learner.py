"""The two learners of Section 3.2. Each rebuilds the target one output at a time, from SEQs."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from noisyor_core.model.structure import Structure
from noisyor_core.paper import events
from noisyor_core.paper.blocks import Block, basic_blocks, short_name
from noisyor_core.paper.candidates import FRESH, wirings
from noisyor_core.paper.classes import NetworkClass, Profile
from noisyor_core.paper.events import CandidatesTried, Event, OutputAdded, Purpose, Routine
from noisyor_core.paper.queries import Assumptions, Oracle, Question

T = TypeVar("T")


class Decision(NamedTuple, Generic[T]):
    """A round of SEQs, and what the learner reads from a candidate that gets YES."""

    tried: CandidatesTried
    read: Callable[[int], T]

    @property
    def outcome(self) -> T:
        return self.read(self.tried.answer.chosen)


def learner(oracle: Oracle, assumptions: Assumptions, algorithm: str = "block") -> Iterator[Event]:
    """The induction: the first outputs are right, so wire in the next."""
    known = Structure(absent=assumptions.network_class.absent)
    for _ in range(oracle.n_outputs):
        yield events.OutputBegun(known)
        added = yield from ALGORITHMS[algorithm](oracle, assumptions.network_class, known)
        yield added
        known = added.structure
    yield events.Finished((known,))


def add_simply(oracle: Oracle, class_: NetworkClass, known: Structure) -> Routine[OutputAdded]:
    """The simple learner: one round of SEQs, each on the whole network so far."""
    return (yield from try_every_wiring(oracle, class_, known)).outcome


def add_by_blocks(oracle: Oracle, class_: NetworkClass, known: Structure) -> Routine[OutputAdded]:
    """The block learner of Theorem 3.2: a round for each block, on at most k + 1 outputs."""
    weights = (yield from find_weights(oracle, class_, known)).outcome
    shared: list[tuple[int, float]] = []
    for block in basic_blocks(known) if weights else ():
        split = yield from split_block(oracle, class_, known, weights, block)
        shared += zip(block, split.outcome, strict=False)  # a block's inputs are all alike
    fresh = tuple((Counter(weights) - Counter(weight for _, weight in shared)).elements())
    return OutputAdded(known.with_output(shared, fresh), fresh)


ALGORITHMS = {"block": add_by_blocks, "simple": add_simply}


def try_every_wiring(
    oracle: Oracle, class_: NetworkClass, known: Structure
) -> Routine[Decision[OutputAdded]]:
    """Every choice of up to k parents, old or new, and of their weights."""
    earlier = range(known.n_outputs)
    candidates = wirings(class_, known.subnetwork(earlier), len(earlier))
    tried = yield from ask(
        oracle, Purpose.WIRING, Question.of((*earlier, len(earlier)), candidates)
    )

    def read(index: int) -> OutputAdded:
        fresh = candidates.drawn_from(FRESH, index)
        shared = candidates.edges_from(known.rows_on(earlier), index)
        return OutputAdded(known.with_output(shared, fresh), fresh)

    return Decision(tried, read)


def find_weights(
    oracle: Oracle, class_: NetworkClass, known: Structure
) -> Routine[Decision[Profile]]:
    """The new output alone shows how many parents it has, and with which weights."""
    candidates = wirings(class_, (), 0)
    tried = yield from ask(oracle, Purpose.WEIGHTS, Question.of((known.n_outputs,), candidates))
    return Decision(tried, partial(candidates.drawn_from, FRESH))


def split_block(
    oracle: Oracle, class_: NetworkClass, known: Structure, weights: Profile, block: Block
) -> Routine[Decision[Profile]]:
    """If the new output splits a block, it does so on the outputs of its name (Lemma 3.1).

    The candidate that gets YES wires other blocks too, but only this one can be read from it.
    """
    name = short_name(known, block)
    yield events.BlockNamed(block, name)
    named, row = zip(*name, strict=True)
    candidates = wirings(class_, known.subnetwork(named), len(named), weights)
    host = candidates.host_rows.index(row)
    question = Question.of((*named, known.n_outputs), candidates, candidates.splits(host))
    tried = yield from ask(oracle, Purpose.SPLIT, question)
    yield events.BlockSplit(block, candidates.drawn_from(host, tried.answer.chosen))
    return Decision(tried, partial(candidates.drawn_from, host))


def ask(oracle: Oracle, purpose: Purpose, question: Question) -> Routine[CandidatesTried]:
    """Try the candidates in turn, until one gets YES."""
    yield (tried := CandidatesTried(purpose, question, oracle.answer(question)))
    return tried
