"""Why a candidate gets YES or NO: its Q_Y beside what the oracle sees."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.analysis.wording import raised
from noisyor_core.model.distribution import members, patterns, q, q_table
from noisyor_core.model.network import Floats
from noisyor_core.paper.candidates import matrix
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.runs import Run

MOST_SUBSETS = 7
_WIDEST_EXACT_TABLE = 8
_SAME = 1e-12
_VAST_MARGIN = 500


class Evidence:
    """The evidence in one round of SEQs, for the candidates with these numbers."""

    def __init__(self, tried: CandidatesTried, shown: Sequence[int], run: Run, cast: Cast) -> None:
        self._tried, self._run, self._cast = tried, run, cast
        self._used: set[int] = set()
        outputs, tally, alpha = tried.question.outputs, run.tally, run.result.method.alpha
        self._is_pairwise = tally is None and len(outputs) > _WIDEST_EXACT_TABLE
        *predicted, chosen = self._tables([*shown, tried.answer.chosen])
        self._predicted = dict(zip(shown, predicted, strict=True))
        # The exact oracle's YES is the target's own subnetwork.
        self._observed = tally.frequencies(outputs) if tally else chosen
        self._band = np.full_like(self._observed, (alpha or 0) / 2)
        if tally and (likelihood := run.result.likelihood) and alpha is None:
            # Two standard errors, as a guide to the eye.
            smoothed = (self._observed * tally.rows + 2) / (tally.rows + 4)
            self._band = 2 * np.sqrt(smoothed * (1 - smoothed) / (tally.rows + 4))
            self._scores = likelihood.scores(tried.question)
            self._is_seen = tally.patterns(outputs) > 0

    def of(self, index: int) -> dict[str, Any]:
        """The subsets that say most about a candidate, the one that refutes it, and the reason."""
        answer, gaps = self._tried.answer, np.abs(self._predicted[index] - self._observed)
        stray = (gaps / np.where(self._band > 0, self._band, 1))[1:].round(12)
        subsets = (np.argsort(-stray, kind="stable")[:MOST_SUBSETS] + 1).tolist()
        worst, is_chosen = subsets[0], index == answer.chosen and answer.accepted
        is_refuted = not is_chosen and gaps[worst] > max(_SAME, self._band[worst])
        self._used.update(subsets)
        subsets.sort(key=lambda subset: (subset.bit_count(), subset))
        label = self._cast.set_of(self._members(worst))
        return {
            "subsets": subsets,
            "predicted": self._predicted[index][subsets].round(6).tolist(),
            "refuting": worst if is_refuted else None,
            "reason": self._reason(index, is_chosen, gaps[worst], label),
        }

    def shared(self, with_truth: bool) -> dict[str, Any]:
        """What the candidates described so far are measured against."""
        target = self._run.target if with_truth else None
        return {
            "subsets": {
                subset: {
                    "label": self._cast.set_of(self._members(subset))[1:-1],
                    "observed": round(self._observed.item(subset), 6),
                    "band": round(self._band.item(subset), 6),
                }
                | ({"true": round(q(target, self._members(subset)), 6)} if target else {})
                for subset in sorted(self._used)
            },
            "selection": f", the {MOST_SUBSETS} furthest off"
            * (len(self._band) > MOST_SUBSETS + 1),
        }

    def _tables(self, indices: list[int]) -> list[Floats]:
        """Q_Y on every subset, or where those are too many, on each pair with the new output."""
        network_class, p_off, leak = self._run.result.assumptions
        candidates, width = self._tried.question.candidates, len(self._tried.question.outputs)
        if not self._is_pairwise:
            return list(candidates.q_table(p_off, leak)[indices])
        etas = (matrix(network_class, candidates.subnetwork(c), width) for c in indices)
        columns = [(j, -1) for j in range(width - 1)]
        pairs = (q_table(eta[:, columns].swapaxes(0, 1), p_off, leak) for eta in etas)
        return [np.concatenate([[1], each[:, 3], each[:1, 2]]) for each in pairs]

    def _members(self, subset: int) -> set[int]:
        outputs = self._tried.question.outputs
        return (
            {outputs[subset - 1], outputs[-1]} if self._is_pairwise else {*members(subset, outputs)}
        )

    def _reason(self, index: int, is_chosen: bool, gap: float, subset: str) -> str:
        if self._run.tally is None:
            if is_chosen:
                return "This is the target's own wiring, up to renaming inputs."
            if gap <= _SAME:
                return "The chances match, yet the wiring differs. Only the exact oracle can tell."
            return f"The target is wired differently: the chance is off by {gap:.2g} on {subset}."
        if (alpha := self._run.result.method.alpha) is not None:
            cut = f"α/2 = {alpha / 2:.2g}"
            if gap > alpha / 2:
                return f"Off by {gap:.2g} on {subset}, which is more than {cut}."
            if is_chosen:
                return f"Within {cut} on every subset. {self._sureness()}"
            return f"Also within {cut}, but an earlier candidate got the YES."
        if is_chosen:
            return f"It explains the draws best. {self._sureness()}"
        if (patterns(self._predicted[index])[self._is_seen] < _SAME).any():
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
            return "No other would lead to another conclusion."
        if support.margin < 0:
            return (
                f"Yet the draws are {_odds(-support.margin)} under candidate {support.rival + 1}."
            )
        odds = _odds(min(support.margin, _VAST_MARGIN))
        lead = f"The draws are {'over ' * (support.margin > _VAST_MARGIN)}{odds} under this one"
        enough = "too little to be sure" if answer.short else "enough to be sure"
        return f"{lead} than under candidate {support.rival + 1}: {enough}."


def _odds(log_ratio: float) -> str:
    if log_ratio < 0.05:
        return "no likelier" if log_ratio < 1e-6 else "slightly likelier"
    if log_ratio < math.log(1e6):
        return f"{float(f'{math.exp(log_ratio):.2g}'):,g} times likelier"
    return f"10{raised(int(log_ratio / math.log(10)))} times likelier"
