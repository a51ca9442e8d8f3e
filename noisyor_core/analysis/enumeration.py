"""Every network of a class on a few outputs, up to renaming inputs, and how many there are."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from noisyor_core.paper.candidates import Subnetwork, wirings
from noisyor_core.paper.classes import Kind, NetworkClass


def networks(network_class: NetworkClass, n_outputs: int) -> Iterator[Subnetwork]:
    """Each network once. Outputs with no parent, and any number of inputs, are allowed."""
    if n_outputs == 0:
        yield ()
        return
    for base in networks(network_class, n_outputs - 1):
        grown = wirings(network_class, base, n_outputs - 1)
        yield from map(grown.subnetwork, range(len(grown)))


@lru_cache(maxsize=256)
def class_size(network_class: NetworkClass, n_outputs: int) -> int:
    """How many `networks` there are, counted without listing them.

    >>> class_size(NetworkClass(fan_in=3, weights=(0.5,)), n_outputs=4)
    11811
    """
    k, values, kind = network_class.fan_in, len(network_class.weights), network_class.kind
    most_inputs = min(network_class.n_inputs or k * n_outputs, k * n_outputs)
    # ways[i, d1, d2, …] counts the networks with i inputs in which output j has dj parents.
    ways = np.zeros((most_inputs + 1, *[k + 1] * n_outputs), dtype=object)
    ways.flat[0] = 1
    for feeds in filter(any, product((0, 1), repeat=n_outputs)):
        rows = {Kind.PER_OUTPUT: 1, Kind.PER_INPUT: values}.get(kind, values ** sum(feeds))
        ways = _with_inputs(ways, (1, *feeds), rows, min(k, most_inputs))
    by_fan_in = ways.sum(axis=0)
    if kind is Kind.PER_OUTPUT:
        by_fan_in *= values ** (np.indices(by_fan_in.shape) > 0).sum(axis=0).astype(object)
    return int(by_fan_in.sum())


def _with_inputs(ways: NDArray, step: tuple[int, ...], rows: int, most: int) -> NDArray:
    """Add up to `most` inputs that feed the same outputs, each with one of `rows` rows."""
    grown = ways.copy()
    for added in range(1, most + 1):
        before = tuple(slice(0, size - added * s) for size, s in zip(ways.shape, step, strict=True))
        after = tuple(slice(added * s, None) for s in step)
        grown[after] += ways[before] * math.comb(rows + added - 1, added)
    return grown
