"""The curves of a recovery experiment, and the runs behind each of their points."""

from typing import NamedTuple

from noisyor_core.analysis.experiments.recovery import Point, Recovery, failed_runs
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
PAPER = Curve("threshold", Look("Threshold (the paper's)", SERIES[1], "square"), strict=True)
RESCUED = Curve("threshold", Look("Threshold, or nearest", SERIES[3], "open square", "7 5"))
LIKELIHOOD = Curve("likelihood", Look("Likelihood", SERIES[0], "circle"))
AIDED = Curve("aided", Look("Likelihood, aided", SERIES[2], "open diamond", "2 4"))


class Mark(NamedTuple):
    """One curve's result at one point."""

    curve: Curve
    point: Point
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


def marks_of(sweep: Sweep, design: Recovery) -> Marks:
    def name(curve: Curve, point: Point) -> str:
        is_bias = sweep.options["against"] == "bias"
        at = f"p = {point.p_off:.4g}" if is_bias else counted(point.rows, "row")
        return f"{curve.look.label}: {at}"

    return {
        curve: [
            Mark(curve, point, name(curve, point), len(runs), failed_runs(runs, curve.strict))
            for place, point in enumerate(design.points)
            if len(runs := sweep.outcomes(place, design.methods.index(curve.method)))
        ]
        for curve in (PAPER, RESCUED, LIKELIHOOD, AIDED)
    }
