"""Q_Y as its factors, each with the inputs that give it, set against another network's."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from noisyor_core.analysis.pairs import Subset, no_leak
from noisyor_core.analysis.polynomials import all_fail, q_factors
from noisyor_core.analysis.wording import exactly, factor_in_words
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.views.curves import Json

_MOST_FACTORS = 8
_MOST_NAMED = 4
_LONGEST = 9  # letters of a number


def factor_chips(network: Network, other: Network, subset: Subset) -> list[Json]:
    """Those that the `other` has too are `matched`. Of too many, the matched are left out first."""
    rows: defaultdict[Fraction, defaultdict[tuple[float, ...], list[str]]]
    rows = defaultdict(lambda: defaultdict(list))
    for name, row in zip(network.inputs, network.eta[:, list(subset)].tolist(), strict=True):
        if edges := tuple(weight for weight in row if weight != 1):
            rows[all_fail(edges)][edges].append(name)
    ours, theirs = q_factors(network, subset), set(q_factors(other, subset))
    shown = sorted(sorted(ours, key=theirs.__contains__)[:_MOST_FACTORS])
    chips = [
        {
            "text": factor_in_words(_number(w), times),
            "sources": [_source(*each) for each in rows[w].items()][:_MOST_NAMED],
            "matched": (w, times) in theirs,
        }
        for w, times in shown
    ]
    if more := len(ours) - len(shown):
        chips.append({"text": "…", "sources": [counted(more, "more factor")], "matched": False})
    if (quiet := no_leak(network, subset)) < 1:
        chips.insert(0, {"text": f"{quiet:.4g}", "sources": ["no leak"], "matched": True})
    return chips or [{"text": "1", "sources": ["no input feeds Y"], "matched": not theirs}]


def _source(edges: Sequence[float], names: Sequence[str]) -> str:
    weights = " × ".join(f"{weight:.4g}" for weight in edges)
    if len(edges) > _MOST_NAMED:
        weights = counted(len(edges), "edge")
    return f"{some_of(names, _MOST_NAMED)}: {weights}"


def _number(number: Fraction) -> str:
    """Exactly, if that is short."""
    is_short = number.denominator < 10**30 and len(exactly(number)) <= _LONGEST
    return exactly(number) if is_short else f"≈{float(number):.4g}"
