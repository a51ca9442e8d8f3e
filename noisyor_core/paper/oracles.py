"""Three ways to answer an SEQ: from the target, by the paper's threshold, or by likelihood."""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from noisyor_core.errors import InputError
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Candidates
from noisyor_core.paper.likelihood import DELTA, log_table, most_decisions, weigh
from noisyor_core.paper.queries import Answer, Assumptions, Question, Support
from noisyor_core.paper.tally import Tally

ORACLES = ("exact", "threshold", "likelihood")

_ROUNDING = 1e-11  # relative; scores this close are equal, and the first candidate wins


@dataclass(frozen=True)
class ExactOracle:
    """YES to the candidate that is structurally equivalent to the target's subnetwork."""

    target: Structure

    @property
    def n_outputs(self) -> int:
        return self.target.n_outputs

    def answer(self, question: Question) -> Answer:
        chosen = question.candidates.find(self.target.subnetwork(question.outputs))
        if chosen is None:
            raise InputError("No candidate gets YES: the target is outside the class.")
        return Answer(chosen, proven=True)


@dataclass(frozen=True)
class LikelihoodOracle:
    """YES to the candidate under which the observed patterns are most likely."""

    tally: Tally
    assumptions: Assumptions

    @property
    def n_outputs(self) -> int:
        return self.tally.n_outputs

    @cached_property
    def decisions(self) -> int:
        return most_decisions(self.n_outputs, self.assumptions.network_class.fan_in)

    def scores(self, question: Question) -> Floats:
        """Each candidate's log-likelihood."""
        table = log_table(question.candidates, self.assumptions)
        return table @ self.tally.patterns(question.outputs)

    def answer(self, question: Question, chosen: int | None = None) -> Answer:
        """Choose the likeliest candidate, or weigh another's choice."""
        scores = self.scores(question)
        if chosen is None:
            best = scores.max()
            chosen = int((scores >= best - _ROUNDING * abs(best)).argmax())
        table = log_table(question.candidates, self.assumptions)
        return weigh(question, chosen, table, scores, self.decisions, self.tally.rows)


@dataclass(frozen=True)
class ThresholdOracle:
    """Section 4.2: YES to the first candidate within α/2 of the observed Q_Y on every subset.

    The paper cuts at α, but the right candidate lies at 0 and a wrong one may lie at exactly α.
    """

    likelihood: LikelihoodOracle
    """Weighs each answer, so that the verdict means the same for both oracles."""
    alpha: float

    @property
    def n_outputs(self) -> int:
        return self.likelihood.n_outputs

    def distances(self, question: Question) -> Floats:
        """Each candidate's largest difference from an observed frequency."""
        expected = _expected(question.candidates, self.likelihood.assumptions)
        observed = self.likelihood.tally.frequencies(question.outputs)
        return np.abs(expected - observed)[:, 1:].max(axis=1)

    def rows_needed(self) -> int | None:
        """Rows that keep every frequency which the block learner may test within α/2."""
        fan_in = self.likelihood.assumptions.network_class.fan_in
        return hoeffding_rows(self.alpha, frequencies_tested(fan_in, self.n_outputs))

    def answer(self, question: Question) -> Answer:
        distances = self.distances(question)
        within = distances <= self.alpha / 2
        accepted = bool(within.any())
        chosen = int(within.argmax() if accepted else distances.argmin())
        answer = self.likelihood.answer(question, chosen)._replace(accepted=accepted)
        assert answer.support is not None
        if not accepted:
            return answer._replace(support=answer.support._replace(rows_needed=self.rows_needed()))
        if not answer.short:
            return answer
        return answer._replace(support=self._outlook(question, answer.support))

    def _outlook(self, question: Question, support: Support) -> Support:
        """What more rows would do for a doubtful YES, if the likeliest candidate is the truth."""
        likeliest = self.likelihood.answer(question)
        expected = _expected(question.candidates, self.likelihood.assumptions)
        gaps = np.abs(expected - expected[likeliest.chosen]).max(axis=1)[: likeliest.chosen]
        right = question.outcomes[[likeliest.chosen, *likeliest.tied]]
        gap = gaps[~np.isin(question.outcomes[: len(gaps)], right)].min(initial=math.inf)
        if gap <= self.alpha / 2:  # that candidate is tried before the truth, and gets YES
            return support._replace(rows_needed=None, gap=float(gap))
        if support.margin >= 0:
            return support
        fan_in = self.likelihood.assumptions.network_class.fan_in
        rows = hoeffding_rows(min(self.alpha, 2 * gap - self.alpha), frequencies_tested(fan_in))
        return support._replace(rows_needed=max(rows or 0, support.rows_needed or 0) or None)


@cached(LRUCache(2**22, getsizeof=lambda table: 512 + table.size), lock=Lock())
def _expected(candidates: Candidates, assumptions: Assumptions) -> Floats:
    return candidates.q_table(assumptions.p_off, assumptions.leak)


def frequencies_tested(fan_in: int, n_outputs: int | None = None) -> int:
    """Hoeffding's T: for one SEQ, or for every decision in learning this many outputs."""
    decisions = 1 if n_outputs is None else most_decisions(n_outputs, fan_in)
    return decisions * (2 ** (fan_in + 1) - 1)


def hoeffding_rows(alpha: float, frequencies: int, delta: float = DELTA) -> int | None:
    """Rows that keep this many frequencies within α/2, with chance 1 − δ. None do if α is 0.

    >>> hoeffding_rows(0.01, 7)
    144885
    """
    if alpha**2 < 1e-300:
        return None
    return math.ceil(2 / alpha**2 * math.log(2 * frequencies / delta))
