"""Who is who in a run: each learned input's place, colour and counterpart in the target."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count

import numpy as np

from noisyor_core.certify.summary import output_set
from noisyor_core.model.equivalence import closest_renaming
from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, Name, basic_blocks
from noisyor_core.views.block_names import name_formula, name_in_words
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.palette import block_letter, block_numbers


class Cast:
    """Inputs are numbered as the learner finds them; the target's that it missed come after."""

    def __init__(self, run: Run, most_inputs: int) -> None:
        network_class = run.result.assumptions.network_class
        self.outputs = run.result.network.outputs
        self.absent = network_class.absent
        self.weighted = len(network_class.weights) > 1
        self.learned = Structure.of(run.result.network.eta, self.absent).first_outputs(
            len(self.outputs)
        )
        self.target = None if run.target is None else Structure.of(run.target.eta, self.absent)
        self.counterpart = self._counterparts()
        self.target_names = {
            i: run.target.inputs[k] for i, k in self.counterpart.items() if run.target
        }
        self.n_inputs = max(most_inputs, max(self.counterpart, default=-1) + 1)
        self._numbers = self._final_block_numbers()

    @cached_property
    def target_edges(self) -> dict[tuple[int, int], float]:
        """The target's edges, with its inputs renamed to ours."""
        children = self.target.children if self.target else ()
        return {(i, j): w for i, k in self.counterpart.items() for j, w in children[k]}

    @property
    def is_exact(self) -> bool:
        return self.target is not None and self.target.signature() == self.learned.signature()

    def number(self, block: Block) -> int:
        """A block takes the colour and letter that its last input ends with.

        So one part of a split keeps them, and a block of the target has them on every page.
        """
        return self._numbers[block[-1]]

    def letter(self, block: Block) -> str:
        return block_letter(self.number(block))

    def formula(self, name: Name) -> str:
        return name_formula(name, self.outputs, self.absent, self.weighted)

    def in_words(self, name: Name) -> str:
        return name_in_words(name, self.outputs, self.absent, self.weighted)

    def set_of(self, outputs: Iterable[int]) -> str:
        return output_set(outputs, self.outputs)

    def _counterparts(self) -> dict[int, int]:
        if self.target is None:
            return {}
        pairs = closest_renaming(*map(_edges_only, (self.learned, self.target)))
        paired = set(pairs.values())
        missed = [k for k, edges in enumerate(self.target.children) if edges and k not in paired]
        return pairs | dict(enumerate(missed, start=self.learned.n_inputs))

    def _final_block_numbers(self) -> list[int]:
        theirs = block_numbers(self.target) if self.target else []
        spare = count(len(set(theirs) - {None}))
        numbers: dict[int, int] = {}
        taken: set[int | None] = {None}
        loose = [(i,) for i in range(self.learned.n_inputs, self.n_inputs)]
        for block in basic_blocks(self.learned) + loose:
            wanted = theirs[self.counterpart[block[0]]] if block[0] in self.counterpart else None
            number = next(spare) if wanted is None or wanted in taken else wanted
            taken.add(number)
            numbers |= dict.fromkeys(block, number)
        return [numbers[i] for i in range(self.n_inputs)]


def left_to_right(structure: Structure) -> list[int]:
    """An order of the inputs that keeps every block together, now and at each earlier output.

    The learner gives a new edge to a block's first input, so counting down within each output's
    fresh inputs puts those that reach later outputs on the right, and few edges cross.
    """
    fed = [i for i, edges in enumerate(structure.children) if edges]
    return sorted(fed, key=lambda i: (structure.children[i][0][0], -i))


def _edges_only(structure: Structure) -> Network:
    eta = structure.eta()
    return Network(np.where(eta == structure.absent, 1, eta))
