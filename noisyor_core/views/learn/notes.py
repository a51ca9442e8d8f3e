"""What stands beside the network at the opening, at the end, and at our additions to the paper."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from noisyor_core.analysis.identity import telling_subset
from noisyor_core.analysis.wording import TWINS
from noisyor_core.certify.summary import explain_doubt
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, written
from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import CandidatesTried, Doubt, Rewired, Screened, TiesWeighed
from noisyor_core.views.diagram import bitmap, diagram, is_drawable
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.learn.steps import Steps
from noisyor_core.views.palette import block_mark

Note = dict[str, Any]

_MOST_LISTED = 4
_MOST_DRAWN_OUTPUTS = 10
_CELL = np.pad(np.ones((4, 8), dtype=bool), ((0, 1), (8, 8)))  # a mark, with room around it


def opening(run: Run, cast: Cast) -> dict[str, Any]:
    """The first step's sentence and note."""
    network_class, p_off, _ = run.result.assumptions
    oracle = "Here the exact oracle answers. It sees the hidden network, so it is never wrong."
    if run.result.method.alpha is not None:
        oracle = "The paper's oracle answers: YES if the draws agree with it to within α/2."
    elif run.tally:
        oracle = "An oracle answers: YES to the candidate that best explains the draws."
    lines = [
        "It takes the outputs (effects) one at a time, and finds the inputs (hidden causes) that "
        "feed each: its parents.",
        "To do so it proposes candidates for a few outputs, and asks of each: “Are they wired "
        "like this?” That is one SEQ, a subnetwork equivalence query.",
        oracle,
        f"It is told that an output has at most {counted(network_class.fan_in, 'parent')}, that "
        f"an edge fails with chance η = {' or '.join(map(written, network_class.weights))}, and "
        f"that an input is off with chance p = {written(p_off)}.",
    ]
    note: Note = {"title": "How the learner works", "lines": [*map(_line, lines)]}
    if (
        run.first_draws is not None
        and run.first_draws.size
        and len(cast.outputs) <= _MOST_DRAWN_OUTPUTS
    ):
        cells = bitmap(np.kron(run.first_draws, _CELL))
        summary = "All that it sees: the first draws, one a row. Filled means on."
        note["draws"] = {
            "matrix": cells,
            "columns": cast.outputs,
            "summary": summary,
        }
    source = counted(run.tally.rows, "draw") if run.tally else "an oracle's answers"
    sentence = f"The inputs are hidden. Step forward to rebuild them from {source} alone."
    return {"sentence": sentence, "note": note}


def closing(run: Run, cast: Cast, steps: Steps, first_wrong: int | None) -> dict[str, Any]:
    """The last step's sentence and note."""
    result = run.result
    found = f"Done: {counted(cast.learned.n_inputs, 'input')} from {counted(result.queries, 'SEQ')}"
    if not cast.is_exact:
        found += f", but this is not the target: {_differences(cast)}"
    elif cast.target and result.rival:
        found += ". It is the target, but only by luck: its rival fits as well"
    elif cast.target:
        found += ", exactly the target up to renaming inputs"
    lines = [_line(run.explanation)]
    if run.fault:
        lines.append(_line(f"The verdict rests on what the learner was told. {run.fault}"))
    note: Note = {"title": f"Verdict: {result.verdict}", "verdict": result.verdict}
    if result.rival is not None:
        note["diagrams"] = _diagrams({"Learned": result.network, "Rival": result.rival}, cast)
        note["rival"] = run.target is not None
        if not telling_subset(*(Structure.of(each.eta) for each in (result.network, result.rival))):
            lines.append(_line(f"The two are twins. {TWINS}"))
    else:
        step_of = {id(moment.event): end for moment, end in steps.ends()}
        lines += [
            _line(explain_doubt(doubt, cast.outputs), step_of.get(id(doubt)))
            for doubt in sorted(result.doubts, key=_margin)[:_MOST_LISTED]
        ]
        lines += _the_rest(result.doubts, "doubtful decision")
        if run.target and max(run.target.eta.shape) <= _MOST_DRAWN_OUTPUTS and not result.doubts:
            target = diagram(run.target, cast.absent, width=460, gap=150)
            note["diagrams"] = [target | {"title": "The target"}]
    note |= {
        "lines": lines,
        "firstWrong": first_wrong,
        "assumed": f"Assumed: {result.assumptions}.",
    }
    return {"sentence": f"{found}.", "note": note, "isLast": True}


def aside(event: object, cast: Cast) -> Note | None:
    """The note for a step between the first and the last, if it needs one."""
    match event:
        case Screened():
            return _screening(event, cast)
        case TiesWeighed((first, second, *_)):
            title, pair = "No draws could tell these apart", {"Wiring 1": first, "Wiring 2": second}
        case Rewired(output, before, after):
            title, pair = f"{cast.outputs[output]} is rewired", {"Before": before, "After": after}
        case _:
            return None
    networks = {
        label: Network(each.eta(), outputs=cast.outputs[: each.n_outputs])
        for label, each in pair.items()
    }
    return {"title": title, "lines": [], "diagrams": _diagrams(networks, cast)}


def _margin(doubt: Doubt) -> float:
    support = doubt.answer.support if isinstance(doubt, CandidatesTried) else None
    return support.margin if support else 0.0


def _screening(event: Screened, cast: Cast) -> Note:
    output, set_aside = cast.outputs[event.output], event.set_aside
    rule = (
        "Outputs with a shared parent are off together more often than chance. So a block cannot "
        f"feed {output} if it feeds an output that plainly shares no parent with {output}."
    )
    lines = [
        _line(f"Block {cast.letter(block)} feeds {cast.outputs[witness]}, so it is ruled out.")
        for block, witness, _ in set_aside[:_MOST_LISTED]
    ]
    lines = [_line(rule), *lines, *_the_rest(set_aside, "block")]
    return {"title": "A short cut that the paper does not take", "lines": lines}


def _diagrams(networks: Mapping[str, Network], cast: Cast) -> list[dict[str, Any]]:
    """Drawn in grey and without inputs' names, as their blocks are not those of the run."""
    drawn = []
    for label, network in networks.items():
        if is_drawable(network):
            picture = diagram(network, cast.absent, width=260)
            for node in picture["inputs"]:
                node |= block_mark(None) | {"lines": []}
            drawn.append(picture | {"title": label})
    return drawn


def _differences(cast: Cast) -> str:
    pairs = cast.counterparts(cast.learned, len(cast.outputs))
    learned, goal = enumerate(cast.learned.children), enumerate(cast.goal.children)
    ours = {(pairs.get(i, -1 - i), j): w for i, edges in learned for j, w in edges}
    theirs = {(k, j): w for k, edges in goal for j, w in edges}
    counts = {
        "wrong edge": len(ours.items() - theirs.items()),
        "missing edge": len(theirs.keys() - ours.keys()),
    }
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _the_rest(listed: Sequence[object], noun: str) -> list[dict[str, Any]]:
    rest = len(listed) - _MOST_LISTED
    return [_line(f"… and {counted(rest, f'more {noun}')}.")] if rest > 0 else []


def _line(text: str, step: int | None = None) -> dict[str, Any]:
    return {"text": text, "step": step}
