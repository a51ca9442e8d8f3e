"""Answer this SEQ: against the target up to renaming, or from draws by the paper's threshold."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import cycle

import numpy as np

from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import sample
from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.paper.oracles import LikelihoodOracle, ThresholdOracle
from noisyor_core.paper.tally import Tally
from noisyor_core.views.exercises.lesson import (
    Question,
    Quiz,
    View,
    best,
    difference,
    fed_only,
    guess_picture,
    picture_of,
    rounds,
)
from noisyor_core.views.learn.evidence import Evidence
from noisyor_core.views.learn.film import Film

ROWS, _SEED = 20_000, 1
DECIMALS = 3
"""As in the table of evidence. Answers are marked on the numbers that the student sees."""

_LEAST_ALPHA = 0.004
_WANTS_YES = (False, False, True, False, False, True, True, True)
_NO_EDGE = "This network has no edge, so its SEQs are all alike."


def seq_quiz(film: Film) -> Quiz:
    asked = rounds(film, Purpose.WEIGHTS, Purpose.SPLIT)
    # A round whose first candidate gets YES has no NO to ask about.
    asked = best(asked, lambda each: (each[1].queries > 1, len(each[1].question.outputs)))
    questions: list[Question] = []
    for n, ((place, tried), wants_yes) in enumerate(zip(asked, cycle(_WANTS_YES))):
        seq = Seq(film, place, tried, wants_yes)
        is_on_draws = n % 2 and seq.alpha >= _LEAST_ALPHA
        questions.append(FromDraws(seq) if is_on_draws else AgainstTarget(seq))
    return Quiz(questions, "" if film.cast.learned.n_inputs else _NO_EDGE)


class Seq:
    """One SEQ that the learner asks: the one that gets YES, or the nearest miss before it."""

    def __init__(self, film: Film, place: int, tried: CandidatesTried, wants_yes: bool) -> None:
        assert film.run.target is not None
        self.film, self.tried, self.target = film, tried, film.run.target
        table = tried.question.candidates.q_table(*film.run.result.assumptions[1:])
        chosen = tried.answer.chosen
        gaps: Floats = np.abs(table - table[chosen]).max(axis=1)
        self.index = chosen if wants_yes or not chosen else int(gaps[:chosen].argmin())
        self.alpha = float(np.delete(gaps, chosen).min())
        self.is_yes, self.step = self.index == chosen, film.steps.starts[place] + self.index
        self.outputs = sorted(tried.question.outputs)
        self.names = [film.cast.outputs[j] for j in self.outputs]
        self.title = film.cast.set_of(self.outputs)
        columns = np.argsort(tried.question.outputs)
        rows = tried.question.candidates.subnetwork(self.index)
        self.rows = tuple(sorted(tuple(row[c] for c in columns) for row in rows))

    def card(self) -> View:
        picture = guess_picture(self.rows, self.names, self.film.cast)
        legend = "○ hidden input, numbered in no special order   □ output"
        return {"title": f"The candidate on {self.title}", "diagram": picture, "legend": legend}


class AgainstTarget:
    choices = (2,)

    def __init__(self, seq: Seq) -> None:
        self._seq, self._cast, self.step = seq, seq.film.cast, seq.step
        self._target = fed_only(seq.target, self._cast.absent)
        self._rows = Structure.of(self._target.eta, self._cast.absent).rows_on(seq.outputs)

    def is_right(self, answer: str) -> bool:
        return (answer == "0") == self._seq.is_yes

    def view(self, answer: str | None) -> View:
        seq, is_marked = self._seq, answer is not None
        hints = [
            "Keep only the lit outputs of the target, and the inputs that feed them.",
            "Inputs are hidden, so their names and places do not count. Say YES if the "
            "candidate's inputs pair off with the target's so that every edge agrees"
            f"{', and its weight too' * self._cast.weighted}.",
        ]
        return {
            "sentence": "You are the exact oracle, and know the target. The learner asks a "
            f"subnetwork equivalence query (SEQ): is this candidate the target on {seq.title}?",
            "cards": [self._target_card(is_marked), seq.card()],
            "prompt": "What do you answer?",
            "options": ["YES: the same, up to renaming inputs", "NO: the wiring differs"],
            "solution": [seq.is_yes, not seq.is_yes] if is_marked else None,
            "lines": self._reasons() if is_marked else hints,
        }

    def _target_card(self, is_marked: bool) -> View:
        outputs = self._seq.outputs
        picture = picture_of(self._target, self._cast, outputs)
        for edge in picture["edges"]:
            edge["classes"] = {"dim": is_marked and edge["to"] not in outputs}
        for i, node in enumerate(picture["inputs"]):
            node["classes"] = {"dim": is_marked and i not in self._rows}
        legend = "The outputs of the SEQ are lit." + " Faded: it plays no part." * is_marked
        return {"title": "The target", "diagram": picture, "legend": legend}

    def _reasons(self) -> list[str]:
        seq, theirs = self._seq, tuple(sorted(self._rows.values()))
        if not seq.is_yes:
            why = difference("the candidate", seq.rows, theirs, seq.names, self._cast)
            return [f"The answer is NO. {why}"]
        unpaired = defaultdict(list)
        for i, row in self._rows.items():
            unpaired[row].append(self._target.inputs[i])
        pairs = [f"{n} as {unpaired[row].pop(0)}" for n, row in enumerate(seq.rows, start=1)]
        why = (
            f"Rename {', '.join(pairs)}, and every edge agrees."
            if pairs
            else "Neither has an edge."
        )
        return [
            f"The answer is YES. {why}",
            f"The SEQ sees only {seq.title}: edges to other outputs do not count.",
        ]


class FromDraws:
    """The options are YES, then NO for each subset on show."""

    def __init__(self, seq: Seq) -> None:
        self._seq, self.step = seq, seq.step
        self._cut = round(seq.alpha / 2, DECIMALS)

    @property
    def choices(self) -> list[int]:
        return [1 + len(self._misses)]

    def is_right(self, answer: str) -> bool:
        return self._solution[int(answer)]

    def view(self, answer: str | None) -> View:
        seq, is_marked = self._seq, answer is not None
        shared, candidate = self._evidence
        worst = max(self._misses, key=self._misses.__getitem__)
        refuting = worst if is_marked and not self._solution[0] else None
        hints = [
            "Q_Y is the chance that every output in Y is 0. The candidate predicts it by "
            "Equation 4, and the draws give its frequency.",
            f"Here every wrong candidate is at least α = {seq.alpha:.3f} from the target on some "
            "subset, so the oracle cuts halfway. One subset beyond α/2 is enough for a NO.",
        ]
        evidence = {
            "film": {"observed": "Draws", "band": "α/2"},
            "round": shared,
            "candidate": candidate | {"refuting": refuting, "reason": ""},
        }
        legend = "Q_Y = Pr[all of Y are 0]." + " Grey: α/2." * is_marked
        return {
            "sentence": f"You are the oracle, with only {ROWS:,} draws. Answer YES if every Q_Y "
            f"that the candidate predicts is within α/2 = {self._cut:.3f} of the draws.",
            "cards": [seq.card(), {"title": "Evidence", "evidence": evidence, "legend": legend}],
            "prompt": "What do you answer?",
            "options": [
                "YES: every subset is close enough",
                *(f"NO: {self._label(subset)} refutes it" for subset in self._misses),
            ],
            "solution": self._solution if is_marked else None,
            "lines": hints if answer is None else self._reasons(int(answer), worst),
        }

    @cached_property
    def _evidence(self) -> tuple[View, View]:
        seq, result = self._seq, self._seq.film.run.result
        likelihood = LikelihoodOracle(Tally(sample(seq.target, ROWS, _SEED)), result.assumptions)
        on_draws = replace(result, oracle=ThresholdOracle(likelihood, 2 * self._cut))
        evidence = Evidence(seq.tried, [seq.index], on_draws, seq.film.cast)
        candidate = evidence.of(seq.index)
        shared = evidence.shared()
        candidate["predicted"] = [round(each, DECIMALS) for each in candidate["predicted"]]
        for row in shared["subsets"].values():
            row["observed"] = round(row["observed"], DECIMALS)
        return shared, candidate

    @cached_property
    def _misses(self) -> dict[int, float]:
        shared, candidate = self._evidence
        return {
            subset: round(abs(predicted - shared["subsets"][subset]["observed"]), DECIMALS)
            for subset, predicted in zip(candidate["subsets"], candidate["predicted"], strict=True)
        }

    @property
    def _solution(self) -> list[bool]:
        refutes = [miss > self._cut for miss in self._misses.values()]
        return [not any(refutes), *refutes]

    def _label(self, subset: int) -> str:
        return "{" + self._evidence[0]["subsets"][subset]["label"] + "}"

    def _reasons(self, option: int, worst: int) -> list[str]:
        def miss(subset: int) -> str:
            side = "beyond" if self._misses[subset] > self._cut else "within"
            return f"{self._label(subset)} is off by {self._misses[subset]:.3f}, {side} α/2"

        is_yes, is_target = self._solution[0], self._seq.is_yes
        lines = [
            f"The answer is YES: at worst, {miss(worst)} = {self._cut:.3f}."
            if is_yes
            else f"The answer is NO: {miss(worst)} = {self._cut:.3f}."
        ]
        if option and (picked := list(self._misses)[option - 1]) != worst:
            lines.append(f"Your subset {miss(picked)}.")
        truth = f"The candidate is {'not ' * (not is_target)}the target's wiring"
        if is_yes != is_target:
            return [*lines, f"{truth}, so chance has misled this oracle. It needs more draws."]
        noise = ", and the small differences are chance" if is_yes else ", as the draws show"
        return [*lines, f"{truth}{noise}."]
