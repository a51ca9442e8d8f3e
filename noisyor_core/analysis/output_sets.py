"""The sets of a network's outputs on which it may have a rival."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from noisyor_core.limits import refuse_above
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import Profile

MAX_OUTPUT_SETS = 200_000


def output_sets(structure: Structure, widest: int) -> Iterator[tuple[int, ...]]:
    """A set of outputs for each distinct subnetwork that might have a rival."""
    every = chain(_linked_sets(structure, widest), _unlinked_pairs(structure))
    sets = list(islice(every, MAX_OUTPUT_SETS + 1))
    what, remedy = "or more sets of outputs to search", "Use fewer edges or weight values."
    refuse_above(MAX_OUTPUT_SETS, len(sets), what, remedy)
    distinct = {(len(s), structure.subnetwork(s)): s for s in reversed(sets)}
    yield from sorted(distinct.values(), key=lambda outputs: (len(outputs), outputs))


def neighbours(structure: Structure) -> list[set[int]]:
    """For each output, the others with which it shares a parent."""
    children = [{j for j, _ in edges} for edges in structure.children]
    return [
        set().union(*(children[i] for i, _ in edges)) - {j}
        for j, edges in enumerate(structure.parents)
    ]


def _linked_sets(structure: Structure, widest: int) -> Iterator[tuple[int, ...]]:
    """Sets in which every two outputs share a parent."""
    near = neighbours(structure)
    # No set needs more copies of an output than it has places.
    copies: defaultdict[object, list[int]] = defaultdict(list)
    for j, edges in enumerate(structure.parents):
        copies[edges].append(j)

    def grow(chosen: tuple[int, ...], options: set[int]) -> Iterator[tuple[int, ...]]:
        for j in sorted(options):
            yield (*chosen, j)
            if len(chosen) + 1 < widest:
                yield from grow((*chosen, j), {o for o in options & near[j] if o > j})

    return grow((), {j for alike in copies.values() for j in alike[:widest]})


def _unlinked_pairs(structure: Structure) -> Iterator[tuple[int, ...]]:
    """For each two profiles, one pair of outputs that have them and share no parent."""
    near = neighbours(structure)
    having: defaultdict[Profile, set[int]] = defaultdict(set)
    for j, edges in enumerate(structure.parents):
        having[tuple(sorted(weight for _, weight in edges))].add(j)
    groups = list(having.values())
    for place, first in enumerate(groups):
        for second in groups[place:]:
            pairs = ((j, o) for j in sorted(first) for o in sorted(second - near[j] - {j}))
            yield from (tuple(sorted(pair)) for pair in islice(pairs, 1))
