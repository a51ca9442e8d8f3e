"""Exact recovery against rows or against p, over what the paper's analysis says."""

import math
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from noisyor_core.analysis.experiments.recovery import Point, Recovery, failed_runs, wilson_interval
from noisyor_core.analysis.experiments.sweep import Sweep
from pages.ui.charts import BAND, GUIDE, SERIES, new_figure
from pages.ui.controls import P_LABEL

HEIGHT = 345
_MOST_LABELLED_BIASES = 3


class Curve(NamedTuple):
    label: str
    method: str
    colour: str
    symbol: str
    dash: str = "solid"
    strict: bool = False
    """Whether a round with no YES counts as a failure, as it does in the paper."""


PAPER = Curve("Threshold (the paper's)", "threshold", SERIES[1], "square", strict=True)
RESCUED = Curve("Threshold, nearest if no YES", "threshold", SERIES[3], "square-open", "dash")
LIKELIHOOD = Curve("Likelihood", "likelihood", SERIES[0], "circle")
AIDED = Curve("Likelihood, aided", "aided", SERIES[2], "diamond-open", "dot")
CURVES = (PAPER, RESCUED, LIKELIHOOD, AIDED)


class Mark(NamedTuple):
    """One curve's result at one point."""

    curve: Curve
    point: Point
    runs: int
    failed: list[int]

    @property
    def recovered(self) -> int:
        return self.runs - len(self.failed)

    @property
    def rate(self) -> float:
        return self.recovered / self.runs


Marks = dict[Curve, list[Mark]]


def marks_of(sweep: Sweep, design: Recovery) -> Marks:
    return {
        curve: [
            Mark(curve, point, len(outcomes), failed_runs(outcomes, curve.strict))
            for place, point in enumerate(design.points)
            if len(outcomes := sweep.outcomes(place, design.methods.index(curve.method)))
        ]
        for curve in CURVES
    }


def recovery_chart(against: str, design: Recovery, marks: Marks) -> go.Figure:
    """A marker's custom data starts with its curve's label and its place on that curve."""
    figure = new_figure(
        P_LABEL if against == "bias" else "Rows drawn",
        "Runs with exact recovery",
        HEIGHT,
        yaxis={"range": [-0.03, 1.04], "tickformat": ".0%", "zeroline": False},
        dragmode=False,
        uirevision=against,  # a curve that the user hid stays hidden as results come in
    )
    {"rows": _add_hoeffding, "bias": _add_gap, "uniform": _add_guarantee}[against](figure, design)
    for curve, on_curve in marks.items():
        xs = [mark.point.p_off if against == "bias" else mark.point.rows for mark in on_curve]
        figure.add_trace(_trace(curve, xs, on_curve))
    return figure


def _trace(curve: Curve, xs: list, marks: list[Mark]) -> go.Scatter:
    intervals = [wilson_interval(mark.recovered, mark.runs) for mark in marks]
    pairs = list(zip(marks, intervals, strict=True))
    return go.Scatter(
        name=curve.label,
        x=xs,
        y=[mark.rate for mark in marks],
        mode="lines+markers",
        line={"color": curve.colour, "width": 2, "dash": curve.dash},
        # An open marker rings the filled one where two curves agree.
        marker={"symbol": curve.symbol, "size": 11 if "open" in curve.symbol else 7},
        unselected={"marker": {"opacity": 1}},
        error_y={
            "array": [high - mark.rate for mark, (_, high) in pairs],
            "arrayminus": [mark.rate - low for mark, (low, _) in pairs],
            "thickness": 1,
            "width": 2,
        },
        customdata=[
            [curve.label, place, mark.recovered, mark.runs, *interval]
            for place, (mark, interval) in enumerate(pairs)
        ],
        hovertemplate=(
            "<b>%{customdata[0]}</b> at %{x:,.6~r}<br>%{customdata[2]} of %{customdata[3]} runs; "
            "95% interval %{customdata[4]:.0%} to %{customdata[5]:.0%}<extra></extra>"
        ),
    )


def _rows_axis(figure: go.Figure, design: Recovery, *also: int) -> tuple[float, float]:
    """Fix the axis, so that it holds still while points arrive. Returns its ends' logarithms."""
    logs = [math.log10(max(1, rows)) for rows in (*(p.rows for p in design.points), *also)]
    ends = min(logs) - 0.12, max(logs) + 0.12
    ticks = {"dtick": 1, "tickformat": ",d"} if ends[1] - ends[0] > 2 else {}
    figure.update_xaxes(type="log", range=ends, **ticks)
    return ends


def _add_hoeffding(figure: go.Figure, design: Recovery) -> None:
    rows = design.theory(design.points[0])["hoeffding_rows"]
    if rows is None or rows > 1000 * design.points[-1].rows:  # it would squash the curves
        _rows_axis(figure, design)
        return
    _rows_axis(figure, design, rows)
    figure.add_shape(_upright(rows))
    _label(figure, math.log10(rows), f"Hoeffding:<br>{rows:,} rows", "right")


def _add_guarantee(figure: go.Figure, design: Recovery) -> None:
    sample_sizes = np.logspace(*_rows_axis(figure, design), 60).round().astype(int).tolist()
    if guarantees := design.guarantees(sample_sizes):
        hover = "The proof guarantees %{y:.0%} at %{x:,} rows"
        figure.add_trace(_area("What the proof guarantees", sample_sizes, guarantees, hover))


def _add_gap(figure: go.Figure, design: Recovery) -> None:
    figure.update_xaxes(range=[0, 1], dtick=0.1)
    curve, name = design.targets.curve, design.targets.gap_name.capitalize()
    if curve is None or curve.bad is None or not curve.peak:
        return
    biases = np.union1d(np.linspace(0, 1, 401), curve.bad)
    # On a linear scale the notch at a bad bias is too shallow to see.
    gaps, top = curve(biases).clip(min=1e-300), math.log10(curve.peak)
    hover = name + " %{y:.6f} at p = %{x:.3g}"
    figure.add_trace(_area(name, biases.tolist(), gaps.tolist(), hover).update(yaxis="y2"))
    figure.update_layout(
        yaxis2={
            "title": f"{name} (grey, log scale)",
            "overlaying": "y",
            "side": "right",
            "type": "log",
            "range": [top - 3.2, top + 0.6],
            "dtick": 1,
            "tickformat": "~g",
            "showgrid": False,
            "zeroline": False,
            "automargin": True,
        }
    )
    for place, bad in enumerate(curve.bad[:_MOST_LABELLED_BIASES]):
        figure.add_shape(_upright(bad))
        _label(figure, bad, f"bad bias {bad:.3g}", "left", 0.1 + 0.08 * place)


def _area(name: str, xs: list, ys: list, hover: str) -> go.Scatter:
    return go.Scatter(
        name=name,
        x=xs,
        y=ys,
        mode="lines",
        line={"color": GUIDE, "width": 1},
        fill="tozeroy",
        fillcolor=BAND,
        legendrank=2000,
        hovertemplate=hover + "<extra></extra>",
    )


def _upright(x: float) -> dict:
    line = {"color": GUIDE, "dash": "dot", "width": 2}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}


def _label(figure: go.Figure, x: float, text: str, anchor: str, y: float = 0.2) -> None:
    place = {"x": x, "y": y, "yref": "paper", "xanchor": anchor, "borderpad": 4}
    figure.add_annotation(text=text, showarrow=False, **place)
