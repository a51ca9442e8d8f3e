"""Slow, obvious versions of the mathematics, which share no code with the engine."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
from hypothesis import strategies as st

from noisyor_core import Network


def fraction(number):
    return Fraction(number).limit_denominator(10**6)


def distribution(network):
    """The chance of each tuple of output values, summed over every state of the inputs."""
    p_off, leak = fraction(network.p_off), fraction(network.leak)
    eta = [[fraction(weight) for weight in row] for row in network.eta]
    chances = dict.fromkeys(product((0, 1), repeat=network.n_outputs), Fraction(0))
    for state in product((0, 1), repeat=network.n_inputs):
        prior = prod(1 - p_off if on else p_off for on in state)
        off = [
            (1 - leak) * prod(row[j] for row, on in zip(eta, state, strict=True) if on)
            for j in range(network.n_outputs)
        ]
        for values in chances:
            chances[values] += prior * prod(
                1 - chance if on else chance for chance, on in zip(off, values, strict=True)
            )
    return chances


def rows_of(network):
    """Equal for two networks exactly when they are structurally equivalent."""
    return sorted(tuple(row) for row in network.eta.tolist() if set(row) != {1})


def every_network(n_outputs, fan_in, weights):
    """Each network of the class once, as a multiset of rows."""
    kinds = [row for row in product((*weights, 1), repeat=n_outputs) if set(row) != {1}]

    def extend(rows, start):
        yield Network(np.reshape(rows, (len(rows), n_outputs)))
        for place in range(start, len(kinds)):
            grown = [*rows, kinds[place]]
            if all(sum(w != 1 for w in column) <= fan_in for column in zip(*grown, strict=True)):
                yield from extend(grown, place)

    return extend([], 0)


def every_strong_and_weak_network(n_inputs, n_outputs, fan_in, strong, weak):
    kinds = list(product((strong, weak), repeat=n_outputs))
    for rows in combinations_with_replacement(kinds, n_inputs):
        if (np.array(rows) == strong).sum(axis=0).max() <= fan_in:
            yield Network(rows)


@st.composite
def networks(draw, inputs=5, outputs=4, weights=(0, 0.25, 0.5), leaks=(0,)):
    """Small networks, including those with no input, no edge, or a bias of 0 or 1."""
    n_inputs, n_outputs = draw(st.integers(0, inputs)), draw(st.integers(1, outputs))
    size = n_inputs * n_outputs
    cells = draw(st.lists(st.sampled_from((1, 1, *weights)), min_size=size, max_size=size))
    return Network(
        np.reshape(cells, (n_inputs, n_outputs)),
        p_off=draw(st.sampled_from((0.6, 0.25, 0, 1))),
        leak=draw(st.sampled_from(leaks)),
    )
