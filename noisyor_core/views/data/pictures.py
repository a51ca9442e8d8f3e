"""The learned network with its doubtful edges, and a misfit's predictions beside the table."""

from collections.abc import Sequence
from typing import Any

from noisyor_core.certify.diagnosis import Diagnosis
from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.model.network import Network
from noisyor_core.views.axes import linear_axis
from noisyor_core.views.curves import BAD, GOOD, INK, Look, curves_view, panel, series
from noisyor_core.views.data.words import explain_edge
from noisyor_core.views.diagram import diagram, diagram_view, is_drawable
from noisyor_core.views.view import View, Viewer

_MOST_POINTS = 500
_FAR_OFF = 4  # standard errors
_LEGEND = (
    "A dashed edge may not be real, and a dotted one may be missing; ? is a cause not yet found."
)
_DOUBTS = Viewer(
    "doubts", "figures/diagram.js", "data/doubts.js", "figures/diagram.css", "data/doubts.css"
)


def found_view(network: Network, doubts: Sequence[DoubtfulEdge] = (), width: int = 860) -> View:
    if not is_drawable(network):
        return diagram_view(network, 360)
    drawn = diagram(network, width=width, gap=190, weights=False, numbers=False)
    marks = [_mark(doubt, network) for doubt in doubts]
    data = {"diagram": drawn, "doubts": marks, "legend": _LEGEND if doubts else ""}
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


def _mark(doubt: DoubtfulEdge, network: Network) -> dict[str, Any]:
    return {
        "from": doubt.input,
        "to": doubt.output,
        "present": doubt.present,
        "rows": doubt.rows_needed,
        "title": explain_edge(doubt, network),
    }
