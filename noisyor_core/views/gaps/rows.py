"""The rows that a network needs against p, beside Hoeffding's number, and near a bad bias."""

import math
from functools import lru_cache

import numpy as np

from noisyor_core.analysis.bad_biases import Parity, parities
from noisyor_core.analysis.gaps import LeastGap, network_curve
from noisyor_core.analysis.rows import RowsCurve, rows_curve, within_reach
from noisyor_core.analysis.wording import (
    TWINS,
    about_rows,
    bias_in_words,
    rows_in_words,
    size_in_words,
)
from noisyor_core.errors import InputError
from noisyor_core.model.network import Floats, Network
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows
from noisyor_core.views.axes import BIAS_AXIS, log_axis, short
from noisyor_core.views.charts import SERIES
from noisyor_core.views.curves import INK, Dial, Look, cursor, curves_view, handle, panel, series
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.bad_biases import parity_frame
from noisyor_core.views.gaps.frames import Stops, Tab, tabs_view
from noisyor_core.views.gaps.nearing import distance_tab
from noisyor_core.views.gaps.pictures import cases, closest_frames
from noisyor_core.views.view import View

Points = tuple[tuple[float, float], ...]

_PREDICTED = Look("Predicted", SERIES[0], width=2.5)
_HOEFFDING = Look("Hoeffding's bound", SERIES[1], dash="7 4")
_SIMULATED = Look("Simulated", INK, "open diamond", width=0)
_NOTE = (
    "The rows that the learner needs to find your network, 9 times in 10. A wider gap needs fewer, "
    "so having enough rows is like having a gap of α. Hoeffding's bound is what the paper's proof "
    "asks for."
)


def rows_view(
    network: Network, chosen: NetworkClass | None = None, rows: int = 4000, simulated: Points = ()
) -> View:
    """`simulated` holds points (p, rows). Unequal biases or leaks give way to their means."""
    chosen, tied = chosen or network_class(like=network), network.tied()
    tabs = [rows_tab(tied, chosen, rows, simulated), nearing_tab(tied, chosen)]
    return tabs_view(filter(None, tabs), "The rows that the learner needs, against the bias p")


def nearing_view(network: Network, chosen: NetworkClass | None = None) -> View:
    """On log axes, the rows against the distance to a bad bias: the network's, or its class's."""
    tab = nearing_tab(network.tied(), chosen or network_class(like=network))
    if tab is None:
        raise InputError("No bad bias is known for this network, so there is none to near.")
    return tabs_view([tab], "The rows that the learner needs, near a bad bias")


def rows_tab(network: Network, chosen: NetworkClass, rows: int, simulated: Points = ()) -> Tab:
    try:
        curve = rows_curve(network, chosen)
    except InputError as error:
        return Tab("Every bias", f"The rows cannot be predicted. {error}")
    p_off, rows = network.common_p_off, max(rows, 1)
    biases = frames.bias_stops(p_off, curve.cheapest, *curve.bad, *_class_bad(chosen))
    tab = _rows_tab(network.replace(p_off=0), chosen, biases, rows, simulated)
    return tab.at(p_off=p_off, rows=rows)


def nearing_tab(network: Network, chosen: NetworkClass) -> Tab | None:
    """For the nearest of the network's own bad biases, or else for one of its class."""
    try:
        curve, whose = rows_curve(network, chosen), "your network"
        if curve.cheapest is None or not (known := curve.bad or _class_bad(chosen)):
            return None
        bad = min(known, key=lambda p_off: abs(p_off - network.common_p_off))
        if not curve.bad:
            other, _ = _class_bad(chosen)[bad].contest.networks(chosen, bad, network.common_leak)
            curve, whose = rows_curve(other, chosen), "another network of your class"
    except InputError:
        return None
    return distance_tab(curve, bad, whose)


@lru_cache(maxsize=16)
def _class_bad(chosen: NetworkClass) -> dict[float, Parity]:
    """The bad biases that need no search of the class: those within one weight."""
    weights = chosen.weights if chosen.absent == 1 else ()
    return {p: each for w in weights for each in parities(chosen.fan_in, w) for p in each.bad}


