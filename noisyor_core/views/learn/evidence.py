"""Why a candidate gets YES or NO: its Q_Y beside what the oracle sees."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.certify.runs import Result
from noisyor_core.model.distribution import members, patterns, q_table
from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import Subnetwork, matrix
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.paper.oracles import ExactOracle, ThresholdOracle, on_draws
from noisyor_core.views.learn.cast import Cast

MOST_SUBSETS = 7
_WIDEST_EXACT_TABLE = 8
_SAME = 1e-12
_VAST_MARGIN = 500


class Evidence:
    """The evidence in one round of SEQs, for the candidates with these numbers."""

    def __init__(
        self, tried: CandidatesTried, shown: Sequence[int], result: Result, cast: Cast
    ) -> None:
        self._tried, self._cast, self._oracle = tried, cast, result.oracle
        self._assumptions = result.assumptions
        self._row = {index: row for row, index in enumerate(shown)}
        self._subsets_used: set[int] = set()
        question, likelihood = tried.question, on_draws(result.oracle)
        self._is_pairwise = likelihood is None and len(question.outputs) > _WIDEST_EXACT_TABLE
        if self._is_pairwise:
            predicted = np.array([self._table(question.candidates.subnetwork(c)) for c in shown])
        else:
            predicted = question.candidates.q_table(*result.assumptions[1:])[list(shown)]
        if likelihood is None:
            assert isinstance(result.oracle, ExactOracle)
            self._observed = self._table(result.oracle.target.subnetwork(question.outputs))
            self._band = np.zeros_like(self._observed)
        else:
            self._observed = likelihood.tally.frequencies(question.outputs)
            self._scores = likelihood.scores(question)
            self._rows = likelihood.tally.rows
            self._is_seen = likelihood.tally.patterns(question.outputs) > 0
            self._band = self._allowance()
        self._predicted = predicted
        self._differences = predicted - self._observed
        stray = np.abs(self._differences) / np.where(self._band > 0, self._band, 1)
        self._worst = (
            np.argsort(-stray[:, 1:].round(12), axis=1, kind="stable")[:, :MOST_SUBSETS] + 1
        )

    def of(self, index: int) -> dict[str, Any]:
        """The subsets that say most about a candidate, the one that refutes it, and the reason."""
        row, answer = self._row[index], self._tried.answer
        subsets = self._worst[row].tolist()
        worst, gap = subsets[0], abs(self._differences[row, subsets[0]])
        self._subsets_used.update(subsets)
        is_chosen = index == answer.chosen and answer.accepted
        is_refuted = not is_chosen and gap > max(_SAME, self._band[worst])
        subsets.sort(key=lambda subset: (subset.bit_count(), subset))
        return {
            "subsets": subsets,
            "predicted": self._predicted[row, subsets].round(6).tolist(),
            "refuting": worst if is_refuted else None,
            "reason": self._reason(index, is_chosen, gap, self._label(worst)),
        }

    def shared(self) -> dict[str, Any]:
        """What the candidates described so far are measured against."""
        n_subsets = len(self._observed) - 1
        return {
            "subsets": {
                subset: {
                    "label": self._label(subset)[1:-1],
                    "observed": round(self._observed.item(subset), 6),
                    "band": round(self._band.item(subset), 6),
                }
                for subset in sorted(self._subsets_used)
            },
            "selection": f"the {MOST_SUBSETS} furthest off" if n_subsets > MOST_SUBSETS else "",
        }

    def _table(self, subnetwork: Subnetwork) -> Floats:
        """Q_Y on every subset, or where those are too many, on each pair with the new output."""
        network_class, p_off, leak = self._assumptions
        width = len(self._tried.question.outputs)
        eta = matrix(network_class, subnetwork, width)
        if not self._is_pairwise:
            return q_table(eta, p_off, leak)
        pairs = q_table(eta[:, [(j, -1) for j in range(width - 1)]].swapaxes(0, 1), p_off, leak)
        return np.concatenate([[1], pairs[:, 3], pairs[:1, 2]])

    def _label(self, subset: int) -> str:
        outputs = self._tried.question.outputs
        if self._is_pairwise:
            return self._cast.set_of({outputs[subset - 1], outputs[-1]})
        return self._cast.set_of(members(subset, outputs))

    def _allowance(self) -> Floats:
        """α/2 for the threshold oracle; otherwise two standard errors, as a guide to the eye."""
        if isinstance(self._oracle, ThresholdOracle):
            return np.full_like(self._observed, self._oracle.alpha / 2)
        smoothed = (self._observed * self._rows + 2) / (self._rows + 4)
        return 2 * np.sqrt(smoothed * (1 - smoothed) / (self._rows + 4))

    def _reason(self, index: int, is_chosen: bool, gap: float, subset: str) -> str:
        if isinstance(self._oracle, ExactOracle):
            if is_chosen:
                return "This is the target's own wiring, up to renaming inputs."
            if gap <= _SAME:
                return "These Q_Y all match, yet the wiring differs. Only an exact oracle can tell."
            return f"The target is wired differently: Q_Y is off by {gap:.2g} on {subset}."
        if isinstance(self._oracle, ThresholdOracle):
            cut = f"α/2 = {self._oracle.alpha / 2:.2g}"
            if gap > self._oracle.alpha / 2:
                return f"Off by {gap:.2g} on {subset}, which is more than {cut}."
            if is_chosen:
                return f"Within {cut} on every subset. {self._sureness()}"
            return f"Also within {cut}, but an earlier candidate got the YES."
        if is_chosen:
            return f"No candidate makes the draws likelier. {self._sureness()}"
        if (patterns(self._predicted[self._row[index]])[self._is_seen] < _SAME).any():
            return "Some of the draws could never happen under this candidate."
        chosen = self._tried.answer.chosen
        deficit = self._scores[chosen] - self._scores[index]
        return f"The draws are {_odds(deficit)} under candidate {chosen + 1}."

    def _sureness(self) -> str:
        answer = self._tried.answer
        support = answer.support
        if answer.tied:
            return f"Candidate {answer.tied[0] + 1} gives the same draws, so both are kept."
        if support is None or support.rival is None:
            return "No candidate would lead to another conclusion."
        margin = (
            f"{support.margin:.1f}" if support.margin < _VAST_MARGIN else f"over {_VAST_MARGIN}"
        )
        lead = f"Its log-likelihood leads candidate {support.rival + 1} by {margin}"
        if answer.short:
            return f"{lead}, short of the {support.needed:.1f} needed to be sure."
        return f"{lead}; {support.needed:.1f} is enough to be sure."


def _odds(log_ratio: float) -> str:
    if log_ratio < 0.05:
        return "just as likely" if log_ratio < 1e-6 else "slightly likelier"
    if log_ratio < math.log(1e6):
        return f"{float(f'{math.exp(log_ratio):.2g}'):,g} times likelier"
    power = str(int(log_ratio / math.log(10))).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"10{power} times likelier"
