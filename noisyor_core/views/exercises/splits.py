"""Predict the next split: from frequencies, say how a block feeds the next output."""

import math
from functools import cached_property

import numpy as np

from noisyor_core.model.distribution import members, q
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import counted, written
from noisyor_core.paper.candidates import Wirings
from noisyor_core.paper.classes import Profile
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.views.diagram import edge
from noisyor_core.views.exercises.clues import Clues, Earlier
from noisyor_core.views.exercises.lesson import Quiz, View, best, learned_card, rounds
from noisyor_core.views.learn import narration
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.rounds import round_view

_MOST_OPTIONS = 6
_SAME = 1e-6  # relative; frequencies this close are taken as equal
_LEAST_Q = 1e-200

_NO_CLUE = (
    "Here the frequencies say nothing about shared parents: the inputs never vary, or the outputs "
    "are never 0. To predict a split, move p away from 0 and 1, and the leak away from 1."
)
_NO_ROUND = "There is no split to predict: that takes two outputs that each have a parent."
_NO_SPLIT = "No block of this network ever splits: each feeds an output whole, or not at all."


def split_quiz(film: Film) -> Quiz:
    target, asked = film.run.target, rounds(film, Purpose.SPLIT)
    assert target is not None
    if not asked:
        return Quiz([], _NO_ROUND)
    if target.p_off in (0, 1) or q(target, range(target.n_outputs)) < _LEAST_Q:
        return Quiz([], _NO_CLUE)
    questions = [SplitQuestion(film, *each) for each in asked]
    # Blocks that stay whole are asked about too, or "it splits" would always be right.
    chosen = best(questions, lambda each: (each.splits, len(each.block), each.n_named))
    return Quiz(chosen, "" if any(each.splits for each in chosen) else _NO_SPLIT)


