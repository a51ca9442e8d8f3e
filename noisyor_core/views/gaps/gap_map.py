"""The class gap over p and η, as a map on which the bad biases form curves."""

from functools import lru_cache

import numpy as np
import plotly.graph_objects as go

from noisyor_core.analysis.gaps import curves_by_weight
from noisyor_core.analysis.wording import bias_in_words, size_in_words
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views.charts import new_figure, with_numbers
from noisyor_core.views.gaps.frames import rounded
from pages.ui.controls import P_LABEL

_WEIGHT_STEPS, _BIAS_STEPS = 80, 200
_CLICKABLE_WEIGHTS, _CLICKABLE_BIASES = 2, 4  # every so many steps
_CLEARANCE = 0.015  # so that a click near a bad bias takes it
_DECADES = 6
_HOVER = "p = %{customdata[0]}, η = %{y}<br>class gap %{customdata[1]}<extra></extra>"


@lru_cache(maxsize=8)
def gap_map(network_class: NetworkClass, leak: float) -> go.Figure:
    """For the class with its weights replaced by one weight η, from 0 up to no edge."""
    weights = (np.arange(_WEIGHT_STEPS) / _WEIGHT_STEPS * network_class.absent).round(6)
    biases = np.arange(_BIAS_STEPS + 1) / _BIAS_STEPS
    curves = curves_by_weight(network_class, weights.tolist(), leak)
    gaps = np.array([curve(biases) for curve in curves])
    top = np.log10(max(gaps.max(), 1e-200))
    powers = range(int(np.ceil(top - _DECADES)), int(np.floor(top)) + 1)
    figure = new_figure(P_LABEL, "η = Pr[an edge fails]", height=520)
    figure.add_heatmap(
        x=biases,
        y=weights,
        z=np.log10(np.maximum(gaps, 10 ** (top - _DECADES))).astype(np.float32),
        zsmooth="best",
        colorscale="Viridis",
        hoverinfo="skip",
        colorbar={
            "title": "class gap",
            "tickvals": list(powers),
            "ticktext": [size_in_words(10.0**power) for power in powers],
        },
    )
    # A heat map takes no clicks, so unseen markers lie over it.
    grid = [
        (biases[column], weights[row], gaps[row, column])
        for row in range(0, len(weights), _CLICKABLE_WEIGHTS)
        for column in range(0, len(biases), _CLICKABLE_BIASES)
        if all(abs(biases[column] - p) > _CLEARANCE for p in curves[row].bad or ())
    ]
    figure.add_trace(_points(grid, showlegend=False, marker={"opacity": 0}))
    bad = [(p, w, 0.0) for w, curve in zip(weights, curves, strict=True) for p in curve.bad or ()]
    mark = {"symbol": "x", "size": 7, "color": "white", "line": {"width": 0.5, "color": "black"}}
    figure.add_trace(_points(bad, name="bad bias: the gap is exactly 0", marker=mark))
    for weight in network_class.weights:
        figure.add_hline(
            weight,
            line={"dash": "dash", "color": "white", "width": 1.5},
            annotation={"text": "your η", "font": {"color": "white"}},
            annotation_position="top left",
        )
    rows = ([weight, *rounded(row)] for weight, row in zip(weights.tolist(), gaps, strict=True))
    with_numbers(figure, ["class gap by eta (down) and p_off (across)", *biases.tolist()], rows)
    return figure.update_layout(
        showlegend=True,
        xaxis={"range": [0, 1], "dtick": 0.1, "showgrid": False},
        yaxis={"range": [0, weights[-1]], "showgrid": False},
    )


def _points(points: list[tuple[float, float, float]], **look: object) -> go.Scatter:
    biases, weights, gaps = np.reshape(points, (-1, 3)).T.tolist()
    words = [(bias_in_words(p), size_in_words(gap)) for p, gap in zip(biases, gaps, strict=True)]
    return go.Scatter(
        x=biases, y=weights, customdata=words, mode="markers", hovertemplate=_HOVER, **look
    )
