"""Q_Y as its factors, each with the inputs that give it, set against another network's."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from noisyor_core.analysis.pairs import Subset, no_leak
from noisyor_core.analysis.polynomials import Difference, all_fail, q_factors
from noisyor_core.analysis.wording import exactly, factor_in_words
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.views.curves import Json

Giver = tuple[tuple[float, ...], str]
"""An input's edges into Y, and its name."""

_MOST_FACTORS = 8
_MOST_NAMED = 4
_LONGEST = 9  # letters of a number


def factor_chips(network: Network, other: Network, subset: Subset) -> list[Json]:
    """A factor is `matched` as often as the `other` has it too. Of too many, those are cut."""
    givers: defaultdict[Fraction, list[Giver]] = defaultdict(list)
    for name, row in zip(network.inputs, network.eta[:, list(subset)].tolist(), strict=True):
        if edges := tuple(weight for weight in row if weight != 1):
            givers[all_fail(edges)].append((edges, name))
    shared, own, theirs, _ = Difference.between(
        q_factors(network, subset), q_factors(other, subset), len(subset)
    )
    parts = [(w, givers[w][-times:], False) for w, times in own]
    parts += [(w, givers[w][:times], True) for w, times in shared]
    chips = [
        {"text": factor_in_words(_number(w), len(by)), "sources": _sources(by), "matched": matched}
        for w, by, matched in sorted(parts[:_MOST_FACTORS], key=lambda part: not part[2])
    ]
    if more := len(parts) - len(chips):
        chips.append({"text": "…", "sources": [counted(more, "more factor")], "matched": False})
    if (quiet := no_leak(network, subset)) < 1:
        chips.insert(0, {"text": f"{quiet:.4g}", "sources": ["no leak"], "matched": True})
    return chips or [{"text": "1", "sources": ["no input feeds Y"], "matched": not theirs}]


def _sources(givers: Sequence[Giver]) -> list[str]:
    names = defaultdict(list)
    for edges, name in givers:
        weights = " × ".join(f"{weight:.4g}" for weight in edges)
        names[counted(len(edges), "edge") if len(edges) > _MOST_NAMED else weights].append(name)
    return [f"{some_of(by, _MOST_NAMED)}: {weights}" for weights, by in names.items()][:_MOST_NAMED]


def _number(number: Fraction) -> str:
    """Exactly, if that is short."""
    is_short = number.denominator < 10**30 and len(exactly(number)) <= _LONGEST
    return exactly(number) if is_short else f"≈{float(number):.4g}"
