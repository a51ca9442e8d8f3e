"""Two networks drawn side by side, so that what they have in common has the same colour."""

from collections.abc import Collection

from noisyor_core.analysis.rivals import trimmed
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.views.diagram import diagram
from noisyor_core.views.gaps.frames import Json
from noisyor_core.views.palette import block_mark, block_numbers

_PLAIN = {"width": 200, "gap": 72}
_LABELLED = {"width": 260, "gap": 120}  # room for the weights
_MOST_LABELLED_EDGES = 16


def pair_pictures(
    ours: Network,
    theirs: Network,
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
    size = _LABELLED if labelled else _PLAIN
    pictures = []
    for network, blocks in (ours, our_blocks), (theirs, their_blocks):
        picture = diagram(network, absent, lit, keep_outputs=True, weights=labelled, **size)
        for node, block in zip(picture.get("inputs", ()), blocks, strict=False):
            node |= block_mark(block)
        pictures.append(picture)
    return pictures
