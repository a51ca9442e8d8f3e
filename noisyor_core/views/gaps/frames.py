"""What the views of gaps share: their dials, and the tabs that gaps/gaps.js shows."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from noisyor_core.analysis.curves import GapCurve, Interval, measure
from noisyor_core.analysis.wording import bias_in_words, intervals_listed, size_in_words
from noisyor_core.errors import InputError
from noisyor_core.model.network import Floats
from noisyor_core.views.axes import BIAS_AXIS, P_TITLE, Axis, log_axis
from noisyor_core.views.curves import BAD, GOOD, PLOTTER, Dial, Json, Look, moving, series, spans
from noisyor_core.views.figure import plotly_figure
from noisyor_core.views.view import View, Viewer

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Stops = tuple[float, ...]

DEFAULT_ALPHA = 0.01

_BIAS_STEPS = 200
_LEAST_DECADES, _MOST_DECADES = 5, 10
_TWO_DIGITS = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90)
_NO_PEAK = 0.02  # the height of a plot in which every gap is 0
_LEAST_PEAK = 1e-200
_MOST_LISTED = 3
_MOST_MARKED = 60

_VIEWER = Viewer(
    "gaps",
    *PLOTTER,
    *("figures/diagram.js", "figures/diagram.css", "gaps/sides.js", "gaps/gaps.js"),
    "gaps/gaps.css",
)


class Tab(NamedTuple):
    """A chart with its dials and words, and what stands around it."""

    name: str
    note: str
    """What the chart shows, or why there is none."""
    chart: View | None = None
    jumps: Sequence[tuple[str, Sequence[float]]] = ()
    """Biases to go to by a click, under their headings."""
    cases: Json | None = None
    """A pair of networks for each value of a dial, from `pictures.cases`."""

    def at(self, **values: float) -> "Tab":
        """With its dials at these values. The frames are shared, so this costs nothing."""
        if self.chart is None:
            return self
        dials = [
            dial | {"start": dial["values"].index(values[dial["name"]])}
            if dial["name"] in values
            else dial
            for dial in self.chart.data["dials"]
        ]
        data = self.chart.data | {"dials": dials}
        return self._replace(chart=View(self.chart.viewer, data, self.chart.title))


def tabs_view(tabs: Iterable[Tab], title: str, **more: Any) -> View:
    shown = [tab._asdict() | {"chart": tab.chart and tab.chart.data} for tab in tabs]
    return View(_VIEWER, {"tabs": shown} | more, title)


def figure_of(view: View) -> "Figure":
    """The chart of the first tab as a Plotly figure. If it has none, the InputError says why."""
    first = view.data["tabs"][0]
    if first["chart"] is None:
        raise InputError(f"There is no curve to draw. {first['note']}")
    return plotly_figure(View(view.viewer, first["chart"], view.title))


def bias_stops(*special: float | None) -> Stops:
    """An even grid, and these."""
    grid = {step / _BIAS_STEPS for step in range(_BIAS_STEPS + 1)}
    return tuple(sorted(grid | {p_off for p_off in special if p_off is not None}))


def bias_dial(biases: Stops, bad: Iterable[float]) -> Dial:
    sticky = [biases.index(p_off) for p_off in bad]
    return Dial("p_off", P_TITLE, biases, [bias_in_words(p) for p in biases], sticky=sticky)


def round_stops(axis: Axis, own: float) -> Stops:
    """Round numbers across a log axis, and the one in hand."""
    powers = range(math.floor(math.log10(axis.low)), math.ceil(math.log10(axis.high)))
    stops = (float(f"{digits}e{power - 1}") for power in powers for digits in _TWO_DIGITS)
    return tuple(sorted({stop for stop in stops if axis.low <= stop <= axis.high} | {own}))


def alpha_dial(alphas: Stops) -> Dial:
    return Dial("band", "α = least gap wanted", alphas, [f"{alpha:.4g}" for alpha in alphas])


def plotted_biases(bad: Sequence[float], corners: Iterable[float] = ()) -> Floats:
    """Where to draw a curve: through its corners, and far enough into each dip for a log axis."""
    near = np.logspace(-2, -7, 11 if len(bad) <= _MOST_MARKED else 2)
    dips = np.add.outer([0, *bad, 1], [*-near, 0, *near]).ravel()
    return np.unique(np.clip([*bias_stops(), *corners, *dips], 0, 1))


def gap_axis(peaks: Iterable[float]) -> Axis:
    """From below the lowest hill, if it can be, to above the highest."""
    seen = [peak for peak in peaks if peak > _LEAST_PEAK] or [_NO_PEAK]
    top, lowest = math.ceil(math.log10(max(seen))), math.floor(math.log10(min(seen)))
    decades = min(max(top - lowest + 1, _LEAST_DECADES), _MOST_DECADES)
    return log_axis("Gap", 10.0 ** (top - decades), min(3 * max(seen), 1), size_in_words)


def good_biases(dial: Dial, label: str, goods: Iterable[Sequence[Interval]]) -> Json:
    """The shading that follows a dial."""
    look = Look(label, GOOD, filled=True)
    return moving(dial, ([spans(look, BIAS_AXIS, good)] for good in goods))


def good_in_words(good: Sequence[Interval]) -> str:
    if not good:
        return "no bias is good"
    listed = intervals_listed(good, _MOST_LISTED, places=3)
    return f"the good biases are {listed}: {measure(good):.1%} of all"


def alpha_words(curve: GapCurve, dial: Dial) -> tuple[Json, tuple[Dial, list[str]]]:
    """The shading of the α-good biases, and a sentence on them."""
    goods = curve.good_for_each(dial.values)
    pairs = zip(dial.texts, goods, strict=True)
    words = [f"If the gap must reach α = {text}, {good_in_words(good)}." for text, good in pairs]
    return good_biases(dial, "Good: the gap reaches α", goods), (dial, words)


def bad_marks(
    bad: Sequence[float], x: Axis, y: Axis, height: float, label: str = "Bad bias"
) -> Json:
    """A cross at each bad bias on the axis, labelled if they are few."""
    key = "text" if len(bad) <= _MOST_LISTED else "tip"
    points = [(p, height, {key: bias_in_words(p)}) for p in bad if x.low <= p <= x.high]
    return series(Look(label * bool(points), BAD, "cross", width=0), x, y, points)
