"""Exact recovery against rows or against p, over what the paper's analysis says."""

from itertools import repeat
from typing import Any

import numpy as np

from noisyor_core.analysis.experiments.recovery import Recovery, wilson_interval
from noisyor_core.views.charts import GUIDE
from noisyor_core.views.curves import Axis, Look, log_axis, panel, series
from noisyor_core.views.experiments.marks import Mark, Marks
from pages.ui.controls import P_LABEL

_PERCENTS = [(step / 5, f"{step / 5:.0%}") for step in range(6)]
_RATE = Axis("Runs with exact recovery", -0.03, 1.1, _PERCENTS)  # labels stand above 100%
_BIAS = Axis(P_LABEL, 0, 1, [(step / 10, f"{step / 10:g}") for step in range(11)])
_PLAIN: dict[str, Any] = {}

Backdrop = tuple[Axis, list[dict], dict[str, Any]]
"""The x axis, the curves that lie behind the results, and further parts of the panel."""


def recovery_chart(against: str, design: Recovery, marks: Marks, picked: Mark | None) -> dict:
    x, behind, more = {"rows": _hoeffding, "bias": _gap, "uniform": _guarantee}[against](design)

    def placed(mark: Mark) -> tuple[float, float, dict]:
        across = (mark.point.p_off or 0) if against == "bias" else mark.point.rows
        return across, mark.rate, _details(mark) | {"picked": mark is picked}

    curves = [series(curve.look, x, _RATE, map(placed, each)) for curve, each in marks.items()]
    return panel(x, _RATE, behind + curves, **more)


def _details(mark: Mark) -> dict[str, Any]:
    low, high = wilson_interval(mark.recovered, mark.runs)
    tip = (
        f"{mark.name}\n{mark.recovered:,} of {mark.runs:,} runs; "
        f"95% interval {low:.0%} to {high:.0%}"
    )
    return {
        "bounds": (low, high),
        "bar": (_RATE.share(low), _RATE.share(high)),
        "tip": tip + "\nClick to pick a failed run." * bool(mark.failed),
        "pick": mark.name if mark.failed else None,
    }


def _rows_axis(design: Recovery, *also: int) -> Axis:
    rows = [max(1, each) for each in (*(point.rows for point in design.points), *also)]
    axis = log_axis("Rows drawn", min(rows) / 1.3, max(rows) * 1.3, "{:,.0f}".format)
    return axis if len(axis.ticks) > 1 else axis._replace(ticks=[(n, f"{n:,}") for n in rows])


def _hoeffding(design: Recovery) -> Backdrop:
    rows = design.theory(design.points[0])["hoeffding_rows"]
    if rows is None or rows > 10**5 * design.points[-1].rows:  # it would squash the curves
        return _rows_axis(design), [], {}
    x = _rows_axis(design, rows)
    return x, [], {"uprights": [_upright(x.share(rows), f"Hoeffding's number: {rows:,}")]}


def _guarantee(design: Recovery) -> Backdrop:
    x = _rows_axis(design)
    sample_sizes = np.geomspace(x.low, x.high, 80).round().astype(int).tolist()
    guarantees = design.guarantees(sample_sizes)
    if guarantees is None:
        return x, [], {}
    points = zip(sample_sizes, guarantees, repeat(_PLAIN), strict=False)
    return x, [series(Look("The proof's guarantee", GUIDE, filled=True), x, _RATE, points)], {}


def _gap(design: Recovery) -> Backdrop:
    curve, name = design.targets.curve, design.targets.gap_name.capitalize()
    if curve is None or curve.bad is None or not curve.peak:
        return _BIAS, [], {}
    # On a linear scale the notch at a bad bias is too shallow to see.
    right = log_axis(f"{name} (log scale)", curve.peak / 2000, curve.peak * 5, "{:g}".format)
    biases = np.union1d(np.linspace(0, 1, 301), curve.bad)
    points = zip(biases.tolist(), curve(biases).tolist(), repeat(_PLAIN), strict=False)
    uprights = [_upright(bad, "") for bad in curve.bad]
    if uprights:
        uprights[-1]["text"] = (
            f"bad bias {curve.bad[0]:.3g}" if len(uprights) == 1 else "bad biases"
        )
    shade = series(Look(name, GUIDE, filled=True), _BIAS, right, points)
    return _BIAS, [shade], {"right": right.drawn(), "uprights": uprights}


def _upright(share: float, text: str) -> dict[str, Any]:
    return {"at": share, "text": text, "side": "end" if share > 0.5 else "start"}
