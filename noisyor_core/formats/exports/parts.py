"""What several exports need."""

from collections.abc import Callable, Iterable

import numpy as np

from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network

MAX_EXPORTED_EDGES = 250_000


def edges(network: Network, absent: float = 1.0) -> list[tuple[int, int, float]]:
    """Each edge's input, output and η."""
    is_edge = network.eta != absent
    refuse_above(MAX_EXPORTED_EDGES, int(is_edge.sum()), "edges", "Export a smaller network.")
    return [(i, j, float(network.eta[i, j])) for i, j in np.argwhere(is_edge).tolist()]


def distinct(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    """The names, with a number after each repeat. An input and an output may share a name.

    >>> distinct(["a", "a", "a_2", "A"], key=str.lower)
    ['a', 'a_3', 'a_2', 'A_4']
    """
    names = list(names)
    taken = set(map(key, names))
    numbers: dict[str, int] = {}
    for place, name in enumerate(names):
        if key(name) in numbers:
            while key(names[place]) in taken:
                numbers[key(name)] += 1
                names[place] = f"{name}_{numbers[key(name)]}"
            taken.add(key(names[place]))
        else:
            numbers[key(name)] = 1
    return names
