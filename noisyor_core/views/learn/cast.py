"""Who is who in a run: each learned input's colour, letter and counterpart in the target."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from noisyor_core.certify.summary import output_set
from noisyor_core.model.numbers import written
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks
from noisyor_core.views.block_names import name_formula, name_in_words
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.palette import block_colour, block_letter, block_numbers


class Cast:
    """Inputs are numbered as the learner finds them."""

    def __init__(self, run: Run, most_inputs: int) -> None:
        network_class = run.result.assumptions.network_class
        self.outputs = run.result.network.outputs
        self.absent = network_class.absent
        self.weighted = len(network_class.weights) > 1
        self.learned = Structure.of(run.result.network.eta, self.absent).first_outputs(
            len(self.outputs)
        )
        self.target = None if run.target is None else Structure.of(run.target.eta, self.absent)
        self.goal = self.target or self.learned
        """What the pictures are laid over."""
        self.is_exact = self.goal.signature() == self.learned.signature()
        self.n_inputs = max(most_inputs, self.goal.n_inputs)
        self._at_the_end = _alike(self.learned, self.goal)
        if not self.is_exact:
            self._at_the_end = self._closest(self.learned, len(self.outputs))
        self._marks = self._final_marks()

    def counterparts(self, structure: Structure, settled: int) -> dict[int, int]:
        """The goal's input for each of these, judged by the outputs that the structure has so far.

        Inputs that later go astray may be the target's until then, so the end cannot decide it.
        """
        pairs = self._at_the_end
        is_borne_out = all(
            i in pairs and set(edges) <= set(self.goal.children[pairs[i]])
            for i, edges in enumerate(structure.children)
        )
        if is_borne_out:
            return {i: pairs[i] for i in range(structure.n_inputs)}
        return self._closest(structure, settled)

    def mark(self, block: Block) -> dict[str, str]:
        """A block takes the mark that its last input ends with, so one part of a split keeps it."""
        return self._marks[block[-1]]

    def letter(self, block: Block) -> str:
        return self.mark(block)["letter"]

    def formula(self, name: Name) -> str:
        return name_formula(name, self.outputs, self.absent, self.weighted)

    def in_words(self, name: Name) -> str:
        return name_in_words(name, self.outputs, self.absent, self.weighted)

    def set_of(self, outputs: Iterable[int]) -> str:
        return output_set(outputs, self.outputs)

    def with_weights(self, weights: Sequence[float]) -> str:
        """Such as " with η = 0.5". Where the class has one weight, that goes without saying."""
        return f" with η = {', '.join(map(written, weights))}" * (self.weighted and bool(weights))

    def _closest(self, structure: Structure, settled: int) -> dict[int, int]:
        """The pairs that share most edges, those of the output in hand counting least."""
        from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

        ours, theirs = structure.eta(), self.goal.eta()[:, : structure.n_outputs]
        worth = np.where(np.arange(structure.n_outputs) < settled, 100.0, 1.0)
        shared = (ours != self.absent) * worth @ (theirs != self.absent).T
        score = shared.copy()
        for weight in np.unique(ours[ours != self.absent]):
            score += (ours == weight) * worth @ (theirs == weight).T
        for i, k in self._at_the_end.items():
            score[i : i + 1, k] += 1e-3  # all else being equal, an input stays in its place
        pairs = zip(*linear_sum_assignment(score, maximize=True), strict=True)
        return {int(i): int(k) for i, k in pairs if shared[i, k]}

    def _final_marks(self) -> dict[int, dict[str, str]]:
        """Letters go in the order in which blocks appear. Colours are those of the target's."""
        theirs, pairs, children = block_numbers(self.goal), self._at_the_end, self.learned.children
        spare = count(len(set(theirs) - {None}))

        def appearing(block: Block) -> int:
            """The output that parts it from the next input."""
            own, *following = children[block[-1] : block[-1] + 2]
            return min(set(own).symmetric_difference(following[0] if following else ()))[0]

        blocks = sorted(basic_blocks(self.learned), key=appearing)
        marks: dict[int, dict[str, str]] = {}
        taken: set[int | None] = {None}
        for n, block in enumerate(blocks + [(i,) for i in range(len(children), self.n_inputs)]):
            wanted = theirs[pairs[block[0]]] if block[0] in pairs else None
            number = next(spare) if wanted is None or wanted in taken else wanted
            taken.add(number)
            mark = {"colour": block_colour(number), "letter": block_letter(n)}
            marks |= dict.fromkeys(block, mark)
        return marks


def left_to_right(structure: Structure) -> list[int]:
    """An order of the inputs that keeps every block together, now and at each earlier output.

    The learner gives a new edge to a block's first input, so counting down within each output's
    fresh inputs puts those that reach later outputs on the right, and few edges cross.
    """
    fed = [i for i, edges in enumerate(structure.children) if edges]
    return sorted(fed, key=lambda i: (structure.children[i][0][0], -i))


def _alike(ours: Structure, theirs: Structure) -> dict[int, int]:
    """Pairs of inputs that have the very same edges."""
    blocks = {theirs.children[block[0]]: block for block in basic_blocks(theirs)}
    return {
        i: k
        for block in basic_blocks(ours)
        for i, k in zip(block, blocks.get(ours.children[block[0]], ()), strict=False)
    }
