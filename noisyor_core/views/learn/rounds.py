"""A round of SEQs for the player: each candidate as a small drawing, with its evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from noisyor_core.analysis.missteps import is_wrong, right_candidate
from noisyor_core.model.numbers import brief
from noisyor_core.model.structure import Row
from noisyor_core.paper.blocks import Block
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.diagram import thickness
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.evidence import Evidence
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.learn.steps import Moment
from noisyor_core.views.palette import block_mark

NEIGHBOURS = 12
"""How many candidates are shown before and after those that the steps at hand try."""


def round_view(moment: Moment, tried_here: range, run: Run, cast: Cast) -> dict[str, Any]:
    """The round of this moment, with the candidates in `tried_here` and their neighbours."""
    tried = moment.event
    assert isinstance(tried, CandidatesTried)
    outputs, candidates = tried.question.outputs, tried.question.candidates
    near = slice(max(0, tried_here.start - NEIGHBOURS), tried_here.stop + NEIGHBOURS)
    has_erred = bool(run.tally and cast.target and is_wrong(tried, cast.target))
    right = right_candidate(tried, cast.goal) if has_erred else None
    shown = sorted({*range(len(candidates))[near], *([] if right is None else [right])})
    evidence, marks = Evidence(tried, shown, run, cast), _marks(moment, outputs[:-1], cast)
    listed = [
        {"index": index, "answer": _answer(tried, index)}
        | sketch(candidates.subnetwork(index), outputs, cast.absent, marks)
        | evidence.of(index)
        for index in shown
    ]
    return {
        "title": cast.set_of(outputs),
        "outputs": [cast.outputs[j] for j in sorted(outputs)],
        "chosen": tried.answer.chosen,
        "erred": has_erred,
        "right": right,
        "candidates": listed,
    } | evidence.shared(with_truth=has_erred)


def sketch(
    rows: Subnetwork, outputs: Sequence[int], absent: float, marks: Mapping[Row, Any]
) -> dict[str, Any]:
    """A subnetwork whose last output is the new one, as `sketch` in player/round.js takes it.

    An input takes the mark of its row towards the earlier outputs; one with none is fresh.
    Outputs stand in the network's order, whatever the order of a block's name.
    """
    places = [sorted(outputs).index(j) for j in outputs]

    def leftness(row: Row) -> tuple[float, Row, float]:
        fed = [place for place, weight in zip(places, row[:-1], strict=False) if weight != absent]
        return sum(fed) / len(fed) if fed else len(places), row[:-1], -row[-1]

    ordered = sorted(rows, key=leftness)
    return {
        "inputs": [marks.get(row[:-1]) for row in ordered],
        "edges": [
            [slot, places[column], thickness(weight), brief(weight), column == len(row) - 1]
            for slot, row in enumerate(ordered)
            for column, weight in enumerate(row)
            if weight != absent
        ],
    }


def _marks(moment: Moment, earlier: Sequence[int], cast: Cast) -> dict[Row, dict[str, str]]:
    """A block keeps its colour, unless these outputs cannot tell it from another."""
    alike: defaultdict[Row, Block] = defaultdict(tuple)
    structure = moment.structure
    known = all(j < structure.n_outputs for j in earlier)
    for i, row in sorted(structure.rows_on(earlier).items()) if known else ():
        alike[row] += (i,)
    return {
        row: cast.mark(inputs)
        if len({structure.children[i] for i in inputs}) == 1
        else block_mark(None)
        for row, inputs in alike.items()
    }


def _answer(tried: CandidatesTried, index: int) -> str:
    """What the candidate is marked with once the round is over."""
    answer = tried.answer
    if index == answer.chosen:
        return "YES" if answer.accepted else "nearest"
    if index in answer.tied:
        return "tie"
    return "NO" if index < tried.queries else "untried"
