"""Every wrong candidate that the truth must beat, in the unaided learner's own rounds of SEQs."""

from collections import Counter, defaultdict, deque
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.induction import branching_learner
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import patterns, q_table, subset_products
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork, matrix
from noisyor_core.paper.events import Finished
from noisyor_core.paper.likelihood import HOPELESS_ROWS, most_decisions
from noisyor_core.paper.queries import Answer, Assumptions, Question

MAX_DECISIONS = 100_000
MAX_PROBABILITIES = 5_000_000

_LEAST_CHANCE = 1e-14  # as in the learner's own likelihoods
_TIED = 10 / HOPELESS_ROWS  # the learner takes a mean lead below about this for a tie
_REMEDY = "Use fewer outputs, a lower fan-in or fewer weight values."


class Duel(NamedTuple):
    """The truth against one wrong candidate on `width` outputs, and how often the like occurs."""

    width: int
    truth: Subnetwork
    rival: Subnetwork
    times: int = 0


class Course(NamedTuple):
    """What learning a network asks of the draws."""

    duels: tuple[Duel, ...]
    ends_tied: bool
    """Whether another network still stands at the end, however many rows there are."""


def course(target: Structure, assumptions: Assumptions) -> Course:
    """Run the learner as on infinitely many rows. It follows tied wirings until others decide."""
    decisions = most_decisions(target.n_outputs, assumptions.network_class.fan_in)
    refuse_above(MAX_DECISIONS, decisions, "rounds of SEQs to predict the rows from", _REMEDY)
    oracle = _EndlessRows(target, assumptions)
    [end] = deque(branching_learner(oracle, assumptions, "block"), maxlen=1)
    assert isinstance(end, Finished)
    counts = Counter(kind for rivals in oracle.met.values() for kind in rivals.values())
    duels = tuple(oracle.kinds[kind]._replace(times=times) for kind, times in counts.items())
    return Course(duels, len(end.standing) > 1)


def log_ratio(truth: Floats, rival: Floats) -> tuple[Floats, Floats]:
    """The mean K and the standard deviation s of one row's log-likelihood ratio, from Q tables."""
    ours, theirs = (patterns(table).clip(min=_LEAST_CHANCE) for table in (truth, rival))
    ratio = np.log(ours / theirs)
    # The terms that are taken off sum to 0. Rounding cancels with them, so a tiny K keeps digits.
    mean = (ours * ratio - (ours - theirs)).sum(axis=-1)
    variance = (ours * (ratio - mean[..., None]) ** 2).sum(axis=-1)
    return np.where(mean > _TIED, mean, 0), np.sqrt(variance.clip(min=1e-300))


class _EndlessRows:
    """An oracle that knows the exact distribution, and notes each rival that it had to beat."""

    def __init__(self, target: Structure, assumptions: Assumptions) -> None:
        self.target, self.assumptions, self.n_outputs = target, assumptions, target.n_outputs
        self.met: defaultdict[frozenset[int], dict[float, str]] = defaultdict(dict)
        """For each set of outputs, the kind of duel with each rival."""
        self.kinds: dict[str, Duel] = {}
        """Duels with the same K and s are of one kind: they differ by a renaming."""
        self._weighed: dict[object, tuple[Answer, dict[float, str]]] = {}
        self._probabilities = 0

    def answer(self, question: Question) -> Answer:
        outputs = question.outputs
        truth, ranks = self.target.subnetwork(outputs), tuple(map(sorted(outputs).index, outputs))
        key = (question.candidates, question.outcomes.tobytes(), truth, ranks)
        if key not in self._weighed:
            self._weighed[key] = self._weigh(question, truth, ranks)
        answer, rivals = self._weighed[key]
        self.met[frozenset(outputs)] |= rivals
        return answer

    def _weigh(
        self, question: Question, truth: Subnetwork, ranks: tuple[int, ...]
    ) -> tuple[Answer, dict[float, str]]:
        chosen, p_off, leak = self.assumptions
        candidates, outcomes, width = question.candidates, question.outcomes, len(ranks)
        self._probabilities += len(candidates) << width
        what = "probabilities so far to predict the rows from"
        refuse_above(MAX_PROBABILITIES, self._probabilities, what, _REMEDY)
        table = candidates.q_table(p_off, leak)
        mean, spread = log_ratio(q_table(matrix(chosen, truth, width), p_off, leak), table)
        best = int(mean.argmin())
        alike = np.flatnonzero(mean <= mean[best])
        standing = np.sort(alike[np.unique(outcomes[alike], return_index=True)[1]])
        answer = Answer(best, tied=tuple(standing[1:].tolist()), proven=len(standing) == 1)
        if mean[best]:  # on the branch of a tied rival, where no answer matters
            return answer, {}
        # Blocks with the same name meet the same rival on the same rows, which is one risk and
        # not two. This sum tells rivals apart, in whatever order the outputs were asked about.
        marks = (table @ subset_products(np.sqrt(np.pi + np.array(ranks)))).round(9).tolist()
        rivals = {}
        for n in np.flatnonzero(~np.isin(outcomes, outcomes[standing])).tolist():
            rivals[marks[n]] = kind = f"{mean[n]:.8g} {spread[n]:.8g}"
            if kind not in self.kinds:
                self.kinds[kind] = Duel(width, truth, candidates.subnetwork(n))
        return answer, rivals
