"""How likely draws are under each candidate, and the margins that certify a choice.

A wrong candidate beats the true one by a likelihood ratio of T with chance at most 1/T (Markov).
So if each of at most D decisions, among c candidates, has a margin of ln(c·D/δ), a wrong network
passes them all with chance at most δ. No α is needed.
"""

import math
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from noisyor_core.model.distribution import patterns
from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import Candidates
from noisyor_core.paper.queries import Answer, Assumptions, Question, Support

DELTA = 0.01
HOPELESS_ROWS = 10**12
"""Candidates that this many rows would not separate count as tied."""

_LEAST_CHANCE = 1e-14  # above the rounding of inclusion and exclusion, and its logarithm is finite
_Z_ONE_SIDED = 1.645  # the normal quantile for 19 times in 20


def most_decisions(n_outputs: int, fan_in: int) -> int:
    """D: for each output its weights, a tie-break, and at most k blocks for each earlier one."""
    return sum(2 + fan_in * earlier for earlier in range(n_outputs))


def log_chance(chances: Floats) -> Floats:
    return np.log(np.maximum(chances, _LEAST_CHANCE))


def log_patterns(q_table: Floats) -> Floats:
    """The logarithm of each pattern's chance, from a table of Q_Y."""
    return log_chance(patterns(q_table))


@cached(LRUCache(2**23, getsizeof=lambda table: 512 + table.size), lock=Lock())
def log_table(candidates: Candidates, assumptions: Assumptions) -> Floats:
    """Times the pattern counts, this gives each candidate's log-likelihood."""
    return log_patterns(candidates.q_table(assumptions.p_off, assumptions.leak))


def divergence(log_truth: Floats, log_other: Floats) -> Floats:
    """The margin that one row adds on average (the Kullback–Leibler divergence)."""
    return (np.exp(log_truth) * (log_truth - log_other)).sum(axis=-1)


def rows_to_reach(margin: float, per_row: float, too_few: int) -> int:
    """Rows after which the truth leads by `margin` about 19 times in 20; well above `too_few`.

    A lead whose mean is m has a variance near 2m. A run has several such leads, so about nine
    runs in ten reach them all.
    """
    half_spread = _Z_ONE_SIDED / math.sqrt(2)
    mean = (half_spread + math.sqrt(half_spread**2 + margin)) ** 2
    return math.ceil(max(mean / max(per_row, mean / HOPELESS_ROWS), 1.5 * too_few))


def weigh(
    question: Question, chosen: int, table: Floats, scores: Floats, decisions: int, rows: int
) -> Answer:
    """The answer `chosen`, with its margin and its ties, given each candidate's log-likelihood."""
    needed = math.log(question.contenders * decisions / DELTA)
    outcomes = question.outcomes
    rivals = np.flatnonzero(outcomes != outcomes[chosen])
    support = _lead(chosen, rivals, scores, needed)
    if support.margin >= needed:
        return Answer(chosen, support=support)

    per_row = divergence(table[chosen], table)
    tied = rivals[per_row[rivals] * HOPELESS_ROWS < needed]
    if len(tied):
        tied_outcomes, first = np.unique(outcomes[tied], return_index=True)
        tied, rivals = np.sort(tied[first]), rivals[~np.isin(outcomes[rivals], tied_outcomes)]
        support = _lead(chosen, rivals, scores, needed)
    if support.margin < needed and rows:  # with no rows the choice says nothing of the target
        support = support._replace(rows_needed=rows_to_reach(needed, per_row[rivals].min(), rows))
    return Answer(chosen, tied=tuple(tied.tolist()), support=support)


def _lead(chosen: int, rivals: np.ndarray, scores: Floats, needed: float) -> Support:
    if not len(rivals):
        return Support(math.inf, needed, None)
    rival = int(rivals[scores[rivals].argmax()])
    return Support(float(scores[chosen] - scores[rival]), needed, rival)
