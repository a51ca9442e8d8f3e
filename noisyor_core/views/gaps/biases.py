"""The class gap and the network gap as frames, with the closest pair at each bias."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from uuid import uuid4

from noisyor_core.analysis.bounds import BadMeasureBound, largest_alphas
from noisyor_core.analysis.enumeration import class_size
from noisyor_core.analysis.gaps import LeastGap, candidate_bounds, class_curve, network_curve
from noisyor_core.analysis.rivals import widest_contest
from noisyor_core.analysis.twins import find_twin
from noisyor_core.analysis.wording import (
    bias_in_words,
    count_in_words,
    rows_in_words,
    size_in_words,
)
from noisyor_core.certify.summary import output_set
from noisyor_core.errors import InputError
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, written
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.frames import Json, Stops
from noisyor_core.views.gaps.pictures import pair_pictures

_DELTAS = (0.5, 0.2, 0.1, 0.05, 0.01)
_BOUND_BIASES = tuple(step / 20 for step in range(1, 20))


class Gaps(NamedTuple):
    """Both gaps of a network in its class. One that is out of reach is the reason why."""

    network: Network
    """With p = 0, as nothing here depends on the bias in hand."""
    network_class: NetworkClass
    of_class: LeastGap | str
    of_network: LeastGap | str

    @property
    def curves(self) -> list[LeastGap]:
        return [each for each in (self.of_class, self.of_network) if isinstance(each, LeastGap)]


def gaps_of(network: Network, network_class: NetworkClass) -> Gaps:
    return _gaps_of(network.replace(p_off=0), network_class)


def bias_frames(gaps: Gaps, p_off: float, alpha: float, with_bound: bool) -> Json:
    """What gaps/biases.js shows."""
    bound = _bound(gaps.network, gaps.network_class) if with_bound else ()
    peaks = (*(top for curve in gaps.curves for top in curve.summits), max(bound, default=0))
    stops = frames.bias_stops(gaps.curves, p_off), frames.alpha_stops(peaks, alpha)
    return _frames(gaps, *stops, peaks, bound)


@lru_cache(maxsize=16)
def _gaps_of(network: Network, network_class: NetworkClass) -> Gaps:
    def attempt(find: Callable[[], LeastGap]) -> LeastGap | str:
        try:
            return find()
        except InputError as error:
            return str(error)

    return Gaps(
        network,
        network_class,
        attempt(lambda: class_curve(network_class, network.leak)),
        attempt(lambda: network_curve(network, network_class)),
    )


@lru_cache(maxsize=4)
def _bound(network: Network, network_class: NetworkClass) -> Stops:
    return tuple(frames.rounded(candidate_bounds(network, network_class, _BOUND_BIASES)))


@lru_cache(maxsize=8)
def _frames(gaps: Gaps, biases: Stops, alphas: Stops, peaks: Stops, bound: Stops) -> Json:
    k = gaps.network_class.fan_in
    widest = widest_contest(k)
    members = count_in_words(class_size(gaps.network_class, widest), "network")
    meanings = {
        "class": (
            f"How close any two networks come with {gaps.network_class} "
            f"({members} on {widest} outputs): the paper's Equation 5."
        ),
        "network": (
            f"How close any other network of the class comes to yours, on up to {k + 1} of its "
            "outputs. It is never below the class gap."
        ),
    }
    return {
        "id": uuid4().hex,
        "dials": frames.dials(biases, alphas, gaps.curves),
        "axes": {
            "Log": frames.log_axis(peaks),
            "Linear": frames.linear_axis(0, 1.15 * frames.tallest(peaks)),
        },
        "gaps": [
            {"kind": kind, "name": f"{kind.title()} gap", "meaning": meanings[kind]}
            | _gap(gaps, kind, curve, biases, alphas)
            for kind, curve in (("class", gaps.of_class), ("network", gaps.of_network))
        ],
        "bound": list(zip(_BOUND_BIASES, bound, strict=False)),
    }


def _gap(gaps: Gaps, kind: str, curve: LeastGap | str, biases: Stops, alphas: Stops) -> Json:
    if isinstance(curve, str):
        return {"note": f"The {kind} gap is out of reach. {curve}", "refused": True}
    whole = gaps.network if kind == "network" else None
    closest = curve.binding(biases)
    cases = {place: _case(curve, place, gaps.network_class, whole) for place in set(closest)}
    heights = curve(biases)
    tested = frequencies_tested(gaps.network_class.fan_in, gaps.network.n_outputs)
    content = {
        "cases": cases,
        "atP": [
            frame
            | {"case": place, "why": _why(cases[place]["subset"], gap, p, curve)}
            | {"rows": rows_in_words(hoeffding_rows(gap, tested))}
            for frame, place, p, gap in zip(
                frames.gap_frames(heights, alphas), closest, biases, heights.tolist(), strict=True
            )
        ],
    }
    if curve.flat:
        return content | {"note": _why_flat(gaps, kind, curve)}
    outputs = counted(gaps.network.n_outputs, "output")
    hoeffding = (
        f"They keep the T = {tested:,} frequencies tested for {outputs} within half this gap, "
        f"with chance {1 - DELTA:g}: (2/gap²)·ln(2T/{DELTA})."
    )
    return content | {"hoeffding": hoeffding} | _across_alphas(curve, alphas) | _outline(curve)


def _outline(curve: LeastGap) -> Json:
    drawn, best = frames.plotted_biases(curve), round(curve.best or 0, 4)
    return {
        "line": [drawn.round(8).tolist(), frames.rounded(curve(drawn))],
        "bad": frames.bad_marks(curve),
        "best": {"p": best, "gap": curve.peak, "text": bias_in_words(best)},
        "peak": size_in_words(curve.peak),
    }


def _across_alphas(curve: LeastGap, alphas: Stops) -> Json:
    theorem = BadMeasureBound.of(curve)
    bounds = [theorem.at(alpha) for alpha in alphas]
    c = size_in_words(10**theorem.log10_c) if theorem.log10_c > -300 else "below 10⁻³⁰⁰"
    return {
        "atAlpha": [
            frame | {"bound": size_in_words(bound), "empty": bound >= 1}
            for frame, bound in zip(frames.good_frames(curve, alphas), bounds, strict=True)
        ],
        "theorem": f"8dr(α/2c)^(1/d), for r = {theorem.r:,} differences of polynomials, degree "
        f"d ≤ {theorem.d:,}, leading coefficient c ≥ {c}.",
        "largest": [
            {"delta": f"{delta:g}", "alpha": alpha, "text": size_in_words(alpha)}
            for delta, alpha in zip(_DELTAS, _largest(curve), strict=True)
        ],
    }


@lru_cache(maxsize=16)
def _largest(curve: LeastGap) -> list[float]:
    return largest_alphas(curve, _DELTAS, tolerance=1e-4)


def _case(curve: LeastGap, place: int, network_class: NetworkClass, whole: Network | None) -> Json:
    ours, theirs = curve.contests[place].networks(network_class, 0, within=whole)
    every = range(ours.n_outputs)
    weight, *others = {*ours.weights, *theirs.weights} - {network_class.absent}
    edges = "Numbers are η." if others else f"Every edge has η = {written(weight)}."
    return {
        "pictures": pair_pictures(ours, theirs, network_class.absent, whole, lit=every),
        "titles": ["Part of yours", "Its nearest rival"] if whole else ["One network", "Another"],
        "legend": f"A grey input has no match in the first. {edges}",
        "subset": output_set(every, ours.outputs),
    }


def _why(subset: str, gap: float, p_off: float, curve: LeastGap) -> str:
    if curve.twins:
        return f"Twins on {subset}: wired differently, with the same draws at every p."
    if p_off == 1:
        return "At p = 1 no input is ever on, so all networks give the same draws."
    if gap == 0:
        return f"A bad bias: here these two give exactly the same draws on {subset}."
    return f"Only Y = {subset} separates them: Pr[all of Y is 0] differs by {size_in_words(gap)}."


def _why_flat(gaps: Gaps, kind: str, curve: LeastGap) -> str:
    if curve.twins is None:
        return "With a leak of 1 every output is always on, so the gap is 0 at every p."
    if kind == "class":
        return (
            "This class has twins, such as the pair shown: different networks with the same "
            "polynomials. So its gap is 0 at every p, and no bias is good for the whole class. "
            "With one weight per output, or per input, there are no twins."
        )
    start = "Part of your network has a twin, shown here, so its gap is 0 at every p."
    try:
        twin = find_twin(gaps.network, gaps.network_class)
    except InputError as error:
        return f"{start} Whether the whole has one is out of reach. {error}"
    if twin:
        return f"{start} The whole network has a twin too: no data can single it out."
    return f"{start} Its other outputs break the tie, so the learner can still find it."
