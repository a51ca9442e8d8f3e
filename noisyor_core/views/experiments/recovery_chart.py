"""How often runs recover the exact network, as curves or as a map, with what theory expects."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.analysis.experiments.design import wilson_interval
from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.views.axes import BIAS_AXIS, Axis, linear_axis, log_axis
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import Json, Look, panel, series, tiles, upright
from noisyor_core.views.experiments.marks import Mark, Marks

_PERCENTS = [(step / 5, f"{step / 5:.0%}") for step in range(6)]
_RATE = Axis("Exact runs, with 95% intervals", -0.03, 1.1, _PERCENTS)  # labels stand above 100%
_SHADE = Look("Full colour: every run is exact", SERIES[0], filled=True)
_PREDICTED = Look("Predicted for 9 runs in 10", SERIES[1], width=3)
_UNSEEN = Look("", SERIES[0], width=0)


def recovery_chart(kind: str, design: Any, marks: Marks, picked: Mark | None) -> list[Json]:
    if kind == "grid":
        return [_map(design, curve.look.label, each, picked) for curve, each in marks.items()]
    backdrop = {"rows": _hoeffding, "bias": _bad_biases, "uniform": _guarantee, "spread": _spreads}
    x, behind = backdrop[kind](design)
    curves = [
        series(curve.look, x, _RATE, [(m.across, m.rate, _details(m, picked)) for m in each])
        for curve, each in marks.items()
    ]
    return [panel(x, _RATE, behind + curves)]


def _details(mark: Mark, picked: Mark | None, has_bar: bool = True) -> Json:
    low, high = wilson_interval(mark.recovered, mark.runs)
    tip = (
        f"{mark.name}\n{mark.recovered:,} of {mark.runs:,} runs; "
        f"95% interval {low:.0%} to {high:.0%}"
    )
    pick = mark.name if mark.failed else None
    bar = {"bounds": (low, high)} if has_bar else {}
    return bar | {"tip": tip, "pick": pick, "picked": mark is picked}


def _map(design: Recovery, title: str, marks: Sequence[Mark], picked: Mark | None) -> Json:
    """Each tile reaches halfway to its neighbours."""
    biases = sorted({point.p_off or 0 for point in design.points})
    rows = sorted({max(1, point.rows) for point in design.points})
    x, y = BIAS_AXIS, _rows_axis(rows, margin=1.8)
    sides = np.r_[0, np.convolve(biases, [0.5, 0.5], "full")[1:-1], 1].tolist()
    floors = np.r_[y.low, np.sqrt(np.multiply(rows[1:], rows[:-1])), y.high].tolist()
    cells, points = [], []
    for mark in marks:
        across, up = biases.index(mark.across), rows.index(max(1, mark.point.rows))
        cells.append((*sides[across : across + 2], *floors[up : up + 2], 0.75 * mark.rate))
        points.append((mark.across, rows[up], _details(mark, picked, has_bar=False)))
    drawn = [tiles(_SHADE, x, y, cells), series(_UNSEEN, x, y, points)]
    along = np.union1d(np.linspace(0, 1, 201), biases).tolist()
    if (predicted := design.predicted_rows(along)) is not None:
        drawn.append(series(_PREDICTED, x, y, zip(along, predicted, strict=True)))
    return panel(x, y, drawn, title=title)


def _rows_axis(rows: Sequence[int], margin: float = 1.3) -> Axis:
    rows = [max(1, each) for each in rows]
    axis = log_axis("Rows drawn", min(rows) / margin, max(rows) * margin)
    return axis if len(axis.ticks) > 1 else axis._replace(ticks=[(n, f"{n:,}") for n in rows])


def _hoeffding(design: Recovery) -> tuple[Axis, list[Json]]:
    tried = [point.rows for point in design.points]
    rows = design.theory(design.points[0])["hoeffding_rows"]
    if rows is None or rows > 10**5 * tried[-1]:  # it would squash the curves
        return _rows_axis(tried), []
    x = _rows_axis([*tried, rows])
    return x, [upright(x, rows, "The paper's bound")]


def _guarantee(design: Recovery) -> tuple[Axis, list[Json]]:
    x = _rows_axis([point.rows for point in design.points])
    sample_sizes = np.geomspace(x.low, x.high, 80).round().astype(int).tolist()
    if (guarantees := design.guarantees(sample_sizes)) is None:
        return x, []
    look = Look("The proof's guarantee", GUIDE, filled=True)
    return x, [series(look, x, _RATE, zip(sample_sizes, guarantees, strict=True))]


def _bad_biases(design: Recovery) -> tuple[Axis, list[Json]]:
    bad = (design.targets.curve and design.targets.curve.bad) or ()
    text = f"bad bias {bad[0]:.3g}" if len(bad) == 1 else "bad biases"
    return BIAS_AXIS, [upright(BIAS_AXIS, p, text * (p == bad[-1])) for p in bad]


def _spreads(design: Any) -> tuple[Axis, list[Json]]:
    widest = design.points[-1] or 1
    return linear_axis("Spread: the largest p less the smallest", -widest / 40, widest * 1.03), []