@lru_cache(maxsize=8)
def _rows_tab(
    network: Network, chosen: NetworkClass, biases: Stops, rows: int, simulated: Points
) -> Tab:
    curve, others = rows_curve(network, chosen), _class_bad(chosen)
    p = frames.bias_dial(biases, {*curve.bad, *others})
    try:
        gap = network_curve(network, chosen)
    except InputError:
        gap = None
    closest = None
    if gap is not None:
        elsewhere = {at: parity_frame(others[at], at) for at in others.keys() - {*curve.bad}}
        own = zip(biases, closest_frames(gap, chosen, network, biases), strict=True)
        closest = cases(p, (elsewhere.get(at, frame) for at, frame in own))
    if curve.cheapest is None:
        why = (
            f"It has a twin. {TWINS}"
            if gap and gap.twins
            else "Another gives all but the same draws."
        )
        return Tab("Every bias", f"No number of rows finds this network. {why}", cases=closest)

    grid = frames.plotted_biases(curve.bad, biases)
    needed, bound, stops = (
        curve(grid),
        _hoeffding(gap, network, chosen, grid),
        grid.searchsorted(biases),
    )
    top = max(1e4 * needed.min(), 30 * np.nan_to_num(bound.min(), posinf=0), 3 * rows)
    x, y = BIAS_AXIS, log_axis("Rows", max(min(needed.min(), rows) / 3, 0.8), min(top, 1e30))
    counts = [round(n) for n in frames.round_stops(y, rows) if n == round(n)]
    had = Dial(
        "rows", "Rows that you have", counts, [f"{n:,}" if n < 1e7 else short(n) for n in counts]
    )
    goods = [within_reach(grid, needed, count) for count in counts]
    marks = [
        frames.good_biases(had, "Good: your rows are enough", goods),
        series(_PREDICTED, x, y, zip(grid, needed, strict=True)),
        *[series(_HOEFFDING, x, y, zip(grid, bound, strict=True))] * bool(bound.min() < math.inf),
        *[series(_SIMULATED, x, y, [(*at, {"tip": about_rows(at[1])}) for at in simulated])]
        * bool(simulated),
        frames.bad_marks(curve.bad, x, y, y.low),
        handle(had, y, "{} rows"),
        cursor(p, x, y, [(_PREDICTED, needed[stops])]),
        series(Look("Cheapest", INK, "star", width=0), x, y, [(curve.cheapest, needed.min())]),
    ]
    on_p = [_cost(curve, grid[n], needed[n], bound[n]) for n in stops]
    pairs = zip(counts, goods, strict=True)
    on_rows = [f"With {rows_in_words(n)}, {frames.good_in_words(good)}." for n, good in pairs]
    alt = "The rows needed against p, on a log axis: predicted, and by Hoeffding's bound"
    chart = curves_view(
        [panel(x, y, marks)], "rows", alt, 310, [p, had], [(p, on_p), (had, on_rows)]
    )
    jumps = [
        ("Cheapest p:", [curve.cheapest]),
        ("Bad biases, where a rival gives the same draws:", curve.bad),
        ("Bad for some networks, but not for yours:", sorted(others.keys() - {*curve.bad})),
    ]
    return Tab("Every bias", _NOTE, chart, jumps, closest)


def _hoeffding(gap: LeastGap | None, network: Network, chosen: NetworkClass, p: Floats) -> Floats:
    tested = frequencies_tested(chosen.fan_in, network.n_outputs)
    gaps = gap(p).tolist() if gap else [0] * len(p)
    return np.array([hoeffding_rows(each, tested) or math.inf for each in gaps], dtype=float)


def _cost(curve: RowsCurve, p_off: float, needed: float, bound: float) -> str:
    start = f"At p = {bias_in_words(p_off)}"
    if p_off in curve.bad:
        return f"{start}, a bad bias, the rows needed grow without bound from either side."
    if needed == math.inf:
        return f"{start} no number of rows is enough."
    looser = f" Hoeffding's bound asks for {size_in_words(bound / needed, 2)} times as many."
    return f"{start} it needs {about_rows(needed)}." + (looser if bound < math.inf else "")
