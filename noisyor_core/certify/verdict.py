"""How far to trust a learned network."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.certify.misfits import Misfit, class_refuted, misfits
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Shortlist
from noisyor_core.paper.events import (
    CandidatesTried,
    Doubt,
    Finished,
    Overclaimed,
    Screened,
    outputs_in,
)
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.queries import Question


class Verdict(StrEnum):
    """The first of these that applies, whichever oracle chose the network."""

    MISFIT = "misfit"
    """No network found fits the draws."""
    AMBIGUOUS = "ambiguous"
    """Another network is so close that 10¹² rows would not separate them."""
    UNDECIDED = "undecided"
    """Some decision is doubtful, and more rows would settle it."""
    CERTIFIED = "certified"
    """Under the assumptions, a wrong network gets this far at most once in 100 runs."""
    FITTED = "fitted"
    """The free model passes the test of fit. It promises no exact graph."""


class Judgement(NamedTuple):
    verdict: Verdict
    doubts: tuple[Doubt, ...] = ()
    misfits: tuple[Misfit, ...] = ()


def judge(
    finished: Finished, asked: Collection[tuple[int, ...]], oracle: LikelihoodOracle | None
) -> Judgement:
    """The verdict on a run that asked about these sets of outputs. `oracle` holds its draws."""
    if oracle is None:
        return Judgement(
            Verdict.UNDECIDED if finished.doubts else Verdict.CERTIFIED, finished.doubts
        )
    doubts, failed = _examine(finished, asked, oracle)
    if failed and (
        _class_is_to_blame(doubts, failed, oracle)
        # Rewiring may have traded a safe decision that fits badly for doubtful ones.
        or (
            finished.before_rewiring
            and _class_is_to_blame(*_examine(finished.before_rewiring, asked, oracle), oracle)
        )
    ):
        return Judgement(Verdict.MISFIT, doubts, failed)
    if len(finished.standing) > 1:
        return Judgement(Verdict.AMBIGUOUS, doubts)
    return Judgement(Verdict.UNDECIDED if doubts else Verdict.CERTIFIED, doubts)


def _examine(
    finished: Finished, asked: Collection[tuple[int, ...]], oracle: LikelihoodOracle
) -> tuple[tuple[Doubt, ...], tuple[Misfit, ...]]:
    learned = finished.standing[0]
    doubts = finished.doubts + tuple(
        doubt for doubt in finished.abandoned if _may_hide_the_target(doubt, learned, oracle)
    )
    return doubts, tuple(misfits(learned, asked, oracle.tally, oracle.assumptions))


def _class_is_to_blame(
    doubts: Sequence[Doubt], failed: Sequence[Misfit], oracle: LikelihoodOracle
) -> bool:
    """After a wrong turn for want of rows, a poor fit says nothing against the class."""
    turns = (outputs_in(doubt)[-1] for doubt in doubts if _may_be_a_wrong_turn(doubt))
    first_turn = min(turns, default=oracle.n_outputs)
    if any(max(misfit.outputs) < first_turn for misfit in failed):
        return True
    suspects = sorted(failed, key=lambda each: len(each.outputs))[: CAPS.refuted_sets]
    return any(class_refuted(each.outputs, oracle.tally, oracle.assumptions) for each in suspects)


def _may_be_a_wrong_turn(doubt: Doubt) -> bool:
    if isinstance(doubt, CandidatesTried):
        return doubt.answer.short
    return not isinstance(doubt, Overclaimed)


def _may_hide_the_target(doubt: Doubt, learned: Structure, oracle: LikelihoodOracle) -> bool:
    """A branch that lost may have lost by a slip, unless it was already wrong before the slip."""
    if not isinstance(doubt, CandidatesTried) or not doubt.answer.short:
        return isinstance(doubt, Screened)
    outputs, candidates, _, contenders = doubt.question
    likeliest = candidates.subnetwork(int(oracle.scores(doubt.question).argmax()))
    pair = Shortlist(
        oracle.assumptions.network_class, len(outputs), (learned.subnetwork(outputs), likeliest)
    )
    answer = oracle.answer(Question(outputs, pair, np.arange(2), contenders), chosen=0)
    return answer.short or bool(answer.tied)
