"""Predict the next split: from frequencies, say how a block feeds the next output."""

import math

from noisyor_core.analysis.clues import Clues, boost
from noisyor_core.model.distribution import members, q
from noisyor_core.model.numbers import counted
from noisyor_core.paper.candidates import Wirings
from noisyor_core.paper.classes import Profile
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.views.diagram import edge
from noisyor_core.views.exercises.lesson import best, learned_picture, rounds, table
from noisyor_core.views.exercises.quiz import Choice, Json, Option, Quiz
from noisyor_core.views.learn import narration
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.steps import splits

_MOST_OPTIONS = 6
_LEAST_Q = 1e-200

_NO_CLUE = (
    "Here the frequencies say nothing about shared parents: the inputs never vary, or the outputs "
    "are never off. To predict a split, move p away from 0 and 1, and the leak away from 1."
)
_NO_ROUND = "There is no split to predict: that takes two outputs that each have a parent."
_NO_SPLIT = "No block of this network ever splits: each feeds an output whole, or not at all."
_HINT = (
    "Outputs that share a parent are off together more often than unrelated ones. Each shared "
    "parent multiplies how often, by the number in the lower table. So count the parents that the "
    "new output shares with each earlier one, then ask which inputs of the picture those can be."
)


def split_quiz(film: Film) -> Quiz:
    target, asked = film.run.result.network, rounds(film, Purpose.SPLIT)
    if not asked:
        return Quiz([], _NO_ROUND)
    if target.p_off in (0, 1) or q(target, range(target.n_outputs)) < _LEAST_Q:
        return Quiz([], _NO_CLUE)
    # Blocks that stay whole are asked about too, or "it splits" would always be right.
    found = [_Split(film, *each) for each in asked]
    chosen = best(found, lambda each: (each.after.is_split, len(each.block), len(each.name)))
    remark = "" if any(each.after.is_split for each in chosen) else _NO_SPLIT
    return Quiz([each.question() for each in chosen], remark)


class _Split:
    def __init__(self, film: Film, place: int, tried: CandidatesTried) -> None:
        self._film, self._cast, self._step = film, film.cast, film.steps.starts[place + 1]
        self._before, self.after = film.steps.moments[place : place + 2]
        assert self._before.named is not None
        assert isinstance(tried.question.candidates, Wirings)
        self._wirings, self._assumptions = tried.question.candidates, film.run.result.assumptions
        self.block, self.name = self._before.named.block, self._before.named.name
        *named, self._new = tried.question.outputs
        self._output, self._clues = (
            film.cast.outputs[self._new],
            Clues(tried, self._assumptions.p_off),
        )
        self._earlier = {each: sorted(members(each, named)) for each in self._clues.subsets}

    def question(self) -> Choice:
        cast, clues, output = self._cast, self._clues, self._output
        parents = [weight for _, weight in self._wirings.edges(0)]
        shown = sorted(
            clues.nearest[:_MOST_OPTIONS], key=lambda c: (len(self._reading(c)), self._reading(c))
        )
        sharing = ", and ".join(map(self._sharing, self._earlier.values()))
        reason = f"{output} shares {sharing}. {narration.sentence(self.after, 0, cast)}"
        if clues.fits[shown].sum() > 1:
            reason += " The ticked answers give the same frequencies here, so each is right."
        tables = [self._ratios(), self._boost_table()]
        return Choice(
            f"Block {cast.letter(self.block)} is the inputs that {cast.in_words(self.name)}. "
            f"The next output, {output}, has {counted(len(parents), 'parent')}"
            f"{cast.with_weights(parents)}. How many of its parents are in this block?",
            [self._picture(()), *tables],
            [Option(self._label(c), bool(clues.fits[c]), self._miss(c)) for c in shown],
            _HINT,
            reason,
            self._step,
            [self._picture(self._reading(clues.nearest[0])), *tables],
        )

    def _reading(self, index: int) -> Profile:
        host = self._wirings.host_rows.index(tuple(weight for _, weight in self.name))
        return self._wirings.drawn_from(host, index)

    def _label(self, index: int) -> str:
        weights = self._reading(index)
        fate = "splits" if splits(self.block, weights) else "stays whole"
        return f"{len(weights) or 'None'}{self._cast.with_weights(weights)}, so the block {fate}"

    def _boosts(self, earlier: list[int]) -> list[float]:
        """One for each of the new output's parents that feeds one of these outputs."""
        rows, absent = self._cast.goal.subnetwork([*earlier, self._new]), self._cast.absent
        shared = [row for row in rows if row[-1] != absent and set(row[:-1]) != {absent}]
        return [boost(row, self._assumptions) for row in shared]

    def _shown(self, *boosts: float) -> str:
        return f"{math.prod(boosts):.{self._clues.decimals}f}"

    def _sharing(self, earlier: list[int]) -> str:
        """Such as "1 parent with Fever (1.20 times as often)"."""
        boosts = self._boosts(earlier)
        product = f" ≈ {' × '.join(map(self._shown, boosts))}" * (len(boosts) > 1)
        parents = counted(len(boosts), "parent") if boosts else "no parent"
        others = " or ".join(self._cast.outputs[j] for j in earlier)
        return f"{parents} with {others} ({self._shown(*boosts)}{product} times as often)"

    def _miss(self, index: int) -> str:
        subset = max(self._earlier, key=lambda each: self._clues.errors[index, each])
        boosts = self._boosts(earlier := self._earlier[subset])
        return (
            f"With your answer, {self._cast.set_of([*earlier, self._new])} would be off together "
            f"{self._shown(*boosts, self._clues.relative[index, subset])} times as often, "
            f"not {self._shown(*boosts)}."
        ) * (not self._clues.fits[index])

    def _ratios(self) -> Json:
        rows = []
        for earlier in [*zip(range(self._new)), *(e for e in self._earlier.values() if e[1:])]:
            together = q(self._film.run.result.network, [*earlier, self._new])
            ratio = math.prod(self._boosts(list(earlier)))
            chances = (
                f"{each:#.{self._clues.decimals + 1}g}" for each in (together, together / ratio)
            )
            outputs = self._cast.set_of([*earlier, self._new])[1:-1]
            rows.append([outputs, *chances, self._shown(ratio)])
        return table(["Outputs", "Off together", "If unrelated", "Times as often"], rows)

    def _boost_table(self) -> Json:
        """What one shared parent does to a ratio, for each kind of parent that there may be."""
        cast, rows = self._cast, {}
        weights = sorted({weight for _, weight in cast.goal.parents[self._new]})
        for earlier in [*zip(range(self._new)), *self._earlier.values()]:
            for row in cast.goal.subnetwork(earlier):
                fed = sorted(weight for weight in row if weight != cast.absent)
                others = f"{len(fed)} of {len(row)} outputs" if row[1:] else "one output"
                label = f"Each parent shared with {others}{cast.with_weights(fed)}"
                times = (boost((*row, weight), self._assumptions) for weight in weights)
                rows[len(row), label] = [label, *map(self._shown, times)]
        heads = [f"Times as often{cast.with_weights([w])}" for w in weights]
        return table(["What a shared parent does", *heads], map(rows.__getitem__, sorted(rows)))

    def _picture(self, weights: Profile) -> Json:
        structure = self._before.structure.with_output(())
        card = learned_picture(structure, self._cast, self.block, [self._new])
        card["outputs"][-1]["letter"] = "?"
        from_right = sorted(self.block, key=lambda i: -card["inputs"][i]["x"])
        card["edges"] += [edge(i, self._new, w) for i, w in zip(from_right, weights, strict=False)]
        return card
