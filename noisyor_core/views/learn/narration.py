"""One plain sentence for each step, and the line of the algorithm that it is on."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from noisyor_core.model.numbers import counted
from noisyor_core.paper.candidates import FRESH, Wirings
from noisyor_core.paper.events import (
    BlockNamed,
    BlockSplit,
    CandidatesTried,
    OutputAdded,
    OutputBegun,
    Overclaimed,
    Purpose,
    Rewired,
    Screened,
    TiesWeighed,
)
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.steps import Moment, splits

LINES = {
    "output": "Take the next output",
    "weights": "Count its parents",
    "screen": "Rule out blocks",
    "name": "Name a block",
    "split": "Try wirings until YES",
    "read": "Read the split",
    "fresh": "Add fresh inputs",
    "wiring": "Try wirings into the whole network until YES",
    "keep": "Keep that wiring",
    "tie": "Compare ties",
    "rewire": "Rewire",
}
"""Each line of either algorithm."""

ALWAYS_LISTED = {
    "block": ("output", "weights", "name", "split", "read", "fresh"),
    "simple": ("output", "wiring", "keep"),
}


def line_of(moment: Moment, algorithm: str) -> str | None:
    match moment.event:
        case CandidatesTried(purpose):
            return purpose.value
        case OutputAdded() | Overclaimed():
            return ALWAYS_LISTED[algorithm][-1]
    lines = {
        OutputBegun: "output",
        Screened: "screen",
        BlockNamed: "name",
        BlockSplit: "read",
        TiesWeighed: "tie",
        Rewired: "rewire",
    }
    return lines.get(type(moment.event))


def sentence(moment: Moment, candidate: int, cast: Cast) -> str:
    """What happens at this step, for any step but the first and the last."""
    assert moment.output is not None
    output = cast.outputs[moment.output]
    match event := moment.event:
        case OutputBegun():
            return _begun(event, output, len(cast.outputs))
        case Screened():
            return _screened(event, output)
        case BlockNamed(block, name):
            return (
                f"Block {cast.letter(block)} is the inputs that {cast.in_words(name)}, "
                f"so SEQs on {cast.set_of([*dict(name), moment.output])} alone can tell "
                f"how many of them feed {output}."
            )
        case CandidatesTried():
            return f"{_question(moment, event, output, cast)} {_reply(event, candidate, cast)}"
        case BlockSplit():
            return _split(event, output, cast)
        case Overclaimed(_, dropped):
            return (
                f"The answers give {output} more parents than it can have, so one was wrong. "
                f"The learner drops the least sure: {_parents(dropped, cast)}."
            )
        case OutputAdded():
            return _added(event, output, cast)
    return _afterthought(moment, output, cast)


def _begun(event: OutputBegun, output: str, n_outputs: int) -> str:
    if event.branches > 1:
        return f"Adding {output} to tied wiring {event.branch + 1} of {event.branches}."
    return f"Adding {output}, output {event.structure.n_outputs + 1} of {n_outputs}."


def _screened(event: Screened, output: str) -> str:
    aside = counted(len(event.set_aside), "block")
    left = f"{len(event.to_ask):,} left to ask about" if event.to_ask else "none is left"
    return f"Pair counts rule out {aside} as parents of {output}, with no SEQ; {left}."


def _question(moment: Moment, tried: CandidatesTried, output: str, cast: Cast) -> str:
    if moment.named:
        return f"How does block {cast.letter(moment.named.block)} feed {output}?"
    if tried.purpose is Purpose.TIE:
        return f"Two wirings tied until now. Which one fits {cast.set_of(tried.question.outputs)}?"
    if tried.purpose is Purpose.WIRING:
        return f"How is {output} wired into the whole network so far?"
    return f"How many parents does {output} have{', and with which weights' * cast.weighted}?"


def _reply(tried: CandidatesTried, index: int, cast: Cast) -> str:
    candidates, answer = tried.question.candidates, tried.answer
    subject = f"Candidate {index + 1:,} of {len(candidates):,}"
    if tried.purpose is Purpose.WEIGHTS and isinstance(candidates, Wirings):
        subject += f", {_parents(candidates.drawn_from(FRESH, index), cast)}"
    if index + 1 < tried.queries:
        return f"{subject}: NO."
    if not answer.accepted:
        return f"{subject}: NO, like all the others. The nearest is candidate {answer.chosen + 1}."
    if answer.tied:
        return f"{subject}: YES, but candidate {answer.tied[0] + 1} ties with it."
    return f"{subject}: YES{', though the draws leave doubt' * answer.short}."


def _split(event: BlockSplit, output: str, cast: Cast) -> str:
    letter, size, feeding = cast.letter(event.block), len(event.block), len(event.weights)
    if not feeding:
        return f"No input of block {letter} feeds {output}, so {letter} stays whole."
    weights = cast.with_weights(event.weights)
    if not splits(event.block, event.weights):
        return f"All of block {letter} feeds {output}{weights}, so {letter} stays whole."
    # The part with the block's last input keeps the letter.
    parts = groupby(zip_longest(event.block, event.weights), key=lambda edge: edge[1])
    *new, _ = (cast.letter(tuple(i for i, _ in part)) for _, part in parts)
    s = "s" * (feeding == 1)
    fate = f"and become{s}" if feeding < size else "which parts off"
    return (
        f"Block {letter} splits: {feeding} of its {size} inputs feed{s} {output}{weights}, "
        f"{fate} block{'s' * (len(new) > 1)} {' and '.join(new)}."
    )


def _added(event: OutputAdded, output: str, cast: Cast) -> str:
    n_parents, n_fresh = len(event.structure.parents[-1]), len(event.fresh)
    if not n_parents:
        wiring = f"{output} has no parent."
    elif not n_fresh:
        wiring = f"Known inputs account for every parent of {output}, so none is added."
    else:
        weights = cast.with_weights(event.fresh)
        wiring = (
            f"{output} has {counted(n_parents, 'parent')} and known inputs account for "
            f"{n_parents - n_fresh or 'none'}, "
            f"so it gets {counted(n_fresh, 'fresh input')}{weights}."
        )
    return wiring + " Other wirings tie with this one." * bool(event.tied)


def _afterthought(moment: Moment, output: str, cast: Cast) -> str:
    event = moment.event
    if isinstance(event, Rewired):
        return (
            f"Looking back with every output in place, other parents for {output} "
            f"raise the log-likelihood by {event.gain:.1f}."
        )
    assert isinstance(event, TiesWeighed)
    if len(event.standing) == 1:
        return "The tie is broken: one wiring is left."
    return (
        f"{len(event.standing)} wirings give the same draws on the outputs so far. "
        "The learner keeps them all, and lets later outputs decide."
    )


def _parents(weights: Sequence[float], cast: Cast) -> str:
    if not weights:
        return "no parent"
    return counted(len(weights), "parent") + cast.with_weights(weights)
