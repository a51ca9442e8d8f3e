"""The block learner of Section 3.2: add an output with SEQs on at most k + 1 outputs."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from noisyor_core.certify.screening import ExactScreen, Screen
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, basic_blocks, short_name
from noisyor_core.paper.branches import MAX_OFFSHOOTS, Branch, ask, doubts_in
from noisyor_core.paper.candidates import FRESH, wirings
from noisyor_core.paper.classes import NetworkClass, Profile
from noisyor_core.paper.events import (
    BlockNamed,
    BlockSplit,
    CandidatesTried,
    OutputAdded,
    Overclaimed,
    Purpose,
    Screened,
    Steps,
)
from noisyor_core.paper.queries import Assumptions, Oracle


class Claim(NamedTuple):
    """The weights with which a block feeds the new output: one reading, or several that tie."""

    block: Block
    readings: tuple[Profile, ...]
    tried: CandidatesTried


class Wiring(NamedTuple):
    """The new output's edges from known inputs, and its weights that are still unclaimed."""

    shared: tuple[tuple[int, float], ...]
    fresh: Profile

    def granting(self, block: Block, weights: Profile) -> "Wiring | None":
        fresh = list(self.fresh)
        for weight in weights:
            if weight not in fresh:
                return None
            fresh.remove(weight)
        return Wiring((*self.shared, *zip(block, weights, strict=False)), tuple(fresh))


def add_output(
    oracle: Oracle,
    assumptions: Assumptions,
    structure: Structure,
    screen: Screen | ExactScreen | None = None,
) -> Steps[list[Branch]]:
    """Find the new output's weights, ask how it splits each block, and give the rest new inputs."""
    network_class = assumptions.network_class
    alone = wirings(network_class, (), 0)
    weighed = yield from ask(oracle, Purpose.WEIGHTS, (structure.n_outputs,), alone)
    branches = []
    for index in (weighed.answer.chosen, *weighed.answer.tied)[:MAX_OFFSHOOTS]:
        profile = alone.drawn_from(FRESH, index)
        split = partial(_split, oracle, network_class, structure, profile=profile)
        claims: list[Claim] = []
        skipped: tuple[Screened, ...] = ()
        if profile and structure.n_inputs and screen:
            claims, skipped = yield from _split_screened(split, screen, structure, profile)
        elif profile:
            for block in basic_blocks(structure):
                claims.append((yield from split(block)))
        grown, conflicts = _wire(network_class, structure, profile, claims)
        yield from conflicts
        yield OutputAdded(*grown[0], tied=len(grown) - 1)
        doubts = doubts_in(weighed, *(claim.tried for claim in claims)) + skipped + conflicts
        branches += [Branch(each, doubts) for each, _ in grown]
    return branches


def _split_screened(
    split: Callable[[Block], Steps[Claim]],
    screen: Screen | ExactScreen,
    structure: Structure,
    profile: Profile,
) -> Steps[tuple[list[Claim], tuple[Screened, ...]]]:
    """Split the blocks that pass the screen, until every weight is safely claimed.

    If too many pass, the parents found so far may explain why, so the rest are screened again.
    """
    claims: list[Claim] = []
    safe = Wiring((), profile)
    while True:
        known = safe.shared
        screened = screen.sift(structure, known, frozenset(claim.block for claim in claims))
        yield screened
        for block in screened.to_ask:
            claim = yield from split(block)
            claims.append(claim)
            if len(claim.readings) == 1 and not claim.tried.answer.doubtful:
                safe = safe.granting(block, claim.readings[0]) or safe
            if not safe.fresh:
                return claims, ()
        if not screened.postponed:
            return claims, ()
        if safe.shared == known:
            return claims, (screened,)


def _split(
    oracle: Oracle,
    network_class: NetworkClass,
    structure: Structure,
    block: Block,
    profile: Profile,
) -> Steps[Claim]:
    """Wire the new output into the subnetwork of the block's name, and read only this block."""
    name = short_name(structure, block)
    yield BlockNamed(block, name)
    named, row = zip(*name, strict=True)
    candidates = wirings(network_class, structure.subnetwork(named), len(named), profile)
    host = candidates.host_rows.index(row)
    outputs = (*named, structure.n_outputs)
    tried = yield from ask(oracle, Purpose.SPLIT, outputs, candidates, candidates.splits(host))
    standing = (tried.answer.chosen, *tried.answer.tied)
    readings = tuple(candidates.drawn_from(host, index) for index in standing)
    yield BlockSplit(block, readings[0])
    return Claim(block, readings, tried)


def _wire(
    network_class: NetworkClass, structure: Structure, profile: Profile, claims: Sequence[Claim]
) -> tuple[list[tuple[Structure, Profile]], tuple[Overclaimed, ...]]:
    """Every structure that the claims allow, with its fresh weights, and what had to be dropped."""
    options = [Wiring((), profile)]
    dropped: Profile = ()
    for claim in sorted((claim for claim in claims if any(claim.readings)), key=_sureness):
        granted = (o.granting(claim.block, weights) for o in options for weights in claim.readings)
        if possible := list(islice(filter(None, granted), MAX_OFFSHOOTS)):
            options = possible
        else:
            dropped += claim.readings[0]
    if network_class.n_inputs is not None:
        room = network_class.n_inputs - structure.n_inputs
        options = [option for option in options if len(option.fresh) <= room] or options[:1]
        dropped += options[0].fresh[room:]
        options = [option._replace(fresh=option.fresh[:room]) for option in options]
    grown = [(structure.with_output(*option), option.fresh) for option in options]
    return grown, (Overclaimed(structure.n_outputs, dropped),) if dropped else ()


def _sureness(claim: Claim) -> tuple[bool, float]:
    """Untied claims are granted first, and among those the ones with the widest margin."""
    answer = claim.tried.answer
    return bool(answer.tied), -answer.support.margin if answer.support else 0.0
