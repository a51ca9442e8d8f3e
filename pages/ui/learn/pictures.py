"""The network learned so far and its blocks, laid out for the player."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from noisyor_core.learning.events import Finished
from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.blocks import Block, Name, basic_blocks, short_name
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import written
from noisyor_core.model.structure import Structure
from pages.ui.diagram import diagram, name_lines, thickness
from pages.ui.learn.cast import Cast, left_to_right
from pages.ui.learn.steps import Moment
from pages.ui.palette import block_mark

_WIDTH, _ROOMY_WIDTH = 420, 660
_HEIGHT_TO_WIDTH = 0.5
_LEAST_SLOT, _LETTER_WIDTH, _LINE_HEIGHT, _NODE_ROOM = 36, 7.5, 16, 26
_MOST_LABELLED_EDGES = 12


def is_drawn(cast: Cast) -> bool:
    return cast.n_inputs + len(cast.outputs) <= MAX_DRAWN_NODES


def stage(cast: Cast) -> dict[str, Any] | None:
    """Where every node stands for the whole run, and the target in the same places."""
    if not is_drawn(cast):
        return None
    names = [cast.target_names.get(i, "") for i in range(cast.n_inputs)]
    width = max(_WIDTH, _room(cast.outputs), _room(names))
    is_crowded = width > _ROOMY_WIDTH
    if is_crowded:
        width = max(_WIDTH, _LEAST_SLOT * max(cast.n_inputs, len(cast.outputs)))
    # A crowded picture names only the lit outputs, in letters enlarged to stay legible.
    zoom = width / _WIDTH if is_crowded else 1
    top = _NODE_ROOM + _LINE_HEIGHT * (0 if is_crowded else _depth(names))
    bottom = _NODE_ROOM + _LINE_HEIGHT * zoom * (3 if is_crowded else _depth(cast.outputs))
    height = max(width * _HEIGHT_TO_WIDTH, top + bottom + 80)
    order = [*left_to_right(cast.learned), *range(cast.learned.n_inputs, cast.n_inputs)]
    return {
        "width": width,
        "height": height,
        "zoom": zoom if is_crowded else None,
        "inputs": _layer(names, order, width, top),
        "outputs": _layer(cast.outputs, list(range(len(cast.outputs))), width, height - bottom),
        "target": [_edge(i, j, weight) for (i, j), weight in cast.target_edges.items()],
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
            _edge(i, j, w) | {"wrong": is_judged and cast.target_edges.get((i, j)) != w}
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


def _edge(i: int, j: int, weight: float) -> dict[str, Any]:
    return {"from": i, "to": j, "weight": written(weight), "thickness": thickness(weight)}


def _n_edges(structure: Structure) -> int:
    return sum(map(len, structure.parents))


def _room(names: Sequence[str]) -> float:
    longest = max((len(line) for name in names for line in name_lines(name)), default=0)
    return len(names) * max(_LEAST_SLOT, (longest + 1) * _LETTER_WIDTH)


def _depth(names: Sequence[str]) -> int:
    return max((len(name_lines(name)) for name in names), default=0)


def _layer(names: Sequence[str], order: list[int], width: float, y: float) -> list[dict[str, Any]]:
    x = {node: round((place + 0.5) * width / len(order), 1) for place, node in enumerate(order)}
    return [
        {"name": name, "lines": name_lines(name), "x": x[node], "y": y}
        for node, name in enumerate(names)
    ]
