"""The difference between two networks' polynomials against p, magnified where they cross."""

from functools import lru_cache

import numpy as np

from noisyor_core.analysis import pairs
from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.matchup import Pair
from noisyor_core.analysis.pairs import Subset, pair_curve
from noisyor_core.analysis.polynomials import evaluated, q_factors
from noisyor_core.analysis.wording import bias_in_words, size_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.views.axes import BIAS_AXIS, linear_axis
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import (
    INK,
    Dial,
    Json,
    Look,
    cursor,
    curves_view,
    handle,
    level,
    panel,
    series,
)
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.frames import DEFAULT_ALPHA, Stops, Tab

_MOST_DRAWN = 30
_HEIGHT = 290
_DIFFERENCE = Look("Yours minus the rival's", SERIES[0], width=2.5)
_OURS, _THEIRS = Look("Yours", INK), Look("The rival's", SERIES[1], dash="7 4", width=2.5)
_GAP = Look("Pair gap: the largest", SERIES[3], width=4)


def pair_tabs(pair: Pair, subset: Subset, p_off: float, alpha: float = DEFAULT_ALPHA) -> list[Tab]:
    crossings = pair_curve(pair.ours, pair.theirs, [subset]).bad or ()
    nearest = min(pair.curve.bad or crossings, key=lambda p: abs(p - p_off), default=None)
    biases = frames.bias_stops(p_off, *crossings, *(pair.curve.bad or ()))
    alphas = frames.round_stops(frames.gap_axis([pair.curve.peak]), alpha)
    return [tab.at(p_off=p_off, band=alpha) for tab in _tabs(pair, subset, biases, alphas, nearest)]


@lru_cache(maxsize=16)
def _tabs(
    pair: Pair, subset: Subset, biases: Stops, alphas: Stops, crossing: float | None
) -> list[Tab]:
    own, x = pair_curve(pair.ours, pair.theirs, [subset]), BIAS_AXIS
    p, at = frames.bias_dial(biases, own.bad or ()), np.array(biases)
    q = [
        evaluated(q_factors(each, subset), at) * pairs.no_leak(each, subset)
        for each in (pair.ours, pair.theirs)
    ]
    differences = own.signed(at)[0]
    words = [
        f"At p = {text}, Q_Y is {ours:.4f} for yours and {theirs:.4f} for the rival: "
        + (f"{size_in_words(abs(apart), 4)} apart." if apart else "exactly the same.")
        for text, ours, theirs, apart in zip(p.texts, *q, differences, strict=True)
    ]
    panels = [_difference_panel(own, p, 0, 1, 1.15 * own.peak or 0.01, "All biases")]
    if crossing is not None and crossing in (own.bad or ()):
        panels.append(_zoomed_panel(own, p, crossing))
    y = linear_axis("Pr[all of Y is off]", 0, 1)
    both = list(zip((_OURS, _THEIRS), q, strict=True))
    lines = [series(look, x, y, zip(at, values, strict=True)) for look, values in both]
    charts = {
        "Difference": (panels, "The difference between the two polynomials, against p"),
        "Both curves": ([panel(x, y, [*lines, cursor(p, x, y, both)])], "Both polynomials"),
    }
    jumps = [("They cross at", own.bad or ())]
    tabs = [
        Tab(name, "", curves_view(shown, name.lower(), alt, _HEIGHT, [p], [(p, words)]), jumps)
        for name, (shown, alt) in charts.items()
    ]
    return tabs if pair.curve.flat else [*tabs, _every_subset(pair, p, frames.alpha_dial(alphas))]


def _zoomed_panel(own: GapCurve, p: Dial, crossing: float) -> Json:
    """As far as the nearest other zero, and so magnified that the lower of the two lobes shows."""
    room = min(abs(crossing - other) for other in {0, 1, *(own.bad or ())} - {crossing})
    lobes = (own(np.linspace(crossing, crossing + side, 30)).max() for side in (-room, room))
    title = f"Magnified at p = {bias_in_words(crossing)}"
    height = 2 * min(lobes) or own.peak
    return _difference_panel(own, p, crossing - room, crossing + room, height, title)


def _difference_panel(
    own: GapCurve, p: Dial, low: float, high: float, height: float, title: str
) -> Json:
    x, y = linear_axis("p", low, high), linear_axis("", -height, height)
    through = np.linspace(low, high, 161)
    marks = [
        level(y, 0),
        series(_DIFFERENCE, x, y, zip(through, own.signed(through)[0], strict=True)),
        frames.bad_marks(own.bad or (), x, y, 0, "Crossing"),
        cursor(p, x, y, [(_DIFFERENCE, own.signed(p.values)[0])]),
    ]
    return panel(x, y, marks, title=title)


def _every_subset(pair: Pair, p: Dial, alpha: Dial) -> Tab:
    curve, x, y = pair.curve, BIAS_AXIS, frames.gap_axis([pair.curve.peak])
    bad, gaps = curve.bad or (), curve(p.values)
    through = frames.plotted_biases(bad, curve.knots[:: 1 + len(curve.knots) // 100])
    distinct = {each: n for n, each in enumerate(curve.differences) if not each.vanishes}
    sizes = np.abs(curve.signed(through))[list(distinct.values())[:_MOST_DRAWN]]
    shading, on_alpha = frames.alpha_words(curve, alpha)
    one = Look("The difference on one set of outputs", GUIDE, width=1)
    marks = [
        shading,
        series(_GAP, x, y, zip(through, curve(through), strict=True)),
        *(series(one, x, y, zip(through, each, strict=True)) for each in sizes),
        frames.bad_marks(bad, x, y, y.low),
        handle(alpha, y, "α = {}"),
        cursor(p, x, y, [(_GAP, gaps)]),
    ]
    on_p = [
        f"At p = {text} the pair gap is {size_in_words(gap, 4)}"
        + (f", on {output_set(pair.tried.subsets[n], pair.ours.outputs)}." if gap else ".")
        for text, gap, n in zip(p.texts, gaps.tolist(), curve.binding(p.values), strict=True)
    ]
    alt = "The size of the difference on every set of outputs, against p"
    chart = curves_view(
        [panel(x, y, marks)], "pair gap", alt, 250, [p, alpha], [(p, on_p), on_alpha]
    )
    return Tab("Every set of outputs", "", chart, [("Bad biases:", bad)])
