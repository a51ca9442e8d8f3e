"""A two-layer network as a picture: round inputs on top, square outputs below."""

import base64
import io
import textwrap
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from PIL import Image

from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, written
from noisyor_core.model.sampling import Bits
from noisyor_core.model.structure import Structure
from noisyor_core.views.layout import clear_spots, node_order
from noisyor_core.views.palette import block_mark, block_numbers
from noisyor_core.views.view import View, Viewer

NODE_ROOM, LINE_HEIGHT = 28, 16

_LINE_LETTERS = 12
_LETTER_WIDTH, _LEAST_SLOT = 8, 46
_MOST_LABELLED_EDGES = 24
_MATRIX_PIXELS = 400

_VIEWER = Viewer("diagram", "figures/diagram.js", "figures/diagram_view.js", "figures/diagram.css")


def diagram_view(network: Network, height: int = 220, **options: Any) -> View:
    """A still picture, at most `height` pixels high. The options are those of `diagram`."""
    drawing = diagram(network, **options)
    return View(_VIEWER, {"diagram": drawing, "height": height}, drawing["summary"])


def is_drawable(network: Network) -> bool:
    return network.n_inputs + network.n_outputs <= MAX_DRAWN_NODES


def diagram(
    network: Network,
    absent: float = 1.0,
    lit: Collection[int] = (),
    keep_outputs: bool = False,
    weights: bool | None = None,
    width: float = 420,
    gap: int = 110,
) -> dict[str, Any]:
    """What `drawNetwork` in figures/diagram.js draws. Nodes keep the network's numbering.

    `lit` outputs are marked. `weights` says whether edges are labelled; by default they are if
    they differ and are few. `width` is the least width, and `gap` lies between the layers.
    """
    is_edge = network.eta != absent
    nodes = f"{counted(network.n_inputs, 'input')}, {counted(network.n_outputs, 'output')}"
    summary = f"{nodes} and {counted(int(is_edge.sum()), 'edge')}"
    if not is_drawable(network):
        caption = f"{summary}: one row an input, one column an output, a dot for an edge."
        return {"matrix": bitmap(_shrunk(is_edge)), "summary": caption}
    structure = Structure.of(network.eta, absent)
    input_order, output_order = node_order(is_edge, keep_outputs)
    width = max(width, room(network.inputs), room(network.outputs))
    top = depth(network.inputs)
    inputs = layer(network.inputs, input_order, width, top)
    outputs = layer(network.outputs, output_order, width, top + gap)
    edges = [(i, j, weight) for i, own in enumerate(structure.children) for j, weight in own]
    spots = clear_spots([(inputs[i]["x"], outputs[j]["x"]) for i, j, _ in edges])
    if weights is None:
        weights = len(set(network.eta[is_edge])) > 1 and is_edge.sum() <= _MOST_LABELLED_EDGES
    return {
        "summary": f"A network of {summary}",
        "width": width,
        "height": top + gap + depth(network.outputs),
        "inputs": [
            x | block_mark(b) for x, b in zip(inputs, block_numbers(structure), strict=True)
        ],
        "outputs": [node | {"lit": j in lit} for j, node in enumerate(outputs)],
        "edges": [edge(*each) | {"along": at} for each, at in zip(edges, spots, strict=True)],
        "labelled": bool(weights),
    }


def edge(i: int, j: int, eta: float) -> dict[str, Any]:
    return {"from": i, "to": j} | stroke(eta)


def stroke(eta: float) -> dict[str, Any]:
    return {"eta": eta, "weight": written(eta), "thickness": thickness(eta)}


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
        starts = np.arange(0, size, -(-size // _MATRIX_PIXELS))
        bits = np.logical_or.reduceat(bits, starts, axis=axis)
    return bits


def room(names: Sequence[str], slot: int = _LEAST_SLOT, letter: float = _LETTER_WIDTH) -> float:
    """The width that a layer needs, with at least `slot` for each node."""
    longest = max((len(line) for name in names for line in name_lines(name)), default=0)
    return len(names) * max(slot, (longest + 1) * letter)


def depth(names: Sequence[str]) -> int:
    """The height that a layer's nodes and names need, from the middle of the nodes."""
    return NODE_ROOM + LINE_HEIGHT * max((len(name_lines(name)) for name in names), default=1)


def layer(names: Sequence[str], order: list[int], width: float, y: float) -> list[dict[str, Any]]:
    """The nodes, evenly spaced in this order."""
    x = {node: round((place + 0.5) * width / len(order), 1) for place, node in enumerate(order)}
    return [
        {"name": name, "lines": name_lines(name), "x": x[node], "y": y}
        for node, name in enumerate(names)
    ]
