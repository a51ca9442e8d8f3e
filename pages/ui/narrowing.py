"""Lemma 3.1 in words: each block, its short name, and how the name narrows the inputs down."""

from collections.abc import Iterable
from typing import Any

from noisyor_core.model.blocks import Block, basic_blocks, narrowing
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import written
from noisyor_core.model.structure import Structure
from pages.ui.palette import block_letter, block_mark

_MOST_LISTED = 6


def named_blocks(network: Network, absent: float) -> list[dict[str, Any]]:
    """For each block: its mark, members and name, and the steps from all inputs down to it."""
    structure = Structure.of(network.eta, absent)
    with_weights = len({weight for edges in structure.children for _, weight in edges}) > 1
    return [
        block_mark(number) | _named(network, structure, block, block_letter(number), with_weights)
        for number, block in enumerate(basic_blocks(structure))
    ]


def _named(
    network: Network, structure: Structure, block: Block, letter: str, with_weights: bool
) -> dict[str, Any]:
    everyone = list(range(network.n_inputs))
    steps = [{"outputs": [], "left": everyone, "words": "Start with every input."}]
    used, parts = [], []
    for output, weight, left in narrowing(structure, block):
        name, feeds = network.outputs[output], weight != structure.absent
        if feeds and with_weights:
            name += f" at η = {written(weight)}"
        used.append(output)
        parts.append(name if feeds else f"not {name}")
        kept = f"Keep those that {'feed' if feeds else 'do not feed'} {name}"
        words = f"{kept}: {_listed(network, left)}."
        if len(left) == len(block):
            words += f" That is block {letter}."
        steps.append({"outputs": list(used), "left": sorted(left), "words": words})
    return {"members": _listed(network, block), "name": " and ".join(parts), "steps": steps}


def _listed(network: Network, inputs: Iterable[int]) -> str:
    names = [network.inputs[i] for i in sorted(inputs)]
    rest = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")
