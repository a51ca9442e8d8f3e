"""Lemma 3.1 in words: each block, its short name, and how the name narrows the inputs down."""

from collections.abc import Iterable
from typing import Any

from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, basic_blocks, narrowing
from noisyor_core.views.block_names import name_formula, name_in_words
from noisyor_core.views.palette import block_colour

MEANING = (
    "A block is a set of inputs with the same edges. A few outputs single it out: no more than "
    "the most parents that one output has (Lemma 3.1). S(Y) is the set of Y's parents."
)


def named_blocks(network: Network, absent: float) -> list[dict[str, Any]]:
    """For each block: its colour, members and name, and the steps from all inputs down to it."""
    structure = Structure.of(network.eta, absent)
    weighted = len({weight for edges in structure.children for _, weight in edges}) > 1
    return [
        {"colour": block_colour(number)} | _named(network, structure, block, weighted)
        for number, block in enumerate(basic_blocks(structure))
    ]


def _named(network: Network, structure: Structure, block: Block, weighted: bool) -> dict[str, Any]:
    everyone = list(range(network.n_inputs))
    steps = [{"outputs": [], "left": everyone, "words": "Start with every input."}]
    pairs = []
    for output, weight, left in narrowing(structure, block):
        pairs.append((output, weight))
        feed = f"do not feed {network.outputs[output]}"
        if weight != structure.absent:
            feed = name_in_words(((output, weight),), network.outputs, structure.absent, weighted)
        words = f"Keep those that {feed}: {_listed(network, left)}."
        if len(left) == len(block):
            words += " That is the block."
        steps.append({"outputs": [j for j, _ in pairs], "left": sorted(left), "words": words})
    name = name_formula(tuple(pairs), network.outputs, structure.absent, weighted)
    return {"members": _listed(network, block), "name": name, "steps": steps}


def _listed(network: Network, inputs: Iterable[int]) -> str:
    return some_of([network.inputs[i] for i in sorted(inputs)])
