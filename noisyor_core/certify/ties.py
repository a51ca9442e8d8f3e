"""Where draws cannot tell two wirings apart, keep both and let other outputs decide."""

import math
from collections import Counter
from itertools import combinations, islice

import numpy as np

from noisyor_core.model.distribution import q_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.branches import (
    HOPELESS_DOUBTS,
    MAX_BRANCHES,
    MAX_OFFSHOOTS,
    Branch,
    ask,
    doubts_in,
)
from noisyor_core.paper.candidates import Shortlist, matrix
from noisyor_core.paper.events import Purpose, Steps, TiesWeighed
from noisyor_core.paper.likelihood import (
    DELTA,
    HOPELESS_ROWS,
    divergence,
    log_patterns,
    log_table,
)
from noisyor_core.paper.queries import Assumptions, Oracle

_MOST_SUBSETS = 1_000
_SHORT_RUN = 16
_DOUBTS_AN_OUTPUT = 4
_WIDEST_COMPARISON = 10


def weigh_ties(
    oracle: Oracle, assumptions: Assumptions, branches: list[Branch]
) -> Steps[list[Branch]]:
    """Set each branch against the leader, and keep the winner with all that tie with it."""
    distinct = _distinct(branches)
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
    room = _room(standing[0])
    forgotten = len(standing[room:]) + len(branches[MAX_OFFSHOOTS - 1 :])
    standing = standing[:room]
    weighed = TiesWeighed(tuple(branch.structure for branch in standing), forgotten)
    yield weighed
    return [Branch(b.structure, (*b.doubts, weighed)) if forgotten else b for b in standing]


def _distinct(branches: list[Branch]) -> list[Branch]:
    """The first of each group of equivalent branches."""
    found: dict[frozenset, Branch] = {}
    for branch in branches:
        found.setdefault(frozenset(branch.structure.surplus(branches[0].structure).items()), branch)
    return list(found.values())


def _room(leader: Branch) -> int:
    """Each branch repeats all the work, so a long run that cannot be certified keeps few."""
    structure, doubts = leader
    if structure.n_outputs <= _SHORT_RUN:
        return MAX_BRANCHES
    if len(doubts) > min(HOPELESS_DOUBTS, _DOUBTS_AN_OUTPUT * structure.n_outputs):
        return 1
    return 2 if any(isinstance(doubt, TiesWeighed) for doubt in doubts) else MAX_BRANCHES


def separating_outputs(
    first: Structure, second: Structure, assumptions: Assumptions
) -> tuple[int, ...] | None:
    """The newest output and up to k others on which the two differ most; None if they tie.

    Inputs that the two share give equal factors in Equation 4, so only outputs fed by the
    others can matter. Sets without the newest output tied before it was added.
    """
    network_class, p_off, leak = assumptions
    fed = Counter(j for edges in first.surplus(second) for j, _ in edges)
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


def indistinguishable(first: Structure, second: Structure, assumptions: Assumptions) -> bool:
    """Whether the whole networks tie, as they do on every k + 1 outputs that SEQs compared.

    The ratio of their Q_Y is a product over the connected groups of inputs that differ, so the
    outputs of each group are compared on their own, ten at a time if there are more.
    """
    import networkx as nx  # slow to import, and ties are rare

    graph: nx.Graph = nx.Graph()
    for edges in first.surplus(second):
        nx.add_star(graph, [j for j, _ in edges])
    compared: set[int] = set()
    for start in graph:
        if start in compared:
            continue
        nearby = (j for _, j in nx.bfs_edges(graph, start))
        outputs = (start, *islice(nearby, _WIDEST_COMPARISON - 1))
        compared.update(outputs)
        pair = first.subnetwork(outputs), second.subnetwork(outputs)
        table = log_table(Shortlist(assumptions.network_class, len(outputs), pair), assumptions)
        if divergence(*table) * HOPELESS_ROWS > -math.log(DELTA):
            return False
    return True
