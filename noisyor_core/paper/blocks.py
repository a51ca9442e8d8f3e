"""Basic blocks (Section 3.1) and their short names (Lemma 3.1)."""

from collections import defaultdict
from collections.abc import Iterator

from noisyor_core.model.structure import Edges, Structure

Block = tuple[int, ...]
"""Inputs that feed the same outputs with the same weights."""

Name = Edges
"""(output, weight) pairs that only one block matches; the absent weight means "not connected"."""


def basic_blocks(structure: Structure) -> list[Block]:
    """The blocks in the order of their first inputs. Inputs with no edge are in none."""
    blocks: defaultdict[Edges, list[int]] = defaultdict(list)
    for i, edges in enumerate(structure.children):
        if edges:
            blocks[edges].append(i)
    return [tuple(block) for block in blocks.values()]


def narrowing(structure: Structure, block: Block) -> Iterator[tuple[int, float, frozenset[int]]]:
    """The proof of Lemma 3.1: yield (output, weight, inputs still matching) down to the block.

    The first output leaves at most k inputs and each later one removes a stranger, so there are
    at most k. Each is the one that leaves the fewest; among those, outputs that the block feeds
    and that have few parents say most about it in data.
    """
    own = dict(structure.children[block[0]])

    def matching(j: int, among: frozenset[int] | None) -> frozenset[int]:
        if j not in own and among is not None:
            return among.difference(i for i, _ in structure.parents[j])
        alike = frozenset(i for i, weight in structure.parents[j] if weight == own[j])
        return alike if among is None else alike & among

    def narrowest(options: set[int], among: frozenset[int] | None) -> tuple[int, frozenset[int]]:
        found = []
        for j in sorted(options, key=lambda j: (j not in own, len(structure.parents[j]), j)):
            found.append((j, matching(j, among)))
            if len(found[-1][1]) == len(block):
                break  # none can do better, and a common cause may feed a thousand outputs
        return min(found, key=lambda each: len(each[1]))

    left, options = None, set(own)
    while left is None or len(left) > len(block):
        output, left = narrowest(options, left)
        yield output, own.get(output, structure.absent), left
        options = {j for i in left for j, _ in structure.children[i]}


def short_name(structure: Structure, block: Block) -> Name:
    """At most k (output, weight) pairs that single out the block.

    >>> from noisyor_core import example
    >>> short_name(Structure.of(example("chain").eta), (0,))
    ((0, 0.5), (1, 1.0))
    """
    return tuple((output, weight) for output, weight, _ in narrowing(structure, block))
