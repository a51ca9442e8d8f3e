"""The learned network: drawn with its doubtful edges, or as a grid if it is wide."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.model.network import Network
from noisyor_core.views.data.causes import cause_colours
from noisyor_core.views.data.words import explain_edge, percent
from noisyor_core.views.diagram import diagram, diagram_view
from noisyor_core.views.view import View, Viewer

_MOST_IN_A_LAYER, _MOST_SQUARES = 24, 10_000
_LEGEND = [
    (True, "A dashed edge may not be real."),
    (False, "A dotted edge may be missing; ? is a cause not yet found."),
]
_GRID = Viewer("grid", "data/grid.js")
_DOUBTS = Viewer(
    "doubts", "figures/diagram.js", "data/doubts.js", "figures/diagram.css", "data/doubts.css"
)


def found_view(network: Network, doubts: Sequence[DoubtfulEdge] = (), width: int = 860) -> View:
    if max(network.eta.shape) > _MOST_IN_A_LAYER:
        is_small = 0 < np.count_nonzero(network.eta != 1) <= _MOST_SQUARES
        return _grid_view(network) if is_small else diagram_view(network, 360)
    drawn = diagram(network, width=width, gap=190, weights=False, numbers=False)
    marks = [_mark(doubt, network) for doubt in doubts]
    legend = " ".join(
        text for present, text in _LEGEND if any(d.present == present for d in doubts)
    )
    data = {"diagram": drawn, "doubts": marks, "legend": legend}
    return View(_DOUBTS, data, drawn["summary"])


def _grid_view(network: Network) -> View:
    """Each output stands with the others of the cause that turns it on most often."""
    eta, inputs, outputs = network.eta, network.inputs, network.outputs
    often = (1 - network.biases[:, None]) * (1 - eta)
    order = np.lexsort((-often.max(axis=0), often.argmax(axis=0), ~often.any(axis=0))).tolist()
    links = [
        {
            "row": i,
            "column": column,
            "strength": (strength := 1 - eta.item(i, order[column])),
            "tip": f"{inputs[i]} → {outputs[order[column]]}: {percent(strength)}",
        }
        for i, column in np.argwhere(eta[:, order] != 1).tolist()
    ]
    causes = [{"name": n, "colour": c} for n, c in zip(inputs, cause_colours(network), strict=True)]
    key = "The fuller a square's colour, the likelier that cause is to turn on that output."
    data = {"causes": causes, "outputs": [outputs[j] for j in order], "links": links, "key": key}
    return View(_GRID, data | {"summary": "The network as a grid"}, "The network as a grid")


def _mark(doubt: DoubtfulEdge, network: Network) -> dict[str, Any]:
    return {
        "from": doubt.input,
        "to": doubt.output,
        "present": doubt.present,
        "rows": doubt.rows_needed,
        "title": explain_edge(doubt, network),
    }
