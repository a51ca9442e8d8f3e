"""The class gap and the network gap against p, with the closest pair at each bias."""

from collections.abc import Callable
from functools import lru_cache

from noisyor_core.analysis.gaps import LeastGap, candidate_bounds, class_curve, network_curve
from noisyor_core.analysis.twins import find_twin
from noisyor_core.analysis.wording import size_in_words
from noisyor_core.errors import InputError
from noisyor_core.model.network import DEFAULT_P_OFF, Network
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.views.axes import BIAS_AXIS
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import INK, Look, cursor, curves_view, handle, panel, series
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.frames import DEFAULT_ALPHA, Stops, Tab, tabs_view
from noisyor_core.views.gaps.pictures import cases, closest_frames
from noisyor_core.views.view import View

_BOUND_BIASES = tuple(step / 20 for step in range(1, 20))
_BOUND = Look("Upper bound: the learner's own wrong candidates", GUIDE, "triangle", width=0)
_LOOKS = {
    "class": Look("Class gap", SERIES[0], width=2.5),
    "network": Look("Network gap", SERIES[1], dash="7 4", width=2.5),
}
_MEANINGS = {
    "class": "How close any two networks with {} come.",
    "network": "How close any other network with {} comes to yours, on a few of its outputs.",
}
_GAP = (
    "Two networks are as far apart as their largest difference in the chance that some outputs "
    "are all off. Drag p across, and α up or down."
)


def gap_view(
    network: Network,
    chosen: NetworkClass | None = None,
    alpha: float = DEFAULT_ALPHA,
    with_bound: bool = False,
) -> View:
    """Both gaps. A network with unequal biases or leaks is shown with their means."""
    chosen, tied = chosen or network_class(like=network), network.tied()
    tabs = gap_tabs(tied, chosen, tied.common_leak, tied.common_p_off, alpha, with_bound)
    return tabs_view(tabs, "The class gap and the network gap against the bias p")


def gap_tabs(
    network: Network | None,
    chosen: NetworkClass,
    leak: float = 0.0,
    p_off: float = DEFAULT_P_OFF,
    alpha: float = DEFAULT_ALPHA,
    with_bound: bool = False,
) -> list[Tab]:
    """One for the class gap and, given a network, one for its gap."""
    network = network and network.replace(p_off=0)  # nothing below depends on the bias in hand
    curves = [c for c in gaps_of(network, chosen, leak).values() if isinstance(c, LeastGap)]
    bound = _bound(network, chosen) if network and with_bound else ()
    peaks = (*(top for curve in curves for top in curve.summits), max(bound, default=0))
    biases = frames.bias_stops(p_off, *(p for c in curves for p in (*(c.bad or ()), _best(c))))
    alphas = frames.round_stops(frames.gap_axis(peaks), alpha)
    tabs = _tabs(network, chosen, leak, biases, alphas, peaks, bound)
    return [tab.at(p_off=p_off, band=alpha) for tab in tabs]


@lru_cache(maxsize=16)  # a refusal is remembered too, as it may take a search to reach it
def gaps_of(
    network: Network | None, chosen: NetworkClass, leak: float
) -> dict[str, LeastGap | str]:
    """Each gap, or the reason why it is out of reach."""

    def attempt(find: Callable[[], LeastGap]) -> LeastGap | str:
        try:
            return find()
        except InputError as error:
            return str(error)

    of_class = {"class": attempt(lambda: class_curve(chosen, leak))}
    return of_class | (
        {"network": attempt(lambda: network_curve(network, chosen))} if network else {}
    )


@lru_cache(maxsize=4)
def _bound(network: Network, chosen: NetworkClass) -> Stops:
    return tuple(candidate_bounds(network, chosen, _BOUND_BIASES).tolist())


def _best(curve: LeastGap) -> float:
    return round(curve.best or 0, 3)


@lru_cache(maxsize=8)
def _tabs(
    network: Network | None,
    chosen: NetworkClass,
    leak: float,
    biases: Stops,
    alphas: Stops,
    peaks: Stops,
    bound: Stops,
) -> list[Tab]:
    found, x, y = gaps_of(network, chosen, leak), BIAS_AXIS, frames.gap_axis(peaks)
    drawn = {of: c for of, c in found.items() if isinstance(c, LeastGap) and not c.flat}
    p = frames.bias_dial(biases, {bad for curve in drawn.values() for bad in curve.bad or ()})
    alpha = frames.alpha_dial(alphas)
    lines = [series(_BOUND, x, y, zip(_BOUND_BIASES, bound, strict=True))] if bound else []
    for of, each in drawn.items():
        through = frames.plotted_biases(each.bad or (), each.knots)
        lines.append(series(_LOOKS[of], x, y, zip(through, each(through), strict=True)))

    def tab(of: str, curve: LeastGap | str) -> Tab:
        name, alt = _LOOKS[of].label, f"The {of} gap against p, on a log axis"
        if isinstance(curve, str):
            note = f"The {of} gap is out of reach. {curve}"
            chart = curves_view([panel(x, y, lines)], "gaps", alt) if bound else None
            return Tab(name, note + " It lies at or below each triangle." * bool(bound), chart)
        whole = network if of == "network" else None
        closest = cases(p, closest_frames(curve, chosen, whole, biases))
        if curve.flat:
            return Tab(name, _why_flat(curve, chosen, whole), cases=closest)
        heights, bad = curve(biases), curve.bad or ()
        shading, on_alpha = frames.alpha_words(curve, alpha)
        pairs = zip(p.texts, heights.tolist(), strict=True)
        on_p = [f"At p = {at} the {of} gap is {size_in_words(gap, 4)}." for at, gap in pairs]
        marks = [
            shading,
            *lines,
            frames.bad_marks(bad, x, y, y.low),
            handle(alpha, y, "α = {}"),
            cursor(p, x, y, [(_LOOKS[of], heights)]),
            series(Look("Widest", INK, "star", width=0), x, y, [(curve.best, curve.peak)]),
        ]
        chart = curves_view(
            [panel(x, y, marks)], "gaps", alt, 310, [p, alpha], [(p, on_p), on_alpha]
        )
        jumps = [("Widest at", [_best(curve)]), ("Bad biases, where it is 0:", bad)]
        return Tab(name, f"{_MEANINGS[of].format(chosen)} {_GAP}", chart, jumps, closest)

    return [tab(of, curve) for of, curve in found.items()]


def _why_flat(curve: LeastGap, chosen: NetworkClass, whole: Network | None) -> str:
    if curve.twins is None:
        return "With a leak of 1 every output is always on, so the gap is 0 at every p."
    if whole is None:
        return (
            "This class has twins, such as the pair shown. So its gap is 0 at every p, and no bias "
            "is good for the whole class. With one weight per output, or per input, there are none."
        )
    start = "Part of your network has a twin, shown here, so its gap is 0 at every p."
    try:
        twin = find_twin(whole, chosen)
    except InputError as error:
        return f"{start} Whether the whole has one is out of reach. {error}"
    if twin:
        return f"{start} The whole network has a twin too: no data can single it out."
    return f"{start} Its other outputs break the tie, so the learner can still find it."
