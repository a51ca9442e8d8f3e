"""What stands in place of the candidates at steps that have none: the opening, ties, the end."""

from collections.abc import Mapping, Sequence
from typing import Any

from noisyor_core.certify.summary import explain_doubt
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import basic_blocks
from noisyor_core.paper.events import CandidatesTried, Doubt, Rewired, Screened, TiesWeighed
from noisyor_core.paper.oracles import ThresholdOracle, on_draws
from noisyor_core.views.diagram import diagram, is_drawable
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.palette import block_mark

Note = dict[str, Any]

_MOST_LISTED = 4
_MOST_RENAMED = 40

_MOST_DRAWN_OUTPUTS = 10


def opening(run: Run, cast: Cast) -> tuple[str, Note]:
    """The first step's sentence and note."""
    likelihood = on_draws(run.result.oracle)
    source = "an oracle's answers" if likelihood is None else counted(likelihood.tally.rows, "draw")
    if likelihood is None:
        oracle = "The exact oracle sees the target, so it is never wrong."
    elif isinstance(run.result.oracle, ThresholdOracle):
        oracle = "The threshold oracle, the paper's, says YES if the draws agree to within α/2."
    else:
        oracle = "The likelihood oracle says YES to the candidate that best explains the draws."
    note: Note = {
        "title": "What the learner has",
        "lines": [
            _line(f"It is told {run.result.assumptions}, but not how many inputs there are."),
            _line("Fan-in is an output's number of parents; η is the chance that an edge fails."),
            _line("It asks SEQs (subnetwork equivalence queries): “Are these outputs wired so?”"),
            _line(oracle),
        ],
    }
    if run.first_draws is not None and len(cast.outputs) <= _MOST_DRAWN_OUTPUTS:
        note["draws"] = [
            {"name": name, "on": column.tolist()}
            for name, column in zip(cast.outputs, run.first_draws.T, strict=True)
        ]
    return f"The inputs are hidden. Step forward to rebuild them from {source} alone.", note


def closing(
    run: Run, cast: Cast, first_wrong: int | None, step_of: Mapping[int, int]
) -> tuple[str, Note]:
    """The last step's sentence and note. `step_of` gives an event's step by its id."""
    result = run.result
    found = f"{counted(cast.learned.n_inputs, 'input')} from {counted(result.queries, 'SEQ')}"
    if cast.target is None:
        outcome = f"Done: {found}."
    elif cast.is_exact and result.rival:
        outcome = f"Done: {found}. It is the target, but only by luck: its rival fits as well."
    elif cast.is_exact:
        outcome = f"Done: {found}, exactly the target up to renaming inputs."
    else:
        outcome = f"Done: {found}, but this is not the target: {_differences(cast)}."
    lines = [_line(run.explanation)]
    note: Note = {"title": f"Verdict: {run.verdict}", "verdict": run.verdict, "lines": lines}
    note["firstWrong"] = first_wrong
    if result.rival is not None:
        note["diagrams"] = _diagrams({"Learned": result.network, "Rival": result.rival}, cast)
        note["rival"] = run.target is not None
    else:
        lines += [
            _line(explain_doubt(doubt, cast.outputs), step_of.get(id(doubt)))
            for doubt in sorted(result.doubts, key=_margin)[:_MOST_LISTED]
        ]
        lines += _the_rest(result.doubts, "doubtful decision")
        note["renaming"] = _renaming(cast)
        if run.target and is_drawable(run.target) and not result.doubts:
            target = diagram(run.target, cast.absent, keep_outputs=True, gap=80)
            note["diagrams"] = [{"label": "The target", "diagram": target}]
    lines.append(_line(f"Assumed: {result.assumptions}.") | {"muted": True})
    return outcome, note


def aside(event: object, run: Run, cast: Cast) -> Note | None:
    """The note for a step between the first and the last, if it needs one."""
    match event:
        case Screened():
            return _screening(event, cast)
        case TiesWeighed((first, second, *_)):
            return _pair(
                "No draws could tell these apart", "Wiring 1", first, "Wiring 2", second, cast
            )
        case Rewired(output, before, after):
            title = f"{cast.outputs[output]} is rewired"
            return _pair(title, "Before", before, "After", after, cast)
    return None


def _margin(doubt: Doubt) -> float:
    support = doubt.answer.support if isinstance(doubt, CandidatesTried) else None
    return support.margin if support else 0.0


def _screening(event: Screened, cast: Cast) -> Note:
    output, set_aside = cast.outputs[event.output], event.set_aside
    rule = (
        f"Outputs with a common parent are 0 together more often than chance. A block is set aside "
        f"when it feeds an output that shares no parent with {output}, by a margin of "
        f"{event.needed:.1f} or more in log-likelihood."
    )
    lines = [
        _line(f"{cast.letter(block)} feeds {cast.outputs[witness]}: margin {margin:.1f}.")
        for block, witness, margin in set_aside[:_MOST_LISTED]
    ]
    return {
        "title": "Pair screening",
        "lines": [_line(rule), *lines, *_the_rest(set_aside, "block")],
    }


def _pair(
    title: str, label: str, first: Structure, other_label: str, second: Structure, cast: Cast
) -> Note:
    outputs = cast.outputs[: first.n_outputs]
    networks = {
        label: Network(first.eta(), outputs=outputs),
        other_label: Network(second.eta(), outputs=outputs),
    }
    return {"title": title, "lines": [], "diagrams": _diagrams(networks, cast)}


def _diagrams(networks: Mapping[str, Network], cast: Cast) -> list[dict[str, Any]]:
    """Drawn in grey and without inputs' names, as their blocks are not those of the run."""
    drawn = []
    for label, network in networks.items():
        if is_drawable(network):
            picture = diagram(network, cast.absent, keep_outputs=True, width=300, gap=70)
            for node in picture["inputs"]:
                node |= block_mark(None) | {"lines": []}
            drawn.append({"label": label, "diagram": picture})
    return drawn


def _renaming(cast: Cast) -> list[dict[str, str]]:
    return [
        block_mark(cast.number(block)) | {"names": ", ".join(names)}
        for block in basic_blocks(cast.learned)[:_MOST_RENAMED]
        if (names := [cast.target_names[i] for i in block if i in cast.target_names])
    ]


def _differences(cast: Cast) -> str:
    ours = {(i, j): w for j, edges in enumerate(cast.learned.parents) for i, w in edges}
    wrong = sum(cast.target_edges.get(edge) != weight for edge, weight in ours.items())
    missing = len(cast.target_edges.keys() - ours.keys())
    counts = {"wrong edge": wrong, "missing edge": missing}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _the_rest(listed: Sequence[object], noun: str) -> list[dict[str, Any]]:
    rest = len(listed) - _MOST_LISTED
    return [_line(f"… and {counted(rest, f'more {noun}')}.")] if rest > 0 else []


def _line(text: str, step: int | None = None) -> dict[str, Any]:
    return {"text": text, "step": step}
