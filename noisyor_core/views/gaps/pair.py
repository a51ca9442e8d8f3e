"""Two networks' polynomials: their factors, their difference, and where they cross."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from noisyor_core.analysis import pairs
from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.pairs import Subset, SubsetsTried, pair_curve
from noisyor_core.analysis.polynomials import evaluated, q_factors
from noisyor_core.analysis.wording import TWINS, bias_in_words, biases_listed, size_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.model.equivalence import equivalent, in_output_order
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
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
from noisyor_core.views.gaps.factors import factor_chips
from noisyor_core.views.gaps.frames import DEFAULT_ALPHA, Stops, Tab, tabs_view
from noisyor_core.views.gaps.pictures import pair_pictures
from noisyor_core.views.view import View

_MOST_LISTED = 4
_EVERY_SUBSET_UP_TO = 6  # outputs
_MOST_CURVES, _MOST_DRAWN = 255, 30
_HEIGHT = 290
_DIFFERENCE = Look("Yours minus the rival's", SERIES[0], width=2.5)
_OURS, _THEIRS = Look("Yours", INK), Look("The rival's", SERIES[1], dash="7 4", width=2.5)
_GAP = Look("Pair gap: the largest", SERIES[3], width=4)


@dataclass(frozen=True, eq=False)
class Pair:
    """Our network on the rival's outputs, and the rival. Both have p = 0 and our leaks."""

    ours: Network
    theirs: Network
    whole: Network
    shared: Subset
    """The numbers of these outputs in the whole network."""
    tried: SubsetsTried
    curve: GapCurve

    def widest(self, p_off: float) -> Subset:
        """The subset that separates them best at this bias, or would at a better one."""
        if self.curve.flat:
            return tuple(range(min(self.ours.n_outputs, 3)))
        at = p_off if self.curve.at(p_off) else self.curve.best or p_off
        return self.tried.subsets[self.curve.binding([at])[0]]


def pair_of(network: Network, rival: Network) -> Pair:
    """The rival's outputs must be among the network's."""
    return _pair_of(network.replace(p_off=0), rival.replace(p_off=0, leak=0))


def pair_view(
    network: Network,
    rival: Network,
    subset: Subset | None = None,
    alpha: float = DEFAULT_ALPHA,
    absent: float = 1.0,
) -> View:
    """`subset` numbers outputs of the first network. Every input has the one bias of the dial."""
    pair = pair_of(network, rival)
    own = tuple(pair.shared.index(j) for j in subset or () if j in pair.shared)
    own = own or pair.widest(network.tied().common_p_off)
    tabs = pair_tabs(pair, own, network.tied().common_p_off, alpha)
    return tabs_view(tabs, "Two networks and their polynomials", pair=_sides(pair, own, absent))


def pair_tabs(pair: Pair, subset: Subset, p_off: float, alpha: float = DEFAULT_ALPHA) -> list[Tab]:
    crossings = pair_curve(pair.ours, pair.theirs, [subset]).bad or ()
    nearest = min(pair.curve.bad or crossings, key=lambda p: abs(p - p_off), default=None)
    biases = frames.bias_stops(p_off, *crossings, *(pair.curve.bad or ()))
    alphas = frames.round_stops(frames.gap_axis([pair.curve.peak]), alpha)
    return [tab.at(p_off=p_off, band=alpha) for tab in _tabs(pair, subset, biases, alphas, nearest)]


@lru_cache(maxsize=16)
def _pair_of(whole: Network, rival: Network) -> Pair:
    shared = tuple(j for j, name in enumerate(whole.outputs) if name in rival.outputs)
    ours = whole.subnetwork(shared)
    theirs = in_output_order(ours, rival).replace(leak=ours.leak)
    tried = pairs.subsets_to_try(ours, theirs, _MOST_CURVES)
    if len(shared) <= _EVERY_SUBSET_UP_TO:  # also those that cannot be the largest
        tried = replace(tried, subsets=tuple(pairs.subsets_up_to(len(shared), range(len(shared)))))
    curve = pair_curve(ours, theirs, tried.subsets if tried.telling else [(0,)])
    return Pair(ours, theirs, whole, shared, tried, curve)


@lru_cache(maxsize=16)
def _sides(pair: Pair, subset: Subset, absent: float) -> Json:
    ours, theirs = pair.ours, pair.theirs
    whole = "Your network" if ours.outputs == pair.whole.outputs else "Part of your network"
    return {
        "verdict": _verdict(pair),
        "pictures": pair_pictures(ours, theirs, absent, pair.whole, subset),
        "titles": [whole, "The rival"],
        "factors": [factor_chips(ours, theirs, subset), factor_chips(theirs, ours, subset)],
        "meaning": f"Q_Y is the chance that all of Y = {output_set(subset, ours.outputs)} is off. "
        "Each input that feeds Y gives it a factor: the input is off (p), or it is on (1−p) and "
        "all its edges into Y fail. A factor marked = is in both networks.",
        "outputs": [
            {"name": name, "number": number, "picked": j in subset}
            for j, (name, number) in enumerate(zip(ours.outputs, pair.shared, strict=True))
        ],
    }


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


def _verdict(pair: Pair) -> Json:
    """The polynomials were compared in fractions."""
    title, text = "Told apart", "Their polynomials differ, so enough draws tell them apart."
    if equivalent(pair.ours, pair.theirs):
        title, text = "Equivalent", "They are the same network, up to renaming inputs."
    elif pair.tried.telling is None:
        title, text = "Twins", f"{TWINS} Whichever outputs you pick, their factors match."
    elif pair.curve.flat:
        title, text = "Hidden by the leak", "They differ only where an output is always on."
    elif pair.tried.up_to:
        text += f" Only sets of up to {counted(pair.tried.up_to, 'output')}, and one that tells "
        text += "them apart, are tried here: the pair gap may be larger."
    if pair.ours.n_outputs < pair.whole.n_outputs:
        title += " on these outputs"
    if pair.curve.bad:
        title += f", except at p = {biases_listed(pair.curve.bad, _MOST_LISTED)}"
        text = "Their polynomials differ, but cross there: at a bad bias the draws are the same."
    return {"title": title, "text": text}
