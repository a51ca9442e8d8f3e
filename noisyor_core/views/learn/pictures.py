"""The network learned so far and its blocks, laid out for the player."""

from typing import Any

import numpy as np

from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks, short_name
from noisyor_core.views.diagram import (
    NODE_ROOM,
    cells_a_dot,
    depth,
    diagram,
    edge,
    layer,
    name_lines,
    room,
)
from noisyor_core.views.layout import clear_spots
from noisyor_core.views.learn.cast import Cast, left_to_right
from noisyor_core.views.learn.steps import Moment

_WIDTH, _ROOMY_WIDTH = 460, 760
_LEAST_SLOT, _LETTER_WIDTH = 36, 7.5
_MOST_LABELLED_EDGES, _MOST_LISTED_BLOCKS = 12, 40
_MOST_TYPE_SCALE, _UPRIGHT_LETTERS = 2.3, 14


class Stage:
    """Each input stands where its counterpart does in any drawing of the target."""

    def __init__(self, cast: Cast, target: Network | None) -> None:
        self._cast, goal = cast, cast.goal
        self.is_drawn = cast.n_inputs + len(cast.outputs) <= MAX_DRAWN_NODES
        self._names = list(target.inputs) if target else [""] * goal.n_inputs
        # With no target to match, inputs stand as they are found.
        self._order = list(range(goal.n_inputs)) if target else left_to_right(goal)
        self._above, self._below = (
            [*map(name_lines, each)] for each in (self._names, cast.outputs)
        )
        crowded = self._above + [[]] * (cast.n_inputs - goal.n_inputs)
        rooms = (room(each, _LEAST_SLOT, _LETTER_WIDTH) for each in (crowded, self._below))
        self._width, self._type_scale = max(_WIDTH, *rooms), 0.0
        if self._width > _ROOMY_WIDTH:  # names then stand upright, in type that stays legible
            self._width = max(_WIDTH, _LEAST_SLOT * max(cast.n_inputs, len(cast.outputs)))
            self._type_scale = min(_MOST_TYPE_SCALE, self._width / _WIDTH)
        self._top = NODE_ROOM if self._type_scale else depth(self._above)

    def outline(self) -> dict[str, Any] | None:
        """What stays for the whole run: the outputs, and the target's edges."""
        if not self.is_drawn:
            return None
        cast, outputs, scale = self._cast, self._cast.outputs, self._type_scale
        upright = min(_UPRIGHT_LETTERS, max(map(len, outputs))) * _LETTER_WIDTH * scale
        y = self._top + max(170, min(self._width, 2200) * 0.37)
        nodes = layer(outputs, self._below, self._width, y)
        for node in nodes if scale else ():
            name, half = node["name"], _UPRIGHT_LETTERS // 2
            node["lines"] = [f"{name[:half]}…{name[1 - half :]}" if name[2 * half :] else name]
        return {
            "width": self._width,
            "height": y + (NODE_ROOM + upright if scale else depth(self._below)),
            "typeScale": scale,
            "outputs": nodes,
            "target": _edges(cast.target) if cast.target else [],
            "labelled": cast.weighted and len(_edges(cast.learned)) <= _MOST_LABELLED_EDGES,
        }

    def picture(self, moment: Moment) -> dict[str, Any]:
        """The network at one moment. Its inputs are the goal's, then any that the goal lacks."""
        cast, structure = self._cast, moment.so_far
        blocks = self._blocks(moment)
        if not self.is_drawn:
            eta = np.full((cast.n_inputs, len(cast.outputs)), cast.absent)
            eta[: structure.n_inputs, : structure.n_outputs] = structure.eta()
            columns = cast.outputs[:: cells_a_dot(len(cast.outputs))]
            return blocks | diagram(Network(eta), cast.absent) | {"columns": columns}
        slot = cast.counterparts(structure, moment.structure.n_outputs)
        strays = [i for i in left_to_right(structure) if i not in slot]
        spare = range(len(self._names), len(self._names) + len(strays))
        slot |= dict(zip(strays, spare, strict=True))
        names = self._names + [""] * len(strays)
        spaced = layer(names, self._above + [[]] * len(strays), self._width, self._top)
        order = [*self._order, *spare]
        inputs = [node | {"x": spaced[order.index(n)]["x"]} for n, node in enumerate(spaced)]
        for block in basic_blocks(structure):
            for i in block:
                inputs[slot[i]] |= cast.mark(block) | {"input": i}
        true = {(k, *each) for k, edges in enumerate(cast.goal.children) for each in edges}
        edges = [
            edge(slot[i], j, weight) | {"wrong": (slot[i], j, weight) not in true}
            for i, own in enumerate(structure.children)
            for j, weight in own
        ]
        across = self._width / len(cast.outputs)
        ends = [(inputs[each["from"]]["x"], (each["to"] + 0.5) * across) for each in edges]
        for each, along in zip(edges, clear_spots(ends) if cast.weighted else (), strict=False):
            each["along"] = along
        return blocks | {"inputs": inputs, "edges": edges}

    def _blocks(self, moment: Moment) -> dict[str, Any]:
        """The newest blocks, with the parts of a split next to each other."""
        cast, structure = self._cast, moment.so_far
        block_of = {i: block for block in basic_blocks(structure) for i in block}
        blocks = list(dict.fromkeys(block_of[i] for i in left_to_right(structure)))
        listed = [
            cast.mark(block)
            | {"inputs": block, "words": cast.in_words(name), "formula": cast.formula(name)}
            for block in blocks[-_MOST_LISTED_BLOCKS:]
            for name in [_name(block, structure, moment.structure)]
        ]
        return {"blocks": listed, "unlisted": len(blocks) - len(listed)}


def _name(block: Block, structure: Structure, settled: Structure) -> Name:
    """A block's name in `settled`, with the output in hand only if that has just split it.

    That output's other parents are not known yet, so it can start no name.
    """
    whole = tuple(i for i, e in enumerate(settled.children) if e == settled.children[block[0]])
    name, newest = short_name(settled, whole), settled.n_outputs
    if whole == block:
        return name
    return (*name, (newest, dict(structure.parents[newest]).get(block[0], structure.absent)))


def _edges(structure: Structure) -> list[dict[str, Any]]:
    return [edge(i, j, w) for i, own in enumerate(structure.children) for j, w in own]
