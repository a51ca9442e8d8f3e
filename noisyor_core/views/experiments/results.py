"""A sweep's results so far, as one picture."""

from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.views.curves import curves_view
from noisyor_core.views.experiments.cost_chart import cost_chart
from noisyor_core.views.experiments.marks import Mark, Marks, chart_kind, marks_of
from noisyor_core.views.experiments.recovery_chart import recovery_chart
from noisyor_core.views.experiments.words import QUESTIONS
from noisyor_core.views.view import View

_HEIGHT = 300


def sweep_view(sweep: Sweep, marks: Marks | None = None, picked: Mark | None = None) -> View:
    """`picked` is one of the `marks`, to be ringed."""
    kind = chart_kind(sweep)
    if isinstance(sweep.design, QueryCosts):
        alt = "The number and size of each learner's questions, as networks grow."
        return curves_view(cost_chart(sweep.design, sweep.table), "cost of SEQs", alt, _HEIGHT)
    panels = recovery_chart(kind, sweep.design, marks or marks_of(sweep), picked)
    alt = f"{QUESTIONS[kind]} The share of runs that find the exact network."
    return curves_view(panels, "recovery", alt, _HEIGHT)
