"""Name this block: single it out with at most k outputs (Lemma 3.1). Any valid name is right."""

from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks, narrowing, short_name
from noisyor_core.paper.events import BlockNamed, OutputAdded
from noisyor_core.views.exercises.lesson import best, learned_picture
from noisyor_core.views.exercises.notebook import digits
from noisyor_core.views.exercises.quiz import Json, Quiz
from noisyor_core.views.learn.film import Film

_NO_BLOCK = "There is no block to name: blocks are made by edges, and this network has none."
_ONE_BLOCK = "This network has only one block, so there is no stranger to keep out."
_HINT = (
    "A block is a set of inputs with the same edges. Start from an output that it feeds. While a "
    "stranger still fits, add an output on which that differs from the block."
)


def name_quiz(film: Film) -> Quiz:
    """Each block with each name that the learner gives it, and the blocks that it ends with."""
    found: dict[tuple[Block, Name], NameQuestion] = {}
    for moment, step in film.steps.ends():
        event, structure = moment.event, moment.structure
        blocks = [event.block] if isinstance(event, BlockNamed) else []
        if isinstance(event, OutputAdded) and structure.n_outputs == len(film.cast.outputs):
            blocks = basic_blocks(structure)
        for block in blocks:
            question = NameQuestion(film, structure, block, step)
            found.setdefault((block, question.learners), question)
    n_blocks = len(basic_blocks(film.cast.learned))
    questions = best([*found.values()], lambda each: (len(each.learners), each.step))
    return Quiz(questions, {0: _NO_BLOCK, 1: _ONE_BLOCK}.get(n_blocks, ""))


class NameQuestion:
    """An answer has a digit for each output: 0 leaves it out, and the others pick its weight."""

    def __init__(self, film: Film, structure: Structure, block: Block, step: int) -> None:
        self._cast, self._class = film.cast, film.run.result.assumptions.network_class
        self.structure, self.block, self.step = structure, block, step
        self._letter, self.learners = film.cast.letter(block), short_name(structure, block)
        self._weights = [
            [*sorted({weight for _, weight in edges}), structure.absent]
            for edges in structure.parents
        ]

    @property
    def choices(self) -> list[int]:
        return [1 + len(weights) for weights in self._weights]

    def name(self, answer: str) -> Name:
        """The outputs that are fed come first, as in a formula."""
        pairs = [(j, self._weights[j][d - 1]) for j, d in enumerate(digits(answer)) if d]
        return tuple(sorted(pairs, key=lambda pair: pair[1] == self.structure.absent))

    def is_right(self, answer: str) -> bool:
        name = self.name(answer)
        return self._singles_out(name) and len(name) <= self._class.fan_in

    def view(self, answer: str | None) -> Json:
        card = learned_picture(self.structure, self._cast, self.block, ())
        view = {
            "sentence": f"Name block {self._letter}: for at most "
            f"{counted(self._class.fan_in, 'output')}, say whether its inputs feed them, so that "
            "no other input fits.",
            "cards": [card],
            "terms": [
                {"output": name, "options": ["Skip", *map(self._label, weights)]}
                for name, weights in zip(self._cast.outputs, self._weights, strict=False)
            ],
        }
        if answer is None:
            return view | {"hint": _HINT}
        self._mark_strangers(card, self._matching(self.name(answer)))
        return view | {"lines": self._reasons(self.name(answer))}

    def _mark_strangers(self, picture: Json, matching: Block) -> None:
        for i, node in enumerate(picture["inputs"]):
            is_in, belongs = i in matching, i in self.block
            node["classes"] |= {"stray": is_in != belongs, "dim": not (is_in or belongs)}
        for edge in picture["edges"]:
            edge["classes"] = {"dim": picture["inputs"][edge["from"]]["classes"]["dim"]}

    def _label(self, weight: float) -> str:
        if weight == self.structure.absent:
            return "Do not feed it"
        return "Feed it" + self._cast.with_weights([weight])

    def _matching(self, name: Name) -> Block:
        eta = self.structure.eta()
        return tuple(i for i, row in enumerate(eta) if all(row[j] == w for j, w in name))

    def _admits_unfound(self, name: Name) -> bool:
        """Inputs with no edge so far match any name that feeds nothing."""
        are_all_found = self._class.n_inputs == self.structure.n_inputs
        return not are_all_found and all(weight == self.structure.absent for _, weight in name)

    def _singles_out(self, name: Name) -> bool:
        return self._matching(name) == self.block and not self._admits_unfound(name)

    def _reasons(self, name: Name) -> list[str]:
        block, matching = f"block {self._letter}", self._matching(name)
        if not self._singles_out(name):
            return [*self._faults(name, matching), self._learners_way()]
        lines = [f"Your name fits exactly {block}, and no stranger."]
        if len(name) > self._class.fan_in:
            lines.append(
                f"But it takes {len(name)} outputs, and {self._class.fan_in} are always enough. "
                "Short names are the point: they keep each SEQ small."
            )
        if set(name) == set(self.learners):
            return [*lines, "It is the learner's own name for it."]
        return [*lines, self._learners_way()]

    def _faults(self, name: Name, matching: Block) -> list[str]:
        cast, eta = self._cast, self.structure.eta()
        own = eta[self.block[0]].tolist()
        for j, weight in name:
            if own[j] != weight:
                verb = "does not feed" if own[j] == cast.absent else "feeds"
                how = cast.with_weights([own[j]]) * (own[j] != cast.absent)
                return [
                    f"Your name leaves out block {self._letter} itself, "
                    f"which {verb} {cast.outputs[j]}{how}."
                ]
        faults = []
        if strangers := [
            b for b in basic_blocks(self.structure) if b[0] in matching and b != self.block
        ]:
            j = next(j for j, weight in enumerate(own) if eta[strangers[0][0], j] != weight)
            letters = ", ".join(map(cast.letter, strangers))
            faults.append(
                f"Your name also lets in block{'s' * (len(strangers) > 1)} {letters}. "
                f"{cast.outputs[j]} would tell {cast.letter(strangers[0])} from {self._letter}."
            )
        if self._admits_unfound(name):
            faults.append(
                "A name that feeds nothing lets in every input that has not been found yet. "
                "Start from an output that the block feeds."
            )
        return faults

    def _learners_way(self) -> str:
        steps = [
            f"{self._cast.outputs[j]} leaves {counted(len(left), 'input')}"
            for j, _, left in narrowing(self.structure, self.block)
        ]
        name = self._cast.in_words(self.learners)
        return f"The learner's name is “{name}”: {', then '.join(steps)}."
