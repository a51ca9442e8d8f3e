"""Where a run of the learner left the target. Only one who knows the target can tell."""

from collections.abc import Sequence

from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import (
    CandidatesTried,
    Event,
    OutputAdded,
    OutputBegun,
    Purpose,
    Rewired,
)


def right_candidate(tried: CandidatesTried, target: Structure) -> int | None:
    """The candidate that is the target's subnetwork, if one is."""
    return tried.question.candidates.find(target.subnetwork(tried.question.outputs))


def is_wrong(tried: CandidatesTried, target: Structure) -> bool:
    """Whether the learner concludes from this round what it would not from the right answer."""
    right, outcomes = right_candidate(tried, target), tried.question.outcomes
    if right is None:
        # Either the target is outside the class, or this is the losing side of a tie.
        return tried.purpose is Purpose.WEIGHTS
    return outcomes[right] not in outcomes[[tried.answer.chosen, *tried.answer.tied]]


def first_wrong(trace: Sequence[Event], target: Structure) -> int | None:
    """The place in the trace of the first wrong decision."""
    astray, is_alone = None, True
    for place, event in enumerate(trace):
        match event:
            case CandidatesTried() if is_wrong(event, target):
                return place
            case OutputBegun():
                is_alone = event.branches == 1
            case OutputAdded(structure) | Rewired(after=structure) if _differs(structure, target):
                if is_alone and isinstance(event, OutputAdded) and not event.tied:
                    return place
                astray = astray or place  # a tie may yet be broken the right way
    return astray


def _differs(structure: Structure, target: Structure) -> bool:
    return structure.signature() != target.first_outputs(structure.n_outputs).signature()
