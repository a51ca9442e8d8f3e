"""The paper's steps for one output, composed again so that every tied answer is followed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from noisyor_core.caps import CAPS
from noisyor_core.model.structure import Edges, Structure
from noisyor_core.paper.blocks import Block, basic_blocks
from noisyor_core.paper.classes import NetworkClass, Profile
from noisyor_core.paper.events import (
    CandidatesTried,
    Doubt,
    OutputAdded,
    Overclaimed,
    Routine,
    Screened,
)
from noisyor_core.paper.learner import Decision, find_weights, split_block, try_every_wiring
from noisyor_core.paper.queries import Oracle

T = TypeVar("T")

Sift = Callable[[Structure, Edges, frozenset[Block]], Screened]
"""A screen: told the new output's edges so far, and the blocks already asked about."""

Splits = dict[Block, Decision[Profile]]


class Branch(NamedTuple):
    """A network under construction, with the doubts gathered on the way to it."""

    structure: Structure
    doubts: tuple[Doubt, ...] = ()


class _Parents(NamedTuple):
    """The new output's edges from known inputs, and its weights that are still unclaimed."""

    shared: Edges
    fresh: Profile

    def granting(self, block: Block, weights: Profile) -> "_Parents | None":
        fresh = list(self.fresh)
        for weight in weights:
            if weight not in fresh:
                return None
            fresh.remove(weight)
        return _Parents((*self.shared, *zip(block, weights, strict=False)), tuple(fresh))


def doubts_in(*rounds: CandidatesTried) -> tuple[Doubt, ...]:
    return tuple(tried for tried in rounds if tried.answer.doubtful)


def branch_simply(
    oracle: Oracle, network_class: NetworkClass, known: Structure
) -> Routine[list[Branch]]:
    decision = yield from try_every_wiring(oracle, network_class, known)
    grown = _readings(decision)
    yield replace(grown[0], tied=len(grown) - 1)
    return [Branch(each.structure, doubts_in(decision.tried)) for each in grown]


def branch_by_blocks(
    oracle: Oracle, network_class: NetworkClass, known: Structure, sift: Sift | None = None
) -> Routine[list[Branch]]:
    weighed = yield from find_weights(oracle, network_class, known)
    branches = []
    for weights in _readings(weighed):
        split = partial(split_block, oracle, network_class, known, weights)
        splits: Splits = {}
        skipped: tuple[Screened, ...] = ()
        if weights and known.n_inputs and sift:
            splits, skipped = yield from _split_screened(split, sift, known, weights)
        elif weights:
            for block in basic_blocks(known):
                splits[block] = yield from split(block)
        options, conflicts = _reconcile(network_class, known, weights, splits)
        yield from conflicts
        grown = [known.with_output(*option) for option in options]
        yield OutputAdded(grown[0], options[0].fresh, tied=len(grown) - 1)
        doubts = doubts_in(weighed.tried, *(each.tried for each in splits.values()))
        branches += [Branch(each, doubts + skipped + conflicts) for each in grown]
    return branches


def _readings(decision: Decision[T]) -> list[T]:
    """The outcome, then each that ties with it."""
    answer = decision.tried.answer
    return [decision.read(index) for index in (answer.chosen, *answer.tied)[: CAPS.offshoots]]


def _split_screened(
    split: Callable[[Block], Routine[Decision[Profile]]],
    sift: Sift,
    known: Structure,
    weights: Profile,
) -> Routine[tuple[Splits, tuple[Screened, ...]]]:
    """Split the blocks that pass the screen, until every weight is safely claimed.

    If too many pass, the parents found so far may explain why, so the rest are screened again.
    """
    splits: Splits = {}
    safe = _Parents((), weights)
    while True:
        before = safe
        yield (screened := sift(known, safe.shared, frozenset(splits)))
        for block in screened.to_ask:
            decision = splits[block] = yield from split(block)
            if not decision.tried.answer.tied and not decision.tried.answer.doubtful:
                safe = safe.granting(block, decision.outcome) or safe
            if not safe.fresh:
                return splits, ()
        if not screened.postponed:
            return splits, ()
        if safe == before:
            return splits, (screened,)


def _reconcile(
    network_class: NetworkClass, known: Structure, weights: Profile, splits: Splits
) -> tuple[Sequence[_Parents], tuple[Overclaimed, ...]]:
    """Every set of parents that the answers allow. On draws they may claim more than there are."""

    def sureness(block: Block) -> tuple[bool, float]:
        answer = splits[block].tried.answer
        return bool(answer.tied), -answer.support.margin if answer.support else 0.0

    claims = {block: _readings(decision) for block, decision in splits.items()}
    options = [_Parents((), weights)]
    dropped: Profile = ()
    for block in sorted((block for block in claims if any(claims[block])), key=sureness):
        granted = (each.granting(block, claim) for each in options for claim in claims[block])
        if possible := list(islice(filter(None, granted), CAPS.offshoots)):
            options = possible
        else:
            dropped += claims[block][0]
    if network_class.n_inputs is not None:
        room = network_class.n_inputs - known.n_inputs
        options = [option for option in options if len(option.fresh) <= room] or options[:1]
        dropped += options[0].fresh[room:]
        options = [option._replace(fresh=option.fresh[:room]) for option in options]
    return options, (Overclaimed(known.n_outputs, dropped),) if dropped else ()
