"""Deciding whether polynomials are the same, and finding a twin."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag

from noisyor_core import Network, compare, equivalent, example
from noisyor_core.analysis.identity import telling_subset
from noisyor_core.analysis.twins import find_twin
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import networks


def telling(one, other):
    return telling_subset(Structure.of(one.eta), Structure.of(other.eta))


def beside(*etas):
    return Network(1 - block_diag(*(1 - np.array(eta) for eta in etas)))


@given(networks(inputs=4), st.randoms(use_true_random=False))
def test_the_telling_subset_is_a_smallest_one_that_differs(network, rng):
    # Shuffling each column keeps every single output's polynomial, so the cases are not trivial.
    columns = [rng.sample(column, len(column)) for column in network.eta.T.tolist()]
    other = Network(np.transpose(columns))
    sides = reference.subsets(network.n_outputs), *map(reference.polynomials, (network, other))
    differing = [subset for subset, ours, theirs in zip(*sides, strict=True) if ours != theirs]
    assert telling(network, other) in (
        [s for s in differing if len(s) == len(differing[0])] or [None]
    )


def test_products_are_compared_in_fractions():
    # In floats 0.1 · 0.7 is not 0.07.
    one = Network([[0.1, 0.7], [0.07, 1], [0.7, 0.1], [1, 0.07]])
    assert telling(one, one.replace(eta=one.eta[:, ::-1])) is None
    twins = Network([[0.1, 1], [0.7, 0.1], [1, 0.7]]), Network([[1, 0.1], [0.1, 0.7], [0.7, 1]])
    assert telling(*twins) is None
    assert telling(twins[0], twins[1].replace(eta=twins[1].eta ** (1 + 1e-12))) == (0,)


@pytest.mark.parametrize(("eta", "n_outputs", "fan_in"), [([0.25, 0.5], 3, 2), ([0, 0.5], 2, 3)])
def test_a_twin_is_found_exactly_when_enumeration_has_one(eta, n_outputs, fan_in):
    chosen = network_class(fan_in, eta)
    members = reference.members(chosen, n_outputs)
    twinned = {network for group in reference.twin_groups(members) for network in group}
    assert twinned
    for network in members:
        twin = find_twin(network, chosen)
        assert (twin is not None) == (network in twinned)
        if twin:
            assert not equivalent(network, twin)
            assert reference.polynomials(network) == reference.polynomials(twin)


def test_a_third_output_breaks_the_tie():
    network, chosen = example("broken-tie"), network_class(2, [0.25, 0.5])
    assert find_twin(network.subnetwork([0, 1]), chosen)
    assert find_twin(network, chosen) is None


def test_a_twin_is_found_among_many_ties_that_break():
    network = beside(*[example("broken-tie").eta] * 40, example("twins").eta)
    found = compare(network, find_twin(network, network_class(like=network)))
    assert (found.same_polynomials, found.equivalent) == (True, False)


def test_twins_with_strong_and_weak_edges():
    network = Network([[0.25, 0.9], [0.5, 0.25], [0.9, 0.5], [0.9, 0.9]])
    chosen = network_class(class_="strong-weak", like=network)
    twin = find_twin(network, chosen)
    assert not [*chosen.violations(twin)]
    assert not equivalent(network, twin)
    assert reference.polynomials(network) == reference.polynomials(twin)
