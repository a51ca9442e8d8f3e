"""The two learners side by side: how many SEQs, how large, and what they would cost in rows."""

from noisyor_core.analysis.experiments.design import Record
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import Axis, Look, count_axis, log_axis, panel, series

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
    "hoeffding_rows": "{hoeffding_rows:,} rows, by Hoeffding",
}


def cost_chart(design: QueryCosts, table: list[Record]) -> list[dict]:
    """Against outputs at the largest fan-in, and against fan-in at the most outputs."""
    k, n = design.points[-1].network_class.fan_in, design.points[-1].n_outputs
    sizes = sorted({point.n_outputs for point in design.points})
    ticks = [(size, str(size)) for size in sizes[:: 1 + len(sizes) // _MOST_TICKS]]
    outputs = Axis(f"Outputs n, at k = {k}", sizes[0] / 1.2, n * 1.2, ticks, log=True)
    fan_ins = Axis(f"Fan-in k, at n = {n}", 0.8, k + 0.2, [(f, str(f)) for f in range(1, k + 1)])
    by_size = [line for line in table if line["fan_in"] == k]
    by_fan_in = [line for line in table if line["outputs"] == n]
    most_seqs = max((max(line["bound"], line["most_seqs"]) for line in table), default=10)
    seqs = log_axis("", 1, 1.5 * most_seqs)
    rows = count_axis(max((line["hoeffding_rows"] or 0 for line in by_size), default=0))
    return [
        _panel("SEQs asked", by_size, ("outputs", outputs), ("mean_seqs", seqs)),
        _panel("SEQs asked", by_fan_in, ("fan_in", fan_ins), ("mean_seqs", seqs)),
        _panel(
            "Outputs in the largest SEQ",
            by_size,
            ("outputs", outputs),
            ("largest_seq", count_axis(n)),
        ),
        _panel("Rows to answer them", by_size, ("outputs", outputs), ("hoeffding_rows", rows)),
    ]


def _panel(title: str, lines: list[Record], x: tuple[str, Axis], y: tuple[str, Axis]) -> dict:
    """`x` and `y` are each a column of the table, with its axis."""
    (across, x_axis), (up, y_axis) = x, y

    def curve(look: Look, learner: str, column: str) -> dict:
        tip = look.label + " at m = {inputs}, n = {outputs}, k = {fan_in}\n" + _TIPS[column]
        own = [line for line in lines if line["learner"] == learner and line[column] is not None]
        points = [(line[across], line[column], {"tip": tip.format_map(line)}) for line in own]
        return series(look, x_axis, y_axis, points)

    curves = [curve(look, learner, up) for learner, look in _LEARNERS.items()]
    bound = [curve(_BOUND, "block", "bound")] if up == "mean_seqs" else []
    return panel(x_axis, y_axis, curves + bound, title=title)
