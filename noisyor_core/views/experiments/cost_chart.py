"""The two learners side by side: how many SEQs they ask, and how large those are."""

from noisyor_core.analysis.experiments.design import Record
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.views.axes import Axis, count_axis, log_axis
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import Look, panel, series

_LEARNERS = {
    "block": Look("Block learner", SERIES[0], "circle"),
    "simple": Look("Simple learner", SERIES[1], "square"),
}
_BOUND = Look("Theorem 3.2's bound", GUIDE, dash="3 3")
_MOST_TICKS = 7

_TIPS = {
    "mean_seqs": "{mean_seqs:,.1f} SEQs on average, from {fewest_seqs:,} to {most_seqs:,}",
    "bound": "{bound:,} SEQs",
    "largest_seq": "{largest_seq} outputs; {frequencies:,.10g} frequencies in all",
}


def cost_chart(design: QueryCosts, table: list[Record]) -> list[dict]:
    """Against outputs, at the largest fan-in."""
    k, n = design.points[-1].network_class.fan_in, design.points[-1].n_outputs
    sizes = sorted({point.n_outputs for point in design.points})
    ticks = [(size, str(size)) for size in sizes[:: 1 + len(sizes) // _MOST_TICKS]]
    x = Axis(f"Outputs, with at most {k} parents each", sizes[0] / 1.2, n * 1.2, ticks, log=True)
    lines = [line for line in table if line["fan_in"] == k]
    most_seqs = max((max(line["bound"], line["most_seqs"]) for line in lines), default=10)
    return [
        _panel("Questions (SEQs) asked", lines, "mean_seqs", x, log_axis("", 1, 1.5 * most_seqs)),
        _panel("Outputs in the largest question", lines, "largest_seq", x, count_axis(n)),
    ]


def _panel(title: str, lines: list[Record], up: str, x_axis: Axis, y_axis: Axis) -> dict:
    def curve(look: Look, learner: str, column: str) -> dict:
        tip = look.label + " at m = {inputs}, n = {outputs}, k = {fan_in}\n" + _TIPS[column]
        own = [line for line in lines if line["learner"] == learner]
        points = [(line["outputs"], line[column], {"tip": tip.format_map(line)}) for line in own]
        return series(look, x_axis, y_axis, points)

    curves = [curve(look, learner, up) for learner, look in _LEARNERS.items()]
    bound = [curve(_BOUND, "block", "bound")] if up == "mean_seqs" else []
    return panel(x_axis, y_axis, curves + bound, title=title)
