"""The three gaps straight from their definitions, with none of the engine's short cuts."""

from collections import defaultdict
from itertools import combinations
from math import prod

import numpy as np
from scipy.spatial import KDTree

from noisyor_core.paper.classes import Kind
from tests.reference import every_network, every_strong_and_weak_network, fraction, rows_of


def subsets(n_outputs):
    return [s for size in range(1, n_outputs + 1) for s in combinations(range(n_outputs), size)]


def members(network_class, n_outputs):
    k, weights = network_class.fan_in, network_class.weights
    if network_class.kind is Kind.STRONG_WEAK:
        size = network_class.n_inputs, n_outputs, k
        return list(every_strong_and_weak_network(*size, *weights, network_class.absent))
    lines = {Kind.ANY: lambda eta: (), Kind.PER_INPUT: list, Kind.PER_OUTPUT: np.transpose}
    return [
        network
        for network in every_network(n_outputs, k, weights)
        if all(len(set(line) - {1}) <= 1 for line in lines[network_class.kind](network.eta))
    ]


def q_values(network, p_off, leak=0):
    rows = network.eta.tolist()
    return np.array(
        [
            (1 - leak) ** len(subset)
            * prod(p_off + (1 - p_off) * prod(row[j] for j in subset) for row in rows)
            for subset in subsets(network.n_outputs)
        ]
    )


def pair_gap(network, other, p_off, leak=0):
    return np.abs(q_values(network, p_off, leak) - q_values(other, p_off, leak)).max()


def least_gap(networks, p_off, leak=0):
    points = [q_values(network, p_off, leak) for network in networks]
    return KDTree(points).query(points, k=2, p=np.inf)[0][:, 1].min()


def network_gap(network, members_by_size, p_off):
    return min(
        pair_gap(part, other, p_off, network.leak)
        for subset in subsets(network.n_outputs)
        if len(subset) in members_by_size
        for part in [network.subnetwork(subset)]
        for other in members_by_size[len(subset)]
        if rows_of(other) != rows_of(part)
    )


def polynomials(network):
    """Equal for two networks exactly when every Q_Y is the same polynomial."""
    rows = [[fraction(weight) for weight in row] for row in network.eta.tolist()]
    return tuple(
        tuple(sorted(w for row in rows if (w := prod(row[j] for j in subset)) != 1))
        for subset in subsets(network.n_outputs)
    )


def twin_groups(networks):
    groups = defaultdict(list)
    for network in networks:
        groups[polynomials(network)].append(network)
    return [group for group in groups.values() if len(group) > 1]
