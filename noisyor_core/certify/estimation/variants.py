"""Graphs that another setting can make look like this one.

The draws fix the ladders of `starts` only up to their numbering. Every shared parent may be
several weaker ones, and parents that feed one output alone may stand in for a leak or make up
a finer ladder. These are the renumberings.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from noisyor_core.certify.estimation.settings import (
    Given,
    Graph,
    Setting,
    fan_ins,
    setting_from,
)
from noisyor_core.paper.candidates import Indices

_STRETCHES = tuple(map(Fraction, ("1", "2", "3", "1/2", "1/3", "3/2", "2/3")))


def variants(graph: Graph, setting: Setting, given: Given) -> Iterator[tuple[Graph, Setting]]:
    """Each such graph within the fan-in, with a setting from which to fit it."""
    if not any(given.free) or given.network_class.absent != 1:
        return
    yield from _renumbered(graph, setting, given) if given.has_one_weight else ()
    if given.leak is None and not given.has_one_weight:
        yield from _leak_traded(graph, setting, given)


def _renumbered(graph: Graph, setting: Setting, given: Given) -> Iterator[tuple[Graph, Setting]]:
    ceiling, parents = given.network_class.fan_in, fan_ins(graph)
    depth = setting.floor + setting.step * parents.mean()
    stretches = _STRETCHES if given.lacks_p_or_eta else _STRETCHES[:1]
    for core, copies in _cores(graph[np.count_nonzero(graph, axis=1) > 1], stretches):
        least, tried = fan_ins(core), set()
        for stretch, shift in product(stretches, range(ceiling + 1)):
            if (rungs := _stretched(parents - parents.min(), stretch)) is None:
                continue
            rungs += shift
            if rungs.max() > ceiling or (rungs < least).any() or rungs.tobytes() in tried:
                continue
            tried.add(rungs.tobytes())
            step = min(setting.step / stretch, depth / max(rungs.mean(), 1e-9))
            start = setting_from(step, setting.bond / copies, depth - step * rungs.mean())
            yield np.vstack([core, _private(rungs - least, weight=1)]), start


def _cores(shared: Graph, stretches: Sequence[Fraction]) -> Iterator[tuple[Graph, Fraction]]:
    """Inputs that give each pair of outputs a fixed multiple of its shared parents."""
    _, first, sizes = np.unique([*map(bytes, shared)], return_index=True, return_counts=True)
    for copies in stretches if len(shared) else stretches[:1]:
        if (new_sizes := _stretched(sizes, copies)) is not None:
            yield np.repeat(shared[first], new_sizes, axis=0), copies
    # A star of three is a triangle at the bad bias, and a leak lets p move there.
    if np.count_nonzero(shared, axis=1).max(initial=0) == 3:
        sides = [pair for row in shared for pair in combinations(np.flatnonzero(row), 2)]
        yield np.eye(shared.shape[1], dtype=np.uint8)[sides, :].max(axis=1), Fraction(1)


def _leak_traded(graph: Graph, setting: Setting, given: Given) -> Iterator[tuple[Graph, Setting]]:
    """Give every output one more parent of its own, or take one from each."""
    everywhere = np.ones(graph.shape[1], dtype=np.intp)
    is_private = np.count_nonzero(graph, axis=1) == 1
    for number, weight in enumerate(given.network_class.weights, start=1):
        step = setting._replace(eta=weight).step
        if fan_ins(graph).max() < given.network_class.fan_in:
            leak = -np.expm1(step - setting.floor)
            yield np.vstack([graph, _private(everywhere, number)]), setting._replace(leak=leak)
        own = is_private[:, None] & (graph == number)
        if own.any(axis=0).all():
            leak = -np.expm1(-step - setting.floor)
            yield np.delete(graph, own.argmax(axis=0), axis=0), setting._replace(leak=leak)


def _stretched(counts: Indices, factor: Fraction) -> Indices | None:
    whole, left = np.divmod(counts * factor.numerator, factor.denominator)
    return None if left.any() else whole


def _private(counts: Indices, weight: int) -> Graph:
    """For each output, this many inputs that feed it alone."""
    return np.repeat(np.eye(len(counts), dtype=np.uint8) * np.uint8(weight), counts, axis=0)
