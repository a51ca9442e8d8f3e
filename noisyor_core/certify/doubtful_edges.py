"""From doubtful decisions to the edges of the learned network that they leave in doubt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import CandidatesTried, Doubt, Screened, outputs_in


class DoubtfulEdge(NamedTuple):
    """An edge of the network that may be wrong, or one that it may lack."""

    input: int | None
    """None for a cause that the network does not have."""
    output: int
    present: bool
    rows_needed: int | None
    """About how many rows would settle it."""


def doubtful_edges(structure: Structure, doubts: Iterable[Doubt]) -> tuple[DoubtfulEdge, ...]:
    """Each edge on which a doubtful decision and its nearest rival disagree, by output."""
    rows_needed: dict[tuple[int, int | None], int] = {}
    for doubt in doubts:
        output = outputs_in(doubt)[-1]
        for i in _inputs_at_stake(structure, doubt):
            rows_needed[output, i] = max(
                rows_needed.get((output, i), 0), rows_to_settle(doubt) or 0
            )
    edges = (
        DoubtfulEdge(i, j, i in dict(structure.parents[j]), rows or None)
        for (j, i), rows in rows_needed.items()
    )
    return tuple(sorted(edges, key=lambda edge: edge.output))


def rows_to_settle(doubt: Doubt) -> int | None:
    """About how many rows would settle this doubt, if rows are what it lacks."""
    if isinstance(doubt, CandidatesTried) and doubt.answer.support:
        return doubt.answer.support.rows_needed
    return doubt.rows_needed if isinstance(doubt, Screened) else None


def _inputs_at_stake(structure: Structure, doubt: Doubt) -> Iterator[int | None]:
    *earlier, output = outputs_in(doubt)
    parents = [i for i, _ in structure.parents[output]]
    fresh = [i for i in parents if structure.children[i][0][0] == output]
    support = doubt.answer.support if isinstance(doubt, CandidatesTried) else None
    if not isinstance(doubt, CandidatesTried) or support is None or support.rival is None:
        yield from fresh if isinstance(doubt, Screened) else parents
        return
    rows = structure.rows_on((*earlier, output))
    ours, theirs = (
        Counter(rows.values()),
        Counter(doubt.question.candidates.subnetwork(support.rival)),
    )
    unnamed = (structure.absent,) * len(earlier)
    # The parents that this SEQ could not see look alike to it. The first in doubt are those that
    # no earlier output vouches for.
    lost = [i for i in parents if rows[i] in ours - theirs]
    yield from [i for i in lost if i in fresh or rows[i][:-1] != unnamed] or lost
    gained = {row[:-1] for row in theirs - ours if row[-1] != structure.absent}
    yield from (i for i in rows if i not in parents and rows[i][:-1] in gained)
    if unnamed in gained:
        yield None
