"""Where draws cannot tell two wirings apart, keep both and let other outputs decide."""

import math
from collections import Counter
from itertools import combinations

import numpy as np

from noisyor_core.learning.branches import MAX_BRANCHES, MAX_OFFSHOOTS, Branch, ask, doubts_in
from noisyor_core.learning.candidates import Shortlist, matrix
from noisyor_core.learning.events import Purpose, Steps, TiesWeighed
from noisyor_core.learning.likelihood import HOPELESS_ROWS, divergence, log_patterns
from noisyor_core.learning.queries import Assumptions, Oracle
from noisyor_core.model.distribution import q_table
from noisyor_core.model.structure import Structure

_MOST_SUBSETS = 1_000


def weigh_ties(
    oracle: Oracle, assumptions: Assumptions, branches: list[Branch]
) -> Steps[list[Branch]]:
    """Set each branch against the leader, and keep the winner with all that tie with it."""
    distinct = list({b.structure.signature(): b for b in reversed(branches)}.values())[::-1]
    standing = distinct[:1]
    for challenger in distinct[1:MAX_OFFSHOOTS]:
        pair = standing[0].structure, challenger.structure
        outputs = separating_outputs(*pair, assumptions)
        if outputs is None:
            standing.append(challenger)
            continue
        subnetworks = tuple(structure.subnetwork(outputs) for structure in pair)
        candidates = Shortlist(assumptions.network_class, len(outputs), subnetworks)
        tried = yield from ask(oracle, Purpose.TIE, outputs, candidates, contenders=len(distinct))
        if tried.answer.tied:
            standing.append(challenger)
            continue
        winners = [challenger] if tried.answer.chosen else standing
        standing = [Branch(b.structure, b.doubts + doubts_in(tried)) for b in winners]
    forgotten = len(standing[MAX_BRANCHES:]) + len(branches[MAX_OFFSHOOTS - 1 :])
    standing = standing[:MAX_BRANCHES]
    weighed = TiesWeighed(tuple(branch.structure for branch in standing), forgotten)
    yield weighed
    return [Branch(b.structure, (*b.doubts, weighed)) if forgotten else b for b in standing]


def separating_outputs(
    first: Structure, second: Structure, assumptions: Assumptions
) -> tuple[int, ...] | None:
    """The newest output and up to k others on which the two differ most; None if they tie.

    Inputs that the two share give equal factors in Equation 4, so only outputs fed by the
    others can matter. Sets without the newest output tied before it was added.
    """
    network_class, p_off, leak = assumptions
    ours, theirs = Counter(first.children), Counter(second.children)
    fed = Counter(j for edges in (ours - theirs) + (theirs - ours) for j, _ in edges)
    newest = first.n_outputs - 1
    if newest not in fed:
        return None
    others = [j for j, _ in fed.most_common() if j != newest]
    size = min(network_class.fan_in, len(others))
    while math.comb(len(others), size) > _MOST_SUBSETS:
        others.pop()
    outputs = [*sorted(others), newest]
    subsets = np.array([(*some, len(others)) for some in combinations(range(len(others)), size)])

    def log_chances(structure: Structure) -> np.ndarray:
        eta = matrix(network_class, structure.subnetwork(outputs), len(outputs))
        return log_patterns(q_table(eta[:, subsets].swapaxes(0, 1), p_off, leak))

    per_row = divergence(log_chances(first), log_chances(second))
    if per_row.max() * HOPELESS_ROWS < 1:
        return None
    return tuple(outputs[place] for place in subsets[per_row.argmax()])
