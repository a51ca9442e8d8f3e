"""A round of SEQs for the player: each candidate as a small drawing, with its evidence."""

from collections.abc import Sequence
from typing import Any

from noisyor_core.certify.runs import Result
from noisyor_core.model.structure import Row
from noisyor_core.paper.blocks import basic_blocks
from noisyor_core.paper.candidates import FRESH, Subnetwork, Wirings
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.views.diagram import thickness
from noisyor_core.views.learn.cast import Cast, left_to_right
from noisyor_core.views.learn.evidence import Evidence
from noisyor_core.views.learn.steps import Moment
from noisyor_core.views.palette import block_mark

NEIGHBOURS = 12
"""How many candidates are shown before and after those that the steps at hand try."""


def round_view(moment: Moment, tried_here: range, result: Result, cast: Cast) -> dict[str, Any]:
    """The round of this moment, with the candidates in `tried_here` and their neighbours."""
    tried = moment.event
    assert isinstance(tried, CandidatesTried)
    outputs, candidates = tried.question.outputs, tried.question.candidates
    shown = range(len(candidates))[
        max(0, tried_here.start - NEIGHBOURS) : tried_here.stop + NEIGHBOURS
    ]
    evidence = Evidence(tried, shown, result, cast)
    # Outputs stand in the network's order, whatever the order of the block's name.
    places = [sorted(outputs).index(j) for j in outputs]
    if isinstance(candidates, Wirings):
        known = _KnownInputs(moment, candidates, places, cast)
        base, drawings = known.drawing, [known.wired(index) for index in shown]
    else:
        base = {"inputs": [], "edges": []}
        drawings = [_outright(candidates.subnetwork(c), places, cast.absent) for c in shown]
    listed = [
        {"index": index, "answer": _answer(tried, index)} | drawing | evidence.of(index)
        for index, drawing in zip(shown, drawings, strict=True)
    ]
    return {
        "title": cast.set_of(outputs),
        "outputs": [cast.outputs[j] for j in sorted(outputs)],
        "count": len(candidates),
        "chosen": tried.answer.chosen,
        "base": base,
        "candidates": listed,
    } | evidence.shared()


class _KnownInputs:
    """The learned inputs that feed the question's earlier outputs: what all its wirings share."""

    def __init__(self, moment: Moment, wirings: Wirings, places: list[int], cast: Cast) -> None:
        tried = moment.event
        assert isinstance(tried, CandidatesTried)
        rows = moment.structure.rows_on(tried.question.outputs[:-1])
        inputs = [i for i in left_to_right(moment.structure) if i in rows] if rows else []
        # Only the named block is itself here: others may have merged, so they stay grey.
        coloured = [moment.named.block] if moment.named else []
        if tried.purpose is Purpose.WIRING:
            coloured = basic_blocks(moment.structure)
        number = {i: cast.number(block) for block in coloured for i in block}
        self._wirings, self._new_place = wirings, places[-1]
        self._rows = [rows[i] for i in inputs]
        self.drawing = {
            "inputs": [block_mark(number.get(i)) for i in inputs],
            "edges": _edges(self._rows, places, cast.absent),
        }

    def wired(self, index: int) -> dict[str, Any]:
        """The fresh inputs and the new edges that one candidate adds."""
        free: list[Row | None] = [*reversed(self._rows)]
        fresh, edges = 0, []
        for host, weight in self._wirings.edges(index):
            if host == FRESH:
                slot, fresh = len(self._rows) + fresh, fresh + 1
            else:
                from_right = free.index(self._wirings.host_rows[host])
                slot, free[from_right] = len(free) - 1 - from_right, None
            edges.append([slot, self._new_place, thickness(weight)])
        return {"inputs": [None] * fresh, "edges": edges, "weights": self._weights(index)}

    def _weights(self, index: int) -> list[float]:
        return [round(weight, 3) for _, weight in self._wirings.edges(index)]


def _outright(subnetwork: Subnetwork, places: list[int], absent: float) -> dict[str, Any]:
    edges = _edges(subnetwork, places, absent)
    return {"inputs": [block_mark(None)] * len(subnetwork), "edges": edges, "weights": []}


def _edges(rows: Sequence[Row], places: list[int], absent: float) -> list[list[float]]:
    """Each edge as [input's slot, output's place, thickness]."""
    return [
        [slot, places[column], thickness(weight)]
        for slot, row in enumerate(rows)
        for column, weight in enumerate(row)
        if weight != absent
    ]


def _answer(tried: CandidatesTried, index: int) -> str:
    """What the candidate is marked with once its turn has come, or once the round is over."""
    answer = tried.answer
    if index == answer.chosen:
        return "YES" if answer.accepted else "nearest"
    if index in answer.tied:
        return "tie"
    return "NO" if index < tried.queries else "untried"
