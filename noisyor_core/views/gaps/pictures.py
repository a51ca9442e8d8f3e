"""Two networks drawn side by side, so that what they have in common has the same colour."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from noisyor_core.analysis.gaps import LeastGap
from noisyor_core.analysis.rivals import Contest, trimmed
from noisyor_core.analysis.wording import bias_in_words, size_in_words, tie_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.model.network import Network, checked_names
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views.curves import Dial, Json
from noisyor_core.views.diagram import diagram
from noisyor_core.views.layout import tidied
from noisyor_core.views.palette import block_mark, block_numbers

Case = tuple[Contest, NetworkClass, Network | None]
"""A contest, its class, and the network that it was found in, if any."""

_PLAIN = 200, 72
_LABELLED = 260, 120  # room for the weights
_MOST_LABELLED_EDGES = 16


def pair_pictures(
    ours: Network,
    theirs: Network,
    titles: Sequence[str],
    absent: float,
    whole: Network | None = None,
    lit: Collection[int] = (),
) -> list[Json]:
    """Our inputs keep their colours in the `whole` network. Theirs are grey unless we have them."""
    whole = whole or ours
    block_of = dict(zip(whole.inputs, block_numbers(Structure.of(whole.eta, absent)), strict=True))
    ours, theirs = (trimmed(each, range(ours.n_outputs), absent) for each in (ours, theirs))
    our_blocks = [block_of[name] for name in ours.inputs]
    unmatched: dict[bytes, list[int | None]] = {}
    for row, block in zip(ours.eta, our_blocks, strict=True):
        unmatched.setdefault(row.tobytes(), []).append(block)
    their_blocks = [(unmatched.get(row.tobytes()) or [None]).pop(0) for row in theirs.eta]
    edges = [each.eta[each.eta != absent] for each in (ours, theirs)]
    labelled = len({*edges[0], *edges[1]}) > 1 and max(map(len, edges)) <= _MOST_LABELLED_EDGES
    width, gap = _LABELLED if labelled else _PLAIN
    pictures = []
    for network, blocks, title in zip(
        (ours, theirs), (our_blocks, their_blocks), titles, strict=True
    ):
        picture = diagram(network, absent, lit, weights=labelled, width=width, gap=gap)
        for node, block in zip(picture.get("inputs", ()), blocks, strict=False):
            node["colour"] = block_mark(block)["colour"]
        pictures.append(picture | {"title": title})
    return pictures


def cases(dial: Dial, frames: Iterable[tuple[Case, Json]]) -> Json:
    """For each value of a dial, a pair and words about it. Each pair is drawn once."""
    keys, words = zip(*frames, strict=True)
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    return {
        "dial": dial.name,
        "pairs": [_drawn_pair(*key) for key in places],
        "frames": [each | {"pair": places[key]} for key, each in zip(keys, words, strict=True)],
    }


def _drawn_pair(contest: Contest, chosen: NetworkClass, whole: Network | None) -> list[Json]:
    ours, theirs = contest.networks(chosen, 0, within=whole)
    ours, theirs = ours if whole else uncrossed(ours, chosen), uncrossed(theirs, chosen)
    part = "Part of yours" if whole and whole.n_outputs > ours.n_outputs else "Yours"
    titles = [part, "Its nearest rival"] if whole else ["One network", "Another"]
    return pair_pictures(ours, theirs, titles, chosen.absent, whole, range(ours.n_outputs))


def uncrossed(network: Network, chosen: NetworkClass) -> Network:
    """Its inputs are made up, so they are numbered in the order that draws best."""
    return tidied(network, chosen.absent, keep_outputs=True).replace(inputs=None)


def closest_frames(
    curve: LeastGap, chosen: NetworkClass, whole: Network | None, biases: Sequence[float]
) -> Iterator[tuple[Case, Json]]:
    """The closest pair at each bias, and what separates the two."""
    for p_off, place, gap in zip(biases, curve.binding(biases), curve(biases), strict=True):
        contest = curve.contests[place]
        names = whole.outputs if whole else checked_names(None, len(contest.outputs), "output")
        subset = output_set(contest.outputs, names)
        if curve.twins:
            why = tie_in_words(subset)
        elif p_off == 1:
            why = "At p = 1 no input is ever on, so all networks give the same draws."
        elif p_off in (curve.bad or ()):
            why = tie_in_words(subset, p_off)
        else:
            why = f"The chance that all of {subset} is off differs by {size_in_words(gap)}."
        heading = "The closest pair" + f" at p = {bias_in_words(p_off)}" * (not curve.flat)
        asks = {"of": "network" if whole else "class"}
        yield (contest, chosen, whole), {"heading": heading, "why": why, "asks": asks}
