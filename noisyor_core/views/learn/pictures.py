"""The network learned so far and its blocks, laid out for the player."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks, short_name
from noisyor_core.paper.events import Finished
from noisyor_core.views.diagram import LINE_HEIGHT, NODE_ROOM, depth, diagram, edge, layer, room
from noisyor_core.views.learn.cast import Cast, left_to_right
from noisyor_core.views.learn.steps import Moment
from noisyor_core.views.palette import block_mark

_WIDTH, _ROOMY_WIDTH = 420, 660
_HEIGHT_TO_WIDTH = 0.5
_LEAST_SLOT, _LETTER_WIDTH = 36, 7.5
_MOST_LABELLED_EDGES = 12


def is_drawn(cast: Cast) -> bool:
    return cast.n_inputs + len(cast.outputs) <= MAX_DRAWN_NODES


def stage(cast: Cast) -> dict[str, Any] | None:
    """Where every node stands for the whole run, and the target in the same places."""
    if not is_drawn(cast):
        return None
    names = [cast.target_names.get(i, "") for i in range(cast.n_inputs)]
    width = max(_WIDTH, *(room(each, _LEAST_SLOT, _LETTER_WIDTH) for each in (cast.outputs, names)))
    is_crowded = width > _ROOMY_WIDTH
    if is_crowded:
        width = max(_WIDTH, _LEAST_SLOT * max(cast.n_inputs, len(cast.outputs)))
    # A crowded picture names only the lit outputs, in letters enlarged to stay legible.
    zoom = width / _WIDTH if is_crowded else 1
    top = NODE_ROOM if is_crowded else depth(names)
    bottom = NODE_ROOM + 3 * LINE_HEIGHT * zoom if is_crowded else depth(cast.outputs)
    height = max(width * _HEIGHT_TO_WIDTH, top + bottom + 80)
    order = [*left_to_right(cast.learned), *range(cast.learned.n_inputs, cast.n_inputs)]
    return {
        "width": width,
        "height": height,
        "zoom": zoom if is_crowded else None,
        "inputs": layer(names, order, width, top),
        "outputs": layer(cast.outputs, list(range(len(cast.outputs))), width, height - bottom),
        "target": [edge(i, j, weight) for (i, j), weight in cast.target_edges.items()],
        "labelled": cast.weighted and _n_edges(cast.learned) <= _MOST_LABELLED_EDGES,
    }


def picture(moment: Moment, cast: Cast) -> dict[str, Any]:
    """The network at one moment. The final one says which edges are not the target's."""
    structure = moment.so_far
    bands = list(_bands(structure, moment.structure.n_outputs, cast))
    if not is_drawn(cast):
        eta = np.full((cast.n_inputs, len(cast.outputs)), cast.absent)
        eta[: structure.n_inputs, : structure.n_outputs] = structure.eta()
        return {"bands": bands} | diagram(Network(eta), cast.absent)
    marks = {i: block_mark(cast.number(block)) for block in basic_blocks(structure) for i in block}
    is_judged = isinstance(moment.event, Finished) and cast.target is not None
    return {
        "bands": bands,
        "inputs": [marks.get(i) for i in range(structure.n_inputs)],
        "edges": [
            edge(i, j, w) | {"wrong": is_judged and cast.target_edges.get((i, j)) != w}
            for i, edges in enumerate(structure.children)
            for j, w in edges
        ],
    }


def _bands(structure: Structure, settled: int, cast: Cast) -> Iterator[dict[str, Any]]:
    """Each block that there has been, with the outputs from its forming to its splitting."""
    order = left_to_right(structure)
    row = {i: place for place, i in enumerate(order)}
    as_it_stood = cache(structure.first_outputs)
    by_first_edge = defaultdict(list)
    for i in order:
        by_first_edge[structure.children[i][0]].append(i)
    waiting = [(tuple(sorted(inputs)), j) for (j, _), inputs in by_first_edge.items()]
    while waiting:
        block, start = waiting.pop()
        end, parts = _next_split(structure, block)
        waiting += [(part, end) for part in parts]
        band = {"from": start, "to": end, "row": min(row[i] for i in block), "inputs": block}
        if is_drawn(cast):
            band["name"] = cast.formula(_name(block, structure, as_it_stood(min(end, settled))))
        yield band | block_mark(cast.number(block)) | {"live": not parts}


def _name(block: Block, structure: Structure, earlier: Structure) -> Name:
    """A block's name in `earlier`, with the output in hand only if that has just split it.

    That output's other parents are not known yet, so it can start no name.
    """
    whole = tuple(i for i, e in enumerate(earlier.children) if e == earlier.children[block[0]])
    name, newest = short_name(earlier, whole), earlier.n_outputs
    if whole == block:
        return name
    return (*name, (newest, dict(structure.parents[newest]).get(block[0], structure.absent)))


def _next_split(structure: Structure, block: Block) -> tuple[int, list[Block]]:
    """The first output that treats the block's inputs differently, and the parts that it makes."""
    edges = [set(structure.children[i]) for i in block]
    differing = set.union(*edges) - set.intersection(*edges)
    if not differing:
        return structure.n_outputs, []
    output, _ = min(differing)
    weights, parts = dict(structure.parents[output]), defaultdict(list)
    for i in block:
        parts[weights.get(i)].append(i)
    return output, [tuple(part) for part in parts.values()]


def _n_edges(structure: Structure) -> int:
    return sum(map(len, structure.parents))
