"""A block's short name (Lemma 3.1), as a formula and in words. Both are plain text."""

from collections.abc import Sequence

from noisyor_core.model.numbers import brief
from noisyor_core.paper.blocks import Name


def name_formula(name: Name, outputs: Sequence[str], absent: float, weighted: bool) -> str:
    """S(Y) is the set of Y's parents. `weighted` adds each edge's weight, where weights differ."""
    fed = [f"S({outputs[j]}{f', {brief(w)}' * weighted})" for j, w in name if w != absent]
    return " − ".join([" ∩ ".join(fed), *(f"S({outputs[j]})" for j, w in name if w == absent)])


def name_in_words(name: Name, outputs: Sequence[str], absent: float, weighted: bool) -> str:
    """What follows "the inputs that", such as "feed Fever but not Cough"."""
    fed = [outputs[j] + f" (η = {brief(w)})" * weighted for j, w in name if w != absent]
    unfed = " or ".join(outputs[j] for j, w in name if w == absent)
    return f"feed {' and '.join(fed)}" + f" but not {unfed}" * bool(unfed)