class SplitQuestion:
    """A *subset* is of the outputs of the block's name, and is taken with the new output."""

    def __init__(self, film: Film, place: int, tried: CandidatesTried) -> None:
        self._film, self._cast, self._tried = film, film.cast, tried
        self._moment, self._after = film.steps.moments[place : place + 2]
        assert self._moment.named is not None
        assert isinstance(tried.question.candidates, Wirings)
        self._wirings, self._chosen = tried.question.candidates, tried.answer.chosen
        self.block, self._name = self._moment.named.block, self._moment.named.name
        self._host = self._wirings.host_rows.index(tuple(weight for _, weight in self._name))
        *self._named, self._new = tried.question.outputs
        self._output, self._letter = film.cast.outputs[self._new], film.cast.letter(self.block)
        self.step, self.n_named = film.steps.starts[place + 1], len(self._named)
        self.splits = self._is_split(self._reading(self._chosen))

    @property
    def choices(self) -> list[int]:
        return [len(self._options)]

    def is_right(self, answer: str) -> bool:
        """A prediction that fits every frequency is right, even if the target differs."""
        return self._solution[int(answer)]

    def view(self, answer: str | None) -> View:
        profile = tuple(weight for _, weight in self._wirings.edges(0))
        ask = f"Will {self._output} split it?"
        if len(self.block) == 1:
            ask = f"Does its one input feed {self._output}?"
        return {
            "sentence": f"{self._output} is next, and has {counted(len(profile), 'parent')}"
            f"{self._with(profile)}. Block {self._letter} is the inputs that "
            f"{self._cast.in_words(self._name)}. {ask}",
            "cards": [self._picture(answer is not None), self._clues.card()],
            "prompt": f"How does block {self._letter} feed {self._output}?",
            "options": [self._label(self._reading(index)) for index in self._options],
            "solution": None if answer is None else self._solution,
            "lines": self._hints() if answer is None else self._reasons(answer),
            "sketches": [] if answer is None else self._sketches(answer),
        }

    @cached_property
    def _relative(self) -> Floats:
        """Each candidate's Q_Y over the target's, on each subset. The leak cancels."""
        table = self._wirings.q_table(self._film.run.result.assumptions.p_off, 0)
        return (table / table[self._chosen])[:, 1 << self.n_named :]

    @cached_property
    def _errors(self) -> Floats:
        return np.abs(self._relative - 1)

    @cached_property
    def _options(self) -> list[int]:
        """For each way to split the block, the candidate that comes nearest to the frequencies."""
        nearest: dict[int, int] = {}
        for index in [self._chosen, *self._errors.max(axis=1).argsort(kind="stable").tolist()]:
            nearest.setdefault(self._tried.question.outcomes.item(index), index)
        kept = list(nearest.values())[:_MOST_OPTIONS]
        return sorted(kept, key=lambda index: (len(self._reading(index)), self._reading(index)))

    @cached_property
    def _solution(self) -> list[bool]:
        return [bool(self._errors[index].max() < _SAME) for index in self._options]

    @cached_property
    def _rivals(self) -> Floats:
        """The errors of the candidates that split the block otherwise, and can be refuted."""
        outcomes = self._tried.question.outcomes
        errors = self._errors[outcomes != outcomes[self._chosen]]
        return errors[errors.max(axis=1) >= _SAME]

    @cached_property
    def _subsets(self) -> list[int]:
        """Each output of the name, and larger sets of them until every wrong split is refuted."""
        is_off, subsets = self._rivals >= _SAME, [1 << t for t in range(self.n_named)]
        while len(is_off := is_off[~is_off[:, subsets].any(axis=1)]):
            subsets.append(int(is_off.sum(axis=0).argmax()))
        return subsets

    @cached_property
    def _clues(self) -> Clues:
        """With enough decimals to tell the options apart."""
        least = self._rivals[:, self._subsets].max(axis=1).min(initial=0.1)
        decimals = math.ceil(-math.log10(least)) + 1
        larger = [self._earlier(subset) for subset in self._subsets[self.n_named :]]
        return Clues(self._film, self._new, larger, decimals)

    def _earlier(self, subset: int) -> Earlier:
        return tuple(sorted(members(subset, self._named)))

    def _reading(self, index: int) -> Profile:
        return self._wirings.drawn_from(self._host, index)

    def _is_split(self, weights: Profile) -> bool:
        return bool(weights) and (len(weights) < len(self.block) or len(set(weights)) > 1)

    def _with(self, weights: Profile) -> str:
        is_told = self._cast.weighted and bool(weights)
        return f" with η = {', '.join(map(written, weights))}" * is_told

    def _label(self, weights: Profile) -> str:
        size, count = len(self.block), len(weights)
        if size == 1:
            return (
                f"It feeds {self._output}{self._with(weights)}"
                if count
                else f"It does not feed {self._output}"
            )
        who = f"{count or 'none'} of its {size} inputs feed{'s' * (count < 2)}"
        fate = "It splits" if self._is_split(weights) else "It stays whole"
        return f"{fate}: {who} {self._output}{self._with(weights)}"

    def _picture(self, is_marked: bool) -> View:
        structure = self._moment.structure.with_output(())
        card = learned_card(structure, self._cast, self.block, [self._new])
        picture = card["diagram"]
        picture["outputs"][-1]["mark"] = "?"
        if is_marked:
            from_right = sorted(self.block, key=lambda i: -picture["inputs"][i]["x"])
            picture["edges"] += [
                edge(i, self._new, w)
                for i, w in zip(from_right, self._reading(self._chosen), strict=False)
            ]
        return card

    def _hints(self) -> list[str]:
        hints = [
            "Outputs that share a parent are 0 together more often than unrelated ones. A ratio "
            "starts at 1, and each shared parent multiplies it by a factor from the second table.",
            f"Count the parents that {self._output} shares with each output. Then look in the "
            "picture: which inputs could those be? A parent that it shares with none is fresh.",
        ]
        if len(self._subsets) > self.n_named:
            hints.append("Here pairs may fit more than one answer, so a larger set is given too.")
        return hints

    def _reasons(self, answer: str) -> list[str]:
        sharing = ", and ".join(self._clues.sharing(self._earlier(s)) for s in self._subsets)
        truth = narration.sentence(self._after, 0, self._cast)
        lines = [f"{self._output} shares {sharing}. {truth}"]
        if not self.is_right(answer):
            index = self._options[int(answer)]
            subset = max(self._subsets, key=lambda subset: self._errors[index, subset])
            earlier = self._earlier(subset)
            lines.append(
                "The nearest wiring with your answer would put the ratio of "
                f"{self._cast.set_of([*earlier, self._new])} at "
                f"{self._clues.ratio(earlier, self._relative[index, subset])}, "
                f"but it is {self._clues.ratio(earlier)}."
            )
        if sum(self._solution) > 1:
            lines.append(
                f"On {self._cast.set_of(self._tried.question.outputs)} the ticked answers give the "
                "same frequencies, so each counts as right. Only the exact oracle can tell there."
            )
        return lines

    def _sketches(self, answer: str) -> list[View]:
        shown = {self._options[int(answer)]: "Yours", self._chosen: "The target"}
        miss, sketches = "tie" if self.is_right(answer) else "NO", []
        for index, caption in shown.items():
            here = range(index, index + 1)
            view = round_view(self._moment, here, self._film.run.result, self._cast)
            [candidate] = (each for each in view["candidates"] if each["index"] == index)
            sketches.append(
                {key: view[key] for key in ("base", "outputs")}
                | {"candidate": candidate, "caption": caption, "weighted": self._cast.weighted}
                | {"answer": "YES" if index == self._chosen else miss}
            )
        return sketches
