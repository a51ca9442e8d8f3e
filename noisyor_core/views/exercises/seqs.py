"""Answer this SEQ: against the target up to renaming, or from draws by the paper's threshold."""

from collections import defaultdict
from itertools import cycle

import numpy as np

from noisyor_core.model.distribution import members
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import sample
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.paper.tally import Tally
from noisyor_core.views.exercises.lesson import (
    best,
    difference,
    guess_picture,
    picture,
    rounds,
    table,
)
from noisyor_core.views.exercises.quiz import Choice, Option, Quiz
from noisyor_core.views.learn.evidence import MOST_SUBSETS
from noisyor_core.views.learn.film import Film

ROWS, _SEED = 20_000, 1
_DECIMALS = 3  # answers are marked on the numbers that the student sees
_LEAST_ALPHA = 0.004
_WANTS_YES = (False, False, True, False, False, True, True, True)
_NO_EDGE = "This network has no edge, so its SEQs are all alike."


def seq_quiz(film: Film) -> Quiz:
    asked, target = rounds(film, Purpose.WEIGHTS, Purpose.SPLIT), film.run.target
    assert target is not None
    # A round whose first candidate gets YES has no NO to ask about.
    asked = best(asked, lambda each: (each[1].queries > 1, len(each[1].question.outputs)))
    seqs = [_Seq(film, *each, wants_yes) for each, wants_yes in zip(asked, cycle(_WANTS_YES))]
    tally = Tally(sample(target, ROWS, _SEED))
    questions = [
        seq.from_draws(tally) if n % 2 and seq.alpha >= _LEAST_ALPHA else seq.against(target)
        for n, seq in enumerate(seqs)
    ]
    return Quiz(questions, "" if film.cast.learned.n_inputs else _NO_EDGE)


class _Seq:
    """One SEQ that the learner asks: the one that gets YES, or the nearest miss before it."""

    def __init__(self, film: Film, place: int, tried: CandidatesTried, wants_yes: bool) -> None:
        self._asked, candidates, *_ = tried.question
        self._cast, chosen = film.cast, tried.answer.chosen
        chances = candidates.q_table(*film.run.result.assumptions[1:])
        gaps = np.abs(chances - chances[chosen]).max(axis=1)
        index = chosen if wants_yes or not chosen else int(gaps[:chosen].argmin())
        self.alpha, self._predicted = float(np.delete(gaps, chosen).min()), chances[index]
        self._is_yes, self._step = index == chosen, film.steps.starts[place] + index
        self._outputs, columns = sorted(self._asked), np.argsort(self._asked)
        self._names = [film.cast.outputs[j] for j in self._outputs]
        rows = (tuple(row[c] for c in columns) for row in candidates.subnetwork(index))
        self._rows = tuple(sorted(rows))
        self._card = guess_picture("The candidate", self._rows, self._names, film.cast.absent)

    def against(self, target: Network) -> Choice:
        cast, rows = self._cast, self._cast.goal.rows_on(self._outputs)
        if self._is_yes:
            unpaired = defaultdict(list)
            for i, row in rows.items():
                unpaired[row].append(target.inputs[i])
            pairs = [f"{n} as {unpaired[row].pop(0)}" for n, row in enumerate(self._rows, start=1)]
            why = (
                f"Rename {', '.join(pairs)}, and every edge agrees." if pairs else "It has no edge."
            )
            why += " Edges to other outputs do not count."
        else:
            theirs = tuple(sorted(rows.values()))
            why = difference("the candidate", self._rows, theirs, self._names, cast)
        return Choice(
            "You are the exact oracle, who sees the target. Answer this subnetwork equivalence "
            f"query (SEQ): is this candidate the target on {cast.set_of(self._outputs)}?",
            [picture("The target", target, cast.absent, self._outputs), self._card],
            [
                Option("YES: the same, up to renaming inputs", self._is_yes),
                Option("NO: the wiring differs", not self._is_yes),
            ],
            "Keep only the lit outputs of the target, and the inputs that feed them. Inputs are "
            "hidden, so their names and places do not count. Say YES if the candidate's inputs "
            f"pair off with those so that every edge agrees{', and its weight' * cast.weighted}.",
            f"The answer is {'YES' if self._is_yes else 'NO'}. {why}",
            self._step,
        )

    def from_draws(self, tally: Tally) -> Choice:
        """The options are YES, then NO for each subset on show."""
        observed, cut = tally.frequencies(self._asked), round(self.alpha / 2, _DECIMALS)
        ranked = np.argsort(-np.abs(self._predicted - observed)[1:], kind="stable") + 1
        subsets = sorted(ranked[:MOST_SUBSETS].tolist(), key=lambda each: (each.bit_count(), each))
        shown = np.round([self._predicted[subsets], observed[subsets]], _DECIMALS)
        labels = [self._cast.set_of(members(subset, self._asked)) for subset in subsets]
        misses = np.abs(shown[0] - shown[1]).round(_DECIMALS).tolist()
        words = [
            f"{label} is off by {miss:.3f}, {'beyond' if miss > cut else 'within'} α/2 = {cut:.3f}."
            for label, miss in zip(labels, misses, strict=True)
        ]
        is_yes, worst = max(misses) <= cut, words[misses.index(max(misses))]
        truth = f"The candidate is {'not ' * (not self._is_yes)}the target's wiring"
        truth += ", so chance has misled this oracle" * (is_yes != self._is_yes)
        rows = ([label, f"{a:.3f}", f"{b:.3f}"] for label, a, b in zip(labels, *shown, strict=True))
        return Choice(
            f"You are the oracle, with only {ROWS:,} draws. Answer YES if every chance that the "
            f"candidate predicts is within α/2 = {cut:.3f} of the draws.",
            [self._card, table(["Chance that all these are off", "Predicted", "Draws"], rows)],
            [
                Option("YES: all are close enough", is_yes),
                *(
                    Option(f"NO: {label} refutes it", miss > cut, said * (said != worst))
                    for label, miss, said in zip(labels, misses, words, strict=True)
                ),
            ],
            f"Here every wrong candidate is at least α = {self.alpha:.3f} from the target on some "
            "set of outputs, so the oracle cuts halfway. One set beyond α/2 is enough for a NO.",
            f"The answer is {'YES: at worst,' if is_yes else 'NO:'} {worst} {truth}.",
            self._step,
        )
