"""Structural equivalence (Section 3.1): the same network up to renaming inputs."""

import reprlib
from collections import defaultdict

from noisyor_core.errors import InputError
from noisyor_core.model.network import Network, check_network
from noisyor_core.model.structure import Edges, Structure


def in_output_order(network: Network, other: Network) -> Network:
    """`other` with its outputs in the order of `network`'s, matched by name."""
    for each in network, other:
        check_network(each, "Each of the two")
    if network.outputs == other.outputs:
        return other
    unmatched = set(network.outputs) ^ set(other.outputs)
    if unmatched:
        raise InputError(
            "The networks must have the same outputs, but only one of them has "
            f"{reprlib.repr(sorted(unmatched))[1:-1]}."
        )
    place = {name: j for j, name in enumerate(other.outputs)}
    return other.subnetwork(place[name] for name in network.outputs)


def renaming(network: Network, other: Network) -> dict[int, int] | None:
    """Map each input of `network` to its like in `other`; None if they are not equivalent.

    Inputs with no edge are left out, as no data can count them.
    """
    unpaired: defaultdict[Edges, list[int]] = defaultdict(list)
    for i, edges in enumerate(Structure.of(in_output_order(network, other).eta).children):
        if edges:
            unpaired[edges].append(i)
    pairs = {}
    for i, edges in enumerate(Structure.of(network.eta).children):
        if unpaired[edges]:
            pairs[i] = unpaired[edges].pop(0)
        elif edges:
            return None
    return None if any(unpaired.values()) else pairs


def equivalent(network: Network, other: Network) -> bool:
    """Whether the two are the same up to renaming inputs. Outputs are matched by name."""
    return renaming(network, other) is not None


def closest_renaming(network: Network, other: Network) -> dict[int, int]:
    """Pair inputs so that the most edges agree. An input that shares no edge stays unpaired."""
    pairs = renaming(network, other)
    if pairs is not None:
        return pairs
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    ours, theirs = network.eta, in_output_order(network, other).eta
    shared = (ours != 1).astype(float) @ (theirs != 1).T
    agreement = shared + sum((ours == w).astype(float) @ (theirs == w).T for w in network.weights)
    rows, columns = linear_sum_assignment(agreement, maximize=True)
    return {int(i): int(k) for i, k in zip(rows, columns, strict=True) if shared[i, k]}
