"""A two-layer network as a picture: round inputs on top, square outputs below."""

import base64
import io
import textwrap
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from PIL import Image

from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import brief, counted
from noisyor_core.model.sampling import Bits
from noisyor_core.model.structure import Structure
from noisyor_core.views.layout import clear_spots
from noisyor_core.views.palette import block_mark, block_numbers
from noisyor_core.views.view import View, Viewer

Labels = list[list[str]]

NODE_ROOM, LINE_HEIGHT = 28, 16

_LINE_LETTERS = 12
_LETTER_WIDTH, _LEAST_SLOT = 8, 46
_MOST_LABELLED_EDGES = 24
_MATRIX_PIXELS = 400

_VIEWER = Viewer("diagram", "figures/diagram.js", "figures/diagram_view.js", "figures/diagram.css")


def diagram_view(network: Network, height: int = 220, **options: Any) -> View:
    """A still picture of any network, about `height` pixels high. The options are `diagram`'s."""
    return drawing_view(diagram(network, **options), height)


def drawing_view(drawing: dict[str, Any], height: int) -> View:
    """The same for a `diagram` that has been given marks of its own."""
    data = {"diagram": drawing, "height": height}
    return View(_VIEWER, data, drawing["summary"])


def is_drawable(network: Network) -> bool:
    return network.n_inputs + network.n_outputs <= MAX_DRAWN_NODES


def diagram(
    network: Network,
    absent: float = 1.0,
    lit: Collection[int] = (),
    *,
    weights: bool | None = None,
    width: float = 420,
    gap: int = 110,
    numbers: bool = True,
) -> dict[str, Any]:
    """What `drawNetwork` in figures/diagram.js draws, in the network's own order.

    `lit` outputs are marked. `weights` says whether edges are labelled; by default they are if
    they differ and are few. `width` is the least width, and `gap` lies between the layers.
    `numbers` adds unequal biases and leaks to the names.
    """
    is_edge = network.eta != absent
    nodes = f"{counted(network.n_inputs, 'input')}, {counted(network.n_outputs, 'output')}"
    summary = f"{nodes} and {counted(int(is_edge.sum()), 'edge')}"
    if not is_drawable(network):
        caption = f"{summary}: one row an input, one column an output, a dot for an edge."
        return {"matrix": bitmap(_shrunk(is_edge)), "summary": caption}
    structure = Structure.of(network.eta, absent)
    above, below = labels(network, numbers)
    width = max(width, room(above), room(below))
    top = depth(above)
    inputs = layer(network.inputs, above, width, top)
    outputs = layer(network.outputs, below, width, top + gap)
    marks = [block_mark(b) | {"letter": ""} for b in block_numbers(structure)]
    edges = [(i, j, weight) for i, own in enumerate(structure.children) for j, weight in own]
    spots = clear_spots([(inputs[i]["x"], outputs[j]["x"]) for i, j, _ in edges])
    if weights is None:
        weights = len(set(network.eta[is_edge])) > 1 and is_edge.sum() <= _MOST_LABELLED_EDGES
    return {
        "summary": f"A network of {summary}",
        "width": width,
        "height": top + gap + depth(below),
        "inputs": [node | mark for node, mark in zip(inputs, marks, strict=True)],
        "outputs": [node | {"lit": j in lit} for j, node in enumerate(outputs)],
        "edges": [edge(*each) | {"along": at} for each, at in zip(edges, spots, strict=True)],
        "labelled": bool(weights),
    }


def labels(network: Network, numbers: bool = True) -> tuple[Labels, Labels]:
    """The lines beside each input and each output: its name, and its number where those differ."""

    def of(names: Sequence[str], chances: Floats, word: str) -> Labels:
        is_shown = numbers and len(set(chances)) > 1
        pairs = zip(names, chances, strict=True)
        return [name_lines(name) + [f"{word} {brief(own)}"] * is_shown for name, own in pairs]

    return of(network.inputs, network.biases, "p ="), of(network.outputs, network.leaks, "leak")


def edge(i: int, j: int, eta: float) -> dict[str, Any]:
    return {"from": i, "to": j} | stroke(eta)


def stroke(eta: float) -> dict[str, Any]:
    return {"eta": eta, "weight": brief(eta), "thickness": thickness(eta)}


def thickness(weight: float) -> float:
    """An edge that seldom fails is drawn thick."""
    return round(3.6 - 2.6 * weight, 2)


def name_lines(name: str) -> list[str]:
    return textwrap.wrap(name, _LINE_LETTERS)


def bitmap(bits: Bits) -> str:
    """A PNG as a data URL, one pixel a cell: opaque where true, for use as a CSS mask."""
    file = io.BytesIO()
    Image.fromarray(bits).save(file, "PNG", transparency=0)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _shrunk(bits: Bits) -> Bits:
    """Merge cells so that no edge vanishes when the picture is scaled down."""
    if not bits.size:
        return np.zeros((1, 1), dtype=bool)
    for axis, size in enumerate(bits.shape):
        bits = np.logical_or.reduceat(bits, np.arange(0, size, cells_a_dot(size)), axis=axis)
    return bits


def cells_a_dot(size: int) -> int:
    """How many of this many rows or columns a matrix picture merges into one."""
    return -(-size // _MATRIX_PIXELS)


def room(lines: Labels, slot: int = _LEAST_SLOT, letter: float = _LETTER_WIDTH) -> float:
    """The width that a layer needs, with at least `slot` for each node."""
    longest = max((len(line) for own in lines for line in own), default=0)
    return len(lines) * max(slot, (longest + 1) * letter)


def depth(lines: Labels) -> int:
    """The height that a layer's nodes and names need, from the middle of the nodes."""
    return NODE_ROOM + LINE_HEIGHT * max(map(len, lines), default=1)


def layer(names: Sequence[str], lines: Labels, width: float, y: float) -> list[dict[str, Any]]:
    """The nodes, evenly spaced."""
    return [
        {"name": name, "lines": lines[n], "x": round((n + 0.5) * width / len(names), 1), "y": y}
        for n, name in enumerate(names)
    ]
