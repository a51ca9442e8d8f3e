"""The curves of an experiment on recovery, and the runs behind each of their points."""

from typing import Any, NamedTuple

from noisyor_core.analysis.experiments.recovery import failed_runs
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.model.numbers import counted
from noisyor_core.views.charts import SERIES
from noisyor_core.views.curves import Look


class Curve(NamedTuple):
    method: str
    look: Look
    strict: bool = False
    """Whether a round with no YES counts as a failure, as it does in the paper."""


# An open marker rings the filled one where two curves agree.
THRESHOLD = Curve("threshold", Look("Threshold (the paper's)", SERIES[1], "square"), strict=True)
LIKELIHOOD = Curve("likelihood", Look("Likelihood", SERIES[0], "circle"))
AIDED = Curve("aided", Look("Likelihood, aided", SERIES[2], "open diamond", "2 4"))
ONE_BIAS = Curve("paper", Look("The paper's learner", SERIES[1], "square"))
FREE = Curve("free", Look("The free learner", SERIES[0], "circle"))


class Mark(NamedTuple):
    """One curve's result at one point of the design."""

    curve: Curve
    point: Any
    across: float
    """The point's place on the x axis."""
    name: str
    runs: int
    failed: list[int]

    @property
    def recovered(self) -> int:
        return self.runs - len(self.failed)

    @property
    def rate(self) -> float:
        return self.recovered / self.runs


Marks = dict[Curve, list[Mark]]


def chart_kind(sweep: Sweep) -> str:
    """The experiment's name, except that several numbers of rows against bias make a grid."""
    against = sweep.options["against"]
    return "grid" if against == "bias" and len(sweep.options["rows"]) > 1 else against


def marks_of(sweep: Sweep) -> Marks:
    design, kind = sweep.design, chart_kind(sweep)

    def placed(curve: Curve, point: Any) -> tuple[float, str]:
        if kind == "spread":
            return point, f"{curve.look.label}: spread {point:g}"
        rows = counted(point.rows, "row")
        if kind in ("rows", "uniform"):
            return point.rows, f"{curve.look.label}: {rows}"
        return point.p_off, f"{curve.look.label}: p = {point.p_off:.4g}, {rows}"

    return {
        curve: [
            Mark(curve, point, *placed(curve, point), len(runs), failed_runs(runs, curve.strict))
            for place, point in enumerate(design.points)
            if len(runs := sweep.outcomes(place, design.methods.index(curve.method)))
        ]
        for curve in (THRESHOLD, LIKELIHOOD, AIDED, ONE_BIAS, FREE)
        if curve.method in design.methods
    }
