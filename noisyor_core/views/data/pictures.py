"""The learned network with its doubtful edges, and a misfit's predictions beside the table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.certify.diagnosis import Diagnosis
from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.model.network import Network
from noisyor_core.views.axes import linear_axis
from noisyor_core.views.curves import BAD, GOOD, INK, Look, curves_view, panel, series
from noisyor_core.views.data.causes import cause_colours
from noisyor_core.views.data.words import explain_edge, percent
from noisyor_core.views.diagram import diagram, diagram_view
from noisyor_core.views.view import View, Viewer

_MOST_IN_A_LAYER, _MOST_SQUARES, _MOST_POINTS = 24, 10_000, 500
_FAR_OFF = 4  # standard errors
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


def misfit_view(diagnosis: Diagnosis, outputs: Sequence[str]) -> View:
    """How often each two outputs are on together, against what the network predicts."""
    pairs = diagnosis.pairs.unexplained(outputs, _MOST_POINTS)
    most = max(max(each.observed, each.predicted) for each in pairs) or 1
    x, y = (
        linear_axis(f"Both on: {which}", 0, 1.05 * most, lambda share: f"{100 * share:g}%")
        for which in ("predicted", "in the table")
    )
    marks = [series(Look("", INK, width=1), x, y, [(0, 0), (most, most)])]
    for is_far, look in (
        (False, Look("A pair of outputs, as predicted", GOOD, "circle", width=0)),
        (True, Look("Further off than chance allows", BAD, "cross", width=0)),
    ):
        points = [
            (each.predicted, each.observed, {"tip": each.sentence})
            for each in pairs
            if (abs(each.z) > _FAR_OFF) == is_far
        ]
        marks.append(series(look, x, y, points))
    alt = "Observed against predicted co-occurrence, one point for each pair of outputs."
    return curves_view([panel(x, y, marks)], "co-occurrence", alt, 300)


def _grid_view(network: Network) -> View:
    """Each output stands with the others of its strongest cause."""
    eta, inputs, outputs = network.eta, network.inputs, network.outputs
    order = np.lexsort((eta.min(axis=0), eta.argmin(axis=0), eta.min(axis=0) == 1)).tolist()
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
    key = "A square is a link from a cause to an output; the fuller its colour, the stronger it is."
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
