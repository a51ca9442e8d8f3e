"""Where draws cannot tell two wirings apart, keep both and let other outputs decide."""

import math
from collections import Counter
from itertools import combinations, islice

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.certify.branches import Branch, doubts_in
from noisyor_core.model.distribution import q_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Shortlist, matrix
from noisyor_core.paper.events import Purpose, Routine, TiesWeighed
from noisyor_core.paper.learner import ask
from noisyor_core.paper.likelihood import (
    DELTA,
    HOPELESS_ROWS,
    divergence,
    log_patterns,
    log_table,
)
from noisyor_core.paper.queries import Assumptions, Oracle, Question


def weigh_ties(
    oracle: Oracle, assumptions: Assumptions, branches: list[Branch]
) -> Routine[list[Branch]]:
    """Set each branch against the leader, and keep the winner with all that tie with it."""
    distinct = _distinct(branches)
    standing = distinct[:1]
    for challenger in distinct[1 : CAPS.offshoots]:
        pair = standing[0].structure, challenger.structure
        outputs = separating_outputs(*pair, assumptions)
        if outputs is None:
            standing.append(challenger)
            continue
        subnetworks = tuple(structure.subnetwork(outputs) for structure in pair)
        candidates = Shortlist(assumptions.network_class, len(outputs), subnetworks)
        question = Question(outputs, candidates, np.arange(2), contenders=len(distinct))
        tried = yield from ask(oracle, Purpose.TIE, question)
        if tried.answer.tied:
            standing.append(challenger)
            continue
        winners = [challenger] if tried.answer.chosen else standing
        standing = [Branch(b.structure, b.doubts + doubts_in(tried)) for b in winners]
    room = _room(standing[0])
    forgotten = len(standing[room:]) + len(branches[CAPS.offshoots - 1 :])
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
    if structure.n_outputs <= CAPS.short_run:
        return CAPS.branches
    if len(doubts) > min(CAPS.doubts, CAPS.doubts_an_output * structure.n_outputs):
        return 1
    return 2 if any(isinstance(doubt, TiesWeighed) for doubt in doubts) else CAPS.branches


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
    while math.comb(len(others), size) > CAPS.tie_subsets:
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
        outputs = (start, *islice(nearby, CAPS.tie_outputs - 1))
        compared.update(outputs)
        pair = first.subnetwork(outputs), second.subnetwork(outputs)
        table = log_table(Shortlist(assumptions.network_class, len(outputs), pair), assumptions)
        if divergence(*table) * HOPELESS_ROWS > -math.log(DELTA):
            return False
    return True
