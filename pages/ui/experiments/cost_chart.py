"""The two learners side by side: how many SEQs, how large, and what they would cost in rows."""

from typing import NamedTuple

import plotly.graph_objects as go

from noisyor_core.analysis.experiments.design import Record
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from pages.ui.charts import GUIDE, SERIES, new_figure
from pages.ui.experiments.recovery_chart import HEIGHT

_LEARNERS = {"block": (SERIES[0], "circle"), "simple": (SERIES[1], "square")}
_SEQS = "%{y:,.1f} SEQs on average, from %{customdata[0]:,} to %{customdata[1]:,}"


class _Panel(NamedTuple):
    title: str
    x: str
    y: str
    hover: str


_PANELS = (
    _Panel("SEQs asked", "outputs", "mean_seqs", _SEQS),
    _Panel("SEQs asked", "fan_in", "mean_seqs", _SEQS),
    _Panel(
        "Outputs in the largest SEQ",
        "outputs",
        "largest_seq",
        "%{y} outputs; %{customdata[2]:,} frequencies to measure in all",
    ),
    _Panel("Rows to answer them", "outputs", "hoeffding_rows", "%{y:,} rows, by Hoeffding"),
)


def cost_chart(design: QueryCosts, table: list[Record]) -> go.Figure:
    """Against outputs at the largest fan-in, and against fan-in at the most outputs."""
    last = design.points[-1]
    fan_in, outputs = last.network_class.fan_in, last.n_outputs
    figure = new_figure(height=HEIGHT + 30, dragmode=False, uirevision="size")
    figure.set_subplots(1, 4, subplot_titles=[p.title for p in _PANELS], horizontal_spacing=0.06)
    figure.update_annotations(font_size=14)
    figure.update_layout(margin_t=60, legend_y=1.1)
    for column, panel in enumerate(_PANELS, start=1):
        if panel.x == "outputs":
            lines = [line for line in table if line["fan_in"] == fan_in]
            ticks = sorted({point.n_outputs for point in design.points})
            axis: dict = {"type": "log", "tickvals": ticks, "title": f"Outputs n, at k = {fan_in}"}
        else:
            lines = [line for line in table if line["outputs"] == outputs]
            axis = {"dtick": 1, "title": f"Fan-in k, at n = {outputs}"}
        figure.add_traces(_traces(panel, lines, in_legend=column == 1), rows=1, cols=column)
        figure.update_xaxes(col=column, automargin=True, **axis)
        scale = {"type": "log", "dtick": 1} if panel.y == "mean_seqs" else {"rangemode": "tozero"}
        figure.update_yaxes(col=column, automargin=True, **scale)
    return figure


def _traces(panel: _Panel, lines: list[Record], in_legend: bool) -> list[go.Scatter]:
    def trace(name: str, learner: str, y: str, hover: str) -> go.Scatter:
        own = [line for line in lines if line["learner"] == learner]
        return go.Scatter(
            name=name,
            legendgroup=name,
            showlegend=in_legend,
            x=[line[panel.x] for line in own],
            y=[line[y] and float(line[y]) for line in own],
            customdata=[
                [line["fewest_seqs"], line["most_seqs"], float(line["frequencies"])] for line in own
            ],
            hovertemplate=f"<b>{name}</b><br>{hover}<extra></extra>",
        )

    traces = [
        trace(f"{learner.capitalize()} learner", learner, panel.y, panel.hover).update(
            mode="lines+markers", line_color=colour, marker={"symbol": symbol, "size": 8}
        )
        for learner, (colour, symbol) in _LEARNERS.items()
    ]
    if panel.y == "mean_seqs":
        bound = trace("Theorem 3.2's bound", "block", "bound", "%{y:,} SEQs")
        traces.append(bound.update(mode="lines", line={"color": GUIDE, "dash": "dot"}))
    return traces
