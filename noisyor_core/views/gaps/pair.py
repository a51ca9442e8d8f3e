"""Two networks side by side, with their factors and whether data can tell them apart."""

from functools import lru_cache

from noisyor_core.analysis.matchup import Pair, pair_of
from noisyor_core.analysis.pairs import Subset
from noisyor_core.analysis.wording import TWINS, biases_listed
from noisyor_core.certify.summary import output_set
from noisyor_core.model.equivalence import equivalent
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.views.curves import Json
from noisyor_core.views.gaps.differences import pair_tabs
from noisyor_core.views.gaps.factors import factor_chips
from noisyor_core.views.gaps.frames import DEFAULT_ALPHA, tabs_view
from noisyor_core.views.gaps.pictures import pair_pictures
from noisyor_core.views.view import View

_MOST_LISTED = 4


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


@lru_cache(maxsize=16)
def _sides(pair: Pair, subset: Subset, absent: float) -> Json:
    ours, theirs = pair.ours, pair.theirs
    whole = "Your network" if ours.outputs == pair.whole.outputs else "Part of your network"
    factors = [factor_chips(ours, theirs, subset), factor_chips(theirs, ours, subset)]
    key = " A factor marked = is in both networks." * any(chip["matched"] for chip in factors[0])
    return {
        "verdict": _verdict(pair),
        "pictures": pair_pictures(ours, theirs, [whole, "The rival"], absent, pair.whole, subset),
        "factors": factors,
        "meaning": f"Q_Y is the chance that all of Y = {output_set(subset, ours.outputs)} is off. "
        "Each input that feeds Y gives it a factor: the input is off (p), or it is on (1−p) and "
        f"all its edges into Y fail.{key}",
        "outputs": [
            {"name": name, "number": number, "picked": j in subset}
            for j, (name, number) in enumerate(zip(ours.outputs, pair.shared, strict=True))
        ],
    }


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
