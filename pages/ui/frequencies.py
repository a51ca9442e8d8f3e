"""Many draws at once, and how often some outputs are all off."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
import plotly.graph_objects as go

from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits
from pages.ui.charts import BAND, GUIDE, SERIES, new_figure, with_numbers
from pages.ui.text import plotly

SHOWN_DRAWS = 150

_MOST_NAMED_OUTPUTS = 30
_CURVE_POINTS = 400


def telling_pair(network: Network) -> tuple[int, ...]:
    """Outputs to begin with: two that share a parent, if any do."""
    is_edge = network.eta != 1
    shared = np.flatnonzero(is_edge.sum(axis=1) > 1)
    outputs = np.flatnonzero(is_edge[shared[0]]) if len(shared) else np.arange(network.n_outputs)
    return tuple(outputs[:2].tolist())


def all_off(draws: Bits, outputs: Sequence[int]) -> Bits:
    """For each draw, whether every one of these outputs is 0."""
    return np.logical_not(draws[:, list(outputs)].any(axis=1))


def draws_figure(draws: Bits, names: Sequence[str], chosen: Sequence[int]) -> go.Figure:
    """The first draws, one a column, over a row that marks those with `chosen` all off."""
    first = draws[:SHOWN_DRAWS]
    is_named = len(names) <= _MOST_NAMED_OUTPUTS
    figure = new_figure("Draw", height=100 + 18 * min(len(names) + 2, _MOST_NAMED_OUTPUTS))
    figure.add_heatmap(
        z=first.T.astype(np.uint8),
        x0=1,
        zmin=0,
        zmax=1,
        colorscale=[BAND, SERIES[0]],
        showscale=False,
        xgap=1,
        ygap=2 * is_named,
        hovertemplate="Draw %{x}: %{z}<extra></extra>",
    )
    hits, foot = np.flatnonzero(all_off(first, chosen)) + 1, len(names) * 1.04 + 0.2
    figure.add_scatter(
        x=hits,
        y=[foot] * len(hits),
        mode="markers",
        marker={"symbol": "triangle-up", "color": SERIES[1], "size": 8},
        hovertemplate="Draw %{x}: all of Y off<extra></extra>",
    )
    labels = {
        j: f"<b>{plotly(name)}</b>" if j in chosen else plotly(name)
        for j, name in enumerate(names)
        if is_named or j in chosen
    } | {foot: "<b>All of Y off</b>"}
    figure.update_yaxes(
        tickvals=list(labels),
        ticktext=list(labels.values()),
        range=[foot + 0.6 + len(names) / 50, -0.5],
        showgrid=False,
        zeroline=False,
    )
    figure.update_xaxes(range=[0.5, len(first) + 0.5])
    rows = ([number, *draw] for number, draw in enumerate(first.astype(int).tolist(), start=1))
    return with_numbers(figure.update_layout(showlegend=False), ["draw", *names], rows)


def settling_figure(hits: Bits, chance: float) -> go.Figure:
    """The running frequency of the hits, against their chance."""
    rows = np.unique(np.geomspace(1, len(hits), _CURVE_POINTS).round().astype(int))
    frequency = np.add.reduceat(hits, [0, *rows[:-1]], dtype=np.int64).cumsum() / rows
    spread = 2 * np.sqrt(chance * (1 - chance) / rows)
    figure = new_figure("Rows so far", "Share with all of Y off", height=300, hovermode="x unified")
    figure.add_scatter(
        x=[*rows, *rows[::-1]],
        y=np.clip([*(chance + spread), *(chance - spread)[::-1]], 0, 1),
        name="± 2 standard errors",
        mode="none",
        fill="toself",
        fillcolor=BAND,
        hoverinfo="skip",
    )
    exact = {"name": "Q<sub>Y</sub>, exact", "line": {"color": GUIDE, "dash": "dash"}}
    figure.add_scatter(x=rows, y=[chance] * len(rows), mode="lines", **exact)
    figure.add_scatter(x=rows, y=frequency, mode="lines", name="Observed", line_color=SERIES[1])
    figure.update_yaxes(range=[-0.02, 1.02], hoverformat=".4f")
    figure.update_xaxes(type="log", dtick=1, tickformat=",")
    table = zip(rows.tolist(), frequency.tolist(), repeat(chance), spread.tolist())
    return with_numbers(figure, ["rows", "observed", "exact", "two_standard_errors"], table)
