"""The learned network with its doubtful edges, and a misfit's predictions beside the table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from noisyor_core.certify.diagnosis.causes import Diagnosis
from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.certify.summary import about
from noisyor_core.model.network import Network
from noisyor_core.views.charts import BAND, GUIDE, SERIES, new_figure, with_numbers
from noisyor_core.views.diagram import diagram, diagram_view, is_drawable
from noisyor_core.views.text import plotly
from noisyor_core.views.view import Viewer
from pages.ui.chart import show_chart
from pages.ui.component import component, show_view

_MOST_IN_A_LAYER = 24
_MOST_TAGS, _LONGEST_LABEL = 14, 14
_MOST_POINTS, _MOST_IN_GRID = 3_000, 10
_FAR_OFF = 4  # standard errors
_CHART_HEIGHT = 260

_view = component(
    Viewer(
        "doubts", "figures/diagram.js", "data/doubts.js", "figures/diagram.css", "data/doubts.css"
    )
)


def show_network(
    network: Network, key: str, height: int, width: int, doubts: Sequence[DoubtfulEdge] = ()
) -> None:
    """As a drawing if it is small, as a grid if it is wide, and as dots if it is very large."""
    if not is_drawable(network):
        show_view(diagram_view(network, height), key)
    elif max(network.eta.shape) > _MOST_IN_A_LAYER:
        _show_grid(network, key, height, doubts)
    else:
        drawn = diagram(network, width=width, gap=height - 110)
        marks = [_mark(doubt, network, len(doubts) <= _MOST_TAGS) for doubt in doubts]
        legend = explain_marks(network) if doubts else ""
        _view(key=key, data={"diagram": drawn, "height": height, "doubts": marks, "legend": legend})


def explain_marks(network: Network) -> str:
    """How `show_network` marks doubtful edges in this network."""
    if not is_drawable(network):
        return "The list names the edges in doubt."
    if max(network.eta.shape) > _MOST_IN_A_LAYER:
        return "A filled cell is an edge, and × marks a cell in doubt."
    return (
        "A dashed edge may not be real, and its number is the rows that would tell. "
        "A dotted edge may be missing; ? is a cause not yet found."
    )


def explain_edge(doubt: DoubtfulEdge, network: Network) -> str:
    output = network.outputs[doubt.output]
    if doubt.input is None:
        claim = f"{output} may have one more cause"
    else:
        edge = f"{network.inputs[doubt.input]} → {output}"
        claim = f"{edge} may not be real" if doubt.present else f"{edge} may be missing"
    return claim + (f": {about(doubt.rows_needed)} would tell." if doubt.rows_needed else ".")


def _mark(doubt: DoubtfulEdge, network: Network, is_tagged: bool) -> dict[str, Any]:
    rows = about(doubt.rows_needed).split()[1] if doubt.rows_needed else ""
    return {
        "from": doubt.input,
        "to": doubt.output,
        "present": doubt.present,
        "rows": doubt.rows_needed,
        "tag": f"? {rows}" if is_tagged and doubt.present else "",
        "title": explain_edge(doubt, network),
    }


def _show_grid(network: Network, key: str, height: int, doubts: Sequence[DoubtfulEdge]) -> None:
    inputs, outputs = _labels(network.inputs), _labels(network.outputs)
    figure = new_figure("Output", "Input", height, showlegend=False, dragmode="zoom")
    figure.add_heatmap(
        z=(network.eta != 1).astype(int),
        x=outputs,
        y=inputs,
        customdata=network.eta,
        colorscale=[BAND, SERIES[0]],
        zmin=0,
        zmax=1,
        xgap=1,
        ygap=1,
        showscale=False,
        hovertemplate="%{y} → %{x}: η = %{customdata:.3g}<extra></extra>",
    )
    marked = [(doubt.input, doubt) for doubt in doubts if doubt.input is not None]
    figure.add_scatter(
        x=[outputs[doubt.output] for _, doubt in marked],
        y=[inputs[i] for i, _ in marked],
        mode="markers",
        marker={"symbol": "x", "color": SERIES[1]},
        hovertext=[plotly(explain_edge(doubt, network)) for _, doubt in marked],
        hoverinfo="text",
    )
    edges = (
        [network.inputs[i], network.outputs[j], network.eta.item(i, j)]
        for i, j in np.argwhere(network.eta != 1).tolist()
    )
    with_numbers(figure, ["input", "output", "eta"], edges)
    show_chart(_as_grid(figure), key, "The network as a grid: a filled cell is an edge.")


def show_misfit(diagnosis: Diagnosis, names: Sequence[str]) -> None:
    left, right = st.columns(2)
    with left:
        alt = "Observed against predicted co-occurrence, one point for each pair of outputs."
        show_chart(_against_prediction(diagnosis, names), "co-occurrence", alt)
        st.caption(
            "Each point is a pair of outputs. If the network fitted, all would hug the line."
        )
    with right:
        meaning = "Standard errors more (+) or less (−) often on together than predicted."
        show_chart(_excess_grid(diagnosis, names), "excess", meaning)
        st.caption(meaning)


def _against_prediction(diagnosis: Diagnosis, names: Sequence[str]) -> go.Figure:
    pairs = diagnosis.pairs
    worst = pairs.worst_pairs(_MOST_POINTS)
    at = tuple(np.transpose(worst))
    words = np.array([plotly(pairs.explain(pair, names)).replace("; ", ";<br>") for pair in worst])
    figure = new_figure("Predicted: both on", "Observed: both on", _CHART_HEIGHT)
    ends = [0, max(pairs.observed[at].max(), pairs.predicted[at].max())]
    line = {"color": GUIDE, "width": 1}
    figure.add_scatter(x=ends, y=ends, mode="lines", line=line, showlegend=False, hoverinfo="skip")
    is_far = np.abs(pairs.excess[at]) > _FAR_OFF
    for chosen, name, symbol, colour in (
        (~is_far, "Within chance", "circle", SERIES[0]),
        (is_far, f"Over {_FAR_OFF} standard errors off", "x", SERIES[1]),
    ):
        figure.add_scatter(
            x=pairs.predicted[at][chosen],
            y=pairs.observed[at][chosen],
            name=name,
            mode="markers",
            marker={"symbol": symbol, "color": colour, "size": 8},
            hovertext=words[chosen],
            hoverinfo="text",
        )
    values = np.transpose([pairs.predicted[at], pairs.observed[at], pairs.excess[at]]).tolist()
    rows = ([names[i], names[j], *row] for (i, j), row in zip(worst, values, strict=True))
    with_numbers(figure, ["output", "with", "predicted", "observed", "standard_errors"], rows)
    return figure.update_layout(showlegend=True, xaxis_tickformat=".0%", yaxis_tickformat=".0%")


def _excess_grid(diagnosis: Diagnosis, names: Sequence[str]) -> go.Figure:
    """The outputs that fit worst come first."""
    shown = list(dict.fromkeys([*diagnosis.worst_outputs, *range(len(names))]))[:_MOST_IN_GRID]
    excess = diagnosis.pairs.excess[np.ix_(shown, shown)]
    every = _labels(names)
    labels = [every[j] for j in shown]
    reach = max(2 * _FAR_OFF, np.abs(excess).max())
    figure = new_figure(height=_CHART_HEIGHT).add_heatmap(
        z=excess,
        x=labels,
        y=labels,
        text=[[f"{z:+.0f}" if abs(z) >= 2 else "" for z in row] for row in excess],
        texttemplate="%{text}",
        textfont={"color": "#10131c"},
        colorscale=[SERIES[4], "#e4e6ec", SERIES[1]],
        zmin=-reach,
        zmax=reach,
        xgap=1,
        ygap=1,
        showscale=False,
        hovertemplate="%{y} and %{x}: %{z:+.1f} standard errors<extra></extra>",
    )
    rows = ([names[j], *row] for j, row in zip(shown, excess.tolist(), strict=True))
    with_numbers(figure, ["standard errors", *(names[j] for j in shown)], rows)
    return _as_grid(figure).update_xaxes(dtick=1).update_yaxes(dtick=1)


def _labels(names: Sequence[str]) -> list[str]:
    """Long names would leave a grid no room. Their column numbers keep them distinct."""
    return [
        plotly(name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 4]}… {number}")
        for number, name in enumerate(names, start=1)
    ]


def _as_grid(figure: go.Figure) -> go.Figure:
    """Names stay names even where they look like numbers, and the first row is on top."""
    axis = {"type": "category", "showgrid": False}
    return figure.update_layout(xaxis=axis, yaxis=axis | {"autorange": "reversed"})
