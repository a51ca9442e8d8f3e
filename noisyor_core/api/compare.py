"""`noisyor compare` in Python."""

from dataclasses import dataclass

from noisyor_core.analysis.pairs import pair_gap, search
from noisyor_core.model.equivalence import in_output_order, renaming
from noisyor_core.model.network import Network


@dataclass(frozen=True)
class Comparison:
    """How two networks differ, at the first one's bias and leak."""

    equivalent: bool
    same_polynomials: bool
    gap: float
    """The pair gap: the largest difference in Q_Y over subsets Y."""
    subset: list[str]
    """The outputs on which the gap is reached; none if it is 0."""
    p_off: float
    subsets_up_to: int | None = None
    """If subsets were too many, the size up to which all were tried: the gap may be larger."""
    renaming: dict[str, str] | None = None
    """For equivalent networks, the second's name for each input of the first that has an edge."""


def compare(first: Network, second: Network) -> Comparison:
    """Whether they are equivalent, twins or different. Outputs are matched by name.

    >>> from noisyor_core import example
    >>> found = compare(example("triangle"), example("star"))
    >>> found.same_polynomials, round(found.gap * 65536), found.subset
    (False, 1701, ['Y1', 'Y2', 'Y3'])
    """
    second = in_output_order(first, second)
    pairs = renaming(first, second)
    if pairs is not None:
        names = {first.inputs[ours]: second.inputs[theirs] for ours, theirs in pairs.items()}
        return Comparison(True, True, 0.0, [], first.common_p_off, renaming=names)
    among = search(first, second)
    if among.telling is None:
        return Comparison(False, True, 0.0, [], first.common_p_off)
    gap, subset = pair_gap(first, second, among.subsets)
    return Comparison(
        False, False, gap, [first.outputs[j] for j in subset], first.common_p_off, among.up_to
    )
