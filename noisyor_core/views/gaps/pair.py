"""Two networks' polynomials and their differences, as frames."""

from dataclasses import dataclass, replace
from functools import lru_cache
from uuid import uuid4

import numpy as np

from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.pairs import Search, Subset, pair_curve, search, subsets_up_to
from noisyor_core.analysis.polynomials import evaluated, q_factors
from noisyor_core.analysis.wording import biases_listed, size_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.model.equivalence import equivalent, in_output_order
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import counted
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.frames import Json, Stops
from noisyor_core.views.gaps.pictures import pair_pictures

_MOST_LISTED = 4
_EVERY_SUBSET_UP_TO = 6  # outputs
_MOST_CURVES = 255


@dataclass(frozen=True, eq=False)
class Pair:
    """Our network on the rival's outputs, and the rival. Both have p = 0 and our leak."""

    ours: Network
    theirs: Network
    whole: Network
    shared: Subset
    """The numbers of these outputs in the whole network."""
    absent: float
    search: Search
    curve: GapCurve

    def widest(self, p_off: float) -> Subset:
        """The subset that separates them best at this bias, or would at a better one."""
        if self.curve.flat:
            return tuple(range(min(self.ours.n_outputs, 3)))
        at = p_off if self.curve.at(p_off) else self.curve.best or p_off
        return self.search.subsets[self.curve.binding([at])[0]]


def pair_of(network: Network, rival: Network, absent: float) -> Pair:
    """The rival's outputs must be among the network's."""
    return _pair_of(
        network.replace(p_off=0), rival.replace(p_off=0, leak=network.common_leak), absent
    )


def pair_frames(pair: Pair, subset: Subset, p_off: float, alpha: float) -> Json:
    """What gaps/pair.js shows."""
    stops = frames.bias_stops([pair.curve], p_off), frames.alpha_stops([pair.curve.peak], alpha)
    return _frames(pair, subset, *stops)


@lru_cache(maxsize=16)
def _pair_of(whole: Network, rival: Network, absent: float) -> Pair:
    shared = tuple(j for j, name in enumerate(whole.outputs) if name in rival.outputs)
    ours = whole.subnetwork(shared)
    theirs = in_output_order(ours, rival)
    among = search(ours, theirs, _MOST_CURVES)
    if len(shared) <= _EVERY_SUBSET_UP_TO:  # also those that cannot be the largest
        among = replace(among, subsets=tuple(subsets_up_to(len(shared), range(len(shared)))))
    curve = pair_curve(ours, theirs, among.subsets if among.telling else [(0,)])
    return Pair(ours, theirs, whole, shared, absent, among, curve)


@lru_cache(maxsize=16)
def _frames(pair: Pair, subset: Subset, biases: Stops, alphas: Stops) -> Json:
    curve, names, p = pair.curve, pair.ours.outputs, np.array(biases)
    ours, theirs = (_q(network, subset, p) for network in (pair.ours, pair.theirs))
    chosen = pair_curve(pair.ours, pair.theirs, [subset]).signed(p)[0]
    gaps, top = curve(p), 1.2 * frames.tallest([curve.peak])
    widest = [
        f"on {output_set(pair.search.subsets[place], names)}" if gap else "on every subset"
        for place, gap in zip(curve.binding(p), gaps, strict=True)
    ]
    magnified = {f"×{n}": frames.linear_axis(-top / n, top / n) for n in (1, 10, 100)}
    whole = "Your network" if names == pair.whole.outputs else "Part of your network"
    return {
        "id": uuid4().hex,
        "dials": frames.dials(biases, alphas, [curve]),
        "pictures": pair_pictures(pair.ours, pair.theirs, pair.absent, pair.whole, subset),
        "titles": [whole, "The rival"],
        "verdict": _verdict(pair),
        "subset": output_set(subset, names),
        "outputs": [
            {"name": name, "number": number, "picked": j in subset}
            for j, (name, number) in enumerate(zip(names, pair.shared, strict=True))
        ],
        "axes": {"q": frames.linear_axis(0, 1), "difference": magnified},
        "q": [frames.rounded(ours), frames.rounded(theirs)],
        "chosen": frames.rounded(chosen),
        "others": _other_differences(pair, p),
        "bad": frames.bad_marks(curve),
        "atAlpha": frames.good_frames(curve, alphas),
        "atP": [
            frame
            | {"widest": widest[n], "q": [f"{ours[n]:.4f}", f"{theirs[n]:.4f}"]}
            | {"chosen": size_in_words(chosen[n]).replace("-", "−")}
            for n, frame in enumerate(frames.gap_frames(gaps, alphas))
        ],
    }


def _q(network: Network, subset: Subset, biases: Floats) -> Floats:
    return evaluated(q_factors(network, subset), biases) * (1 - network.common_leak) ** len(subset)


def _other_differences(pair: Pair, biases: Floats) -> list[Json]:
    """One line for each distinct difference that is not 0, with a subset that has it."""
    if pair.curve.flat:
        return []
    first = {d: n for n, d in reversed(list(enumerate(pair.curve.differences))) if not d.vanishes}
    lines = pair.curve.signed(biases)
    return [
        {
            "name": output_set(pair.search.subsets[n], pair.ours.outputs),
            "line": frames.rounded(lines[n]),
        }
        for n in first.values()
    ]


def _verdict(pair: Pair) -> Json:
    title, text = _case(pair)
    if pair.search.telling and pair.search.up_to:
        text += (
            f" Only subsets of up to {counted(pair.search.up_to, 'output')}, and one that tells "
            "them apart, are tried here: the pair gap may be larger."
        )
    if pair.ours.n_outputs < pair.whole.n_outputs:
        title += " on these outputs"
    if pair.curve.bad:
        title += f", except at p = {biases_listed(pair.curve.bad, _MOST_LISTED)}"
    return {"title": title, "text": text}


def _case(pair: Pair) -> tuple[str, str]:
    """Which case holds. The polynomials were compared in fractions."""
    if equivalent(pair.ours, pair.theirs):
        return "Equivalent", "They are the same network, up to renaming inputs."
    if pair.search.telling is None:
        return "Twins", "Wired differently, yet every Q_Y is the same polynomial: no data can help."
    if pair.curve.flat:
        return "Hidden by the leak", "They differ, but with a leak of 1 every output is always on."
    ends = "p = 1" if pair.curve.at(0) else "p = 0 and p = 1"
    if pair.curve.bad:
        return "Told apart", f"Their polynomials differ, but meet there and at {ends}: same draws."
    return (
        "Told apart",
        f"Their polynomials differ, and so do their draws at every bias but {ends}.",
    )
