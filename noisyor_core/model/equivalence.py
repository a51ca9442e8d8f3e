"""Structural equivalence (Section 3.1): the same network up to renaming inputs."""

import reprlib
from collections import defaultdict

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.model.network import Floats, Network, check_network, checked_names
from noisyor_core.model.numbers import Number, probability
from noisyor_core.model.structure import Edges, Structure


def in_output_order(network: Network, other: Network) -> Network:
    """`other` with its outputs in the order of `network`'s, matched by name."""
    for each in network, other:
        check_network(each, "Each of the two")
    if network.outputs == other.outputs:
        return other
    unmatched = set(network.outputs) ^ set(other.outputs)
    if unmatched:
        unnamed = checked_names(None, other.n_outputs, "output")
        lost = network.n_outputs == other.n_outputs and unnamed in (network.outputs, other.outputs)
        hint = " An array of draws has no names: give learn outputs=network.outputs." * lost
        raise InputError(
            "The networks must have the same outputs, but only one of them has "
            f"{reprlib.repr(sorted(unmatched))[1:-1]}.{hint}"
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


def equivalent(network: Network, other: Network, within: Number = 0.0) -> bool:
    """Whether the two are the same up to renaming inputs. Outputs are matched by name.

    The weights on an edge may differ by `within`, as estimates do; 1 compares the wiring alone.

    >>> first, second = Network([[0.25, 1]]), Network([[0.27, 1]])
    >>> equivalent(first, second), equivalent(first, second, within=0.05)
    (False, True)
    """
    within = probability(within, "The distance between weights (within)")
    if within == 0:
        return renaming(network, other) is not None
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    theirs, ours = _by_wiring(in_output_order(network, other)), _by_wiring(network)
    if ours.keys() != theirs.keys():
        return False
    for wiring, rows in ours.items():
        distances = np.array([np.abs(row - theirs[wiring]).max(axis=1) for row in rows])
        is_far = distances.round(12) > within
        if len(rows) != len(theirs[wiring]) or is_far[linear_sum_assignment(is_far)].any():
            return False
    return True


def _by_wiring(network: Network) -> dict[bytes, list[Floats]]:
    """The weights of the inputs that feed each set of outputs."""
    groups = defaultdict(list)
    for row, is_edge in zip(network.eta, network.eta != 1, strict=True):
        if is_edge.any():
            groups[is_edge.tobytes()].append(row[is_edge])
    return groups
