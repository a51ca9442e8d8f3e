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
from pages.ui.component import component
from pages.ui.layout import clear_spots, node_order
from pages.ui.palette import block_mark, block_numbers

_LINE_LETTERS = 12
_LETTER_WIDTH, _LINE_HEIGHT = 8, 16
_LEAST_SLOT, _NODE_ROOM = 46, 28
_MOST_LABELLED_EDGES = 24
_MATRIX_PIXELS = 400

_view = component("diagram", "diagram.js", "diagram_view.js", "diagram.css")


def show_diagram(network: Network, key: str, height: int = 220, **options: Any) -> None:
    """A still picture, at most `height` pixels high. The options are those of `diagram`."""
    _view(key=key, data={"diagram": diagram(network, **options), "height": height})


def is_drawable(network: Network) -> bool:
    return network.n_inputs + network.n_outputs <= MAX_DRAWN_NODES


def diagram(
    network: Network,
    absent: float = 1.0,
    lit: Collection[int] = (),
    keep_outputs: bool = False,
    weights: bool | None = None,
    width: int = 420,
    gap: int = 110,
) -> dict[str, Any]:
    """What `drawNetwork` in diagram.js draws. Nodes keep the network's numbering.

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
    width = max(width, _room(network.inputs), _room(network.outputs))
    top = _depth(network.inputs)
    inputs = _layer(network.inputs, input_order, width, top)
    outputs = _layer(network.outputs, output_order, width, top + gap)
    edges = [(i, j, weight) for i, own in enumerate(structure.children) for j, weight in own]
    spots = clear_spots([(inputs[i]["x"], outputs[j]["x"]) for i, j, _ in edges])
    if weights is None:
        weights = len(set(network.eta[is_edge])) > 1 and is_edge.sum() <= _MOST_LABELLED_EDGES
    return {
        "summary": f"A network of {summary}",
        "width": width,
        "height": top + gap + _depth(network.outputs),
        "inputs": [
            x | block_mark(b) for x, b in zip(inputs, block_numbers(structure), strict=True)
        ],
        "outputs": [node | {"lit": j in lit} for j, node in enumerate(outputs)],
        "edges": [
            {"from": i, "to": j, "weight": written(w), "thickness": thickness(w), "along": along}
            for (i, j, w), along in zip(edges, spots, strict=True)
        ],
        "labelled": bool(weights),
    }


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


def _room(names: Sequence[str]) -> int:
    longest = max((len(line) for name in names for line in name_lines(name)), default=0)
    return len(names) * max(_LEAST_SLOT, (longest + 1) * _LETTER_WIDTH)


def _depth(names: Sequence[str]) -> int:
    return _NODE_ROOM + _LINE_HEIGHT * max((len(name_lines(name)) for name in names), default=1)


def _layer(names: Sequence[str], order: list[int], width: int, y: int) -> list[dict[str, Any]]:
    x = {node: round((place + 0.5) * width / len(order), 1) for place, node in enumerate(order)}
    return [
        {"name": name, "lines": name_lines(name), "x": x[node], "y": y}
        for node, name in enumerate(names)
    ]
