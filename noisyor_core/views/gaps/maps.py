"""A gap as a map: over p and η for a class, and over two groups' biases for a pair."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from noisyor_core.analysis.gaps import curves_by_weight
from noisyor_core.analysis.two_biases import GRID, TwoBiases
from noisyor_core.analysis.wording import bias_in_words, size_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.model.network import Floats
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views import text
from noisyor_core.views.axes import P_TITLE, linear_axis
from noisyor_core.views.charts import SERIES, new_figure, with_numbers
from noisyor_core.views.curves import BAD, Look, curves_view, panel, series, tiles
from noisyor_core.views.view import View

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_WEIGHT_STEPS, _BIAS_STEPS = 80, 200
_CLICKABLE_WEIGHTS, _CLICKABLE_BIASES = 2, 4  # every so many steps
_CLEARANCE = 0.015  # so that a click near a bad bias takes it
_DECADES = 6
_MOST_LONE = 5  # points; more are a curve
_TWO_TITLES = "p₁ = Pr[an input of the group is off]", "p₂ = Pr[any other is off]"
_HOVER = "p = %{customdata[0]}, η = %{y}<br>class gap %{customdata[1]}<extra></extra>"
_CROSS = {"symbol": "x", "size": 7, "color": "white", "line": {"width": 0.5, "color": "black"}}


@lru_cache(maxsize=8)
def class_map(chosen: NetworkClass, leak: float) -> "Figure":
    """For the class with its weights replaced by one weight η, from 0 up to no edge."""
    weights = (np.arange(_WEIGHT_STEPS) / _WEIGHT_STEPS * chosen.absent).round(6)
    biases = np.arange(_BIAS_STEPS + 1) / _BIAS_STEPS
    curves = curves_by_weight(chosen, weights.tolist(), leak)
    gaps = np.array([curve(biases) for curve in curves])
    figure = _heat_map("class gap", (P_TITLE, biases), ("η = Pr[an edge fails]", weights), gaps)
    # A heat map takes no clicks, so unseen markers lie over it.
    grid = [
        (biases[column], weights[row], gaps[row, column])
        for row in range(0, len(weights), _CLICKABLE_WEIGHTS)
        for column in range(0, len(biases), _CLICKABLE_BIASES)
        if all(abs(biases[column] - p) > _CLEARANCE for p in curves[row].bad or ())
    ]
    bad = [(p, w, 0.0) for w, curve in zip(weights, curves, strict=True) for p in curve.bad or ()]
    for points, name, marker in (grid, "", {"opacity": 0}), (bad, "Bad bias", _CROSS):
        across, up, sizes = np.reshape(points, (-1, 3)).T.tolist()
        words = list(zip(map(bias_in_words, across), map(size_in_words, sizes), strict=True))
        look = {"mode": "markers", "marker": marker, "name": name, "showlegend": bool(name)}
        figure.add_scatter(x=across, y=up, customdata=words, hovertemplate=_HOVER, **look)
    for weight in chosen.weights:
        figure.add_hline(
            weight,
            line={"dash": "dash", "color": "white", "width": 1.5},
            annotation={"text": "your η", "font": {"color": "white"}},
            annotation_position="top left",
        )
    return figure


def two_bias_map(found: TwoBiases) -> "Figure":
    """With where the gap vanishes, and where the difference on the largest subset does."""
    axes = (_TWO_TITLES[0], GRID), (_TWO_TITLES[1], GRID)
    figure = _heat_map("pair gap", axes[0], axes[1], found.gaps, height=460)
    diagonal = {"mode": "lines", "line": {"color": "#868da0", "dash": "dash", "width": 1.5}}
    figure.add_scatter(x=[0, 1], y=[0, 1], name="Equal biases", hoverinfo="skip", **diagonal)
    is_curve = len(found.vanishing) > _MOST_LONE
    hover = {"mode": "markers", "hovertemplate": "p₁ = %{x:.4f}, p₂ = %{y:.4f}<extra></extra>"}
    for n in found.differing[: not is_curve]:
        subset = output_set(found.subsets[n], found.outputs)
        name = text.plotly(f"Equal chance that {subset} is all off")
        across, up = found.crossings(n).T
        figure.add_scatter(
            x=across, y=up, name=name, marker={"color": "#e8702a", "size": 3}, **hover
        )
    across, up = found.vanishing.T
    marker = _CROSS | ({"symbol": "circle", "size": 5} if is_curve else {"size": 13})
    return figure.add_scatter(x=across, y=up, name="The gap is 0", marker=marker, **hover)


def two_bias_view(found: TwoBiases) -> View:
    """A coarser map, for a page that has no Plotly."""
    x, y = (linear_axis(title, 0, 1) for title in _TWO_TITLES)
    widths = np.log10(found.gaps[1::3, 1::3].clip(min=1e-300))
    strengths = (1 + (widths - widths.max()) / _DECADES * 1.5).clip(min=0) * bool(found.differing)
    boxes = [
        (a - 0.015, a + 0.015, b - 0.015, b + 0.015, strength)
        for b, row in zip(GRID[1::3], strengths.tolist(), strict=True)
        for a, strength in zip(GRID[1::3], row, strict=True)
    ]
    marks = [
        tiles(
            Look("Pair gap: the stronger the colour, the wider", SERIES[0], filled=True),
            x,
            y,
            boxes,
        ),
        series(Look("The gap is 0", BAD, "circle", width=0), x, y, found.vanishing),
    ]
    return curves_view([panel(x, y, marks)], "two biases", "The pair gap over two biases", 420)


def two_bias_words(found: TwoBiases) -> str:
    if not found.differing:
        return "The two give the same draws whatever the two biases are."
    if len(found.vanishing) > _MOST_LONE:
        return "The gap vanishes along a curve: with those biases the two give the same draws."
    if not len(found.vanishing):
        return (
            "The gap vanishes nowhere inside the map: draws tell the two apart at any such biases."
        )
    points = " and at ".join(f"p₁ = {a:.4g}, p₂ = {b:.4g}" for a, b in found.vanishing.tolist())
    return (
        f"The gap vanishes only at {points}. One set of outputs can agree along a whole curve, "
        "but elsewhere on it other sets tell the two apart."
    )


def _heat_map(
    name: str, x: tuple[str, Floats], y: tuple[str, Floats], gaps: Floats, height: int = 500
) -> "Figure":
    top = np.log10(max(gaps.max(), 1e-200))
    powers = range(int(np.ceil(top - _DECADES)), int(np.floor(top)) + 1)
    figure = new_figure(x[0], y[0], height, showlegend=True)
    figure.add_heatmap(
        x=x[1],
        y=y[1],
        z=np.log10(np.maximum(gaps, 10 ** (top - _DECADES))).astype(np.float32),
        zsmooth="best",
        colorscale="Viridis",
        hoverinfo="skip",
        colorbar={
            "title": name,
            "tickvals": list(powers),
            "ticktext": [size_in_words(10.0**power) for power in powers],
        },
    )
    rows = ([at, *(float(f"{gap:.5g}") for gap in row)] for at, row in zip(y[1], gaps, strict=True))
    with_numbers(
        figure, [f"{y[0]} (down), {x[0]} (across)", *x[1].tolist()], rows, f"map of the {name}"
    )
    return figure.update_layout(
        xaxis={"range": x[1][[0, -1]], "showgrid": False},
        yaxis={"range": y[1][[0, -1]], "showgrid": False},
    )
