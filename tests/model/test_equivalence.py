import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisyor_core import InputError, Network, equivalent, example
from noisyor_core.model.equivalence import closest_renaming, renaming
from tests.reference import networks, rows_of


@given(networks(), st.randoms(use_true_random=False))
def test_renaming_inputs_and_reordering_outputs_changes_nothing(network, random):
    rows = random.sample(range(network.n_inputs), network.n_inputs)
    columns = random.sample(range(network.n_outputs), network.n_outputs)
    idle = np.ones((1, network.n_outputs))
    shuffled = Network(np.vstack([idle, network.eta[rows]]))
    pairs = renaming(network, shuffled.subnetwork(columns))
    assert len(set(pairs.values())) == len(rows_of(network))
    assert all((network.eta[i] == shuffled.eta[k]).all() for i, k in pairs.items())


@given(networks(3, 1, (0.5,)), networks(3, 1, (0.5,)))
def test_networks_are_equivalent_when_their_rows_are_the_same_multiset(first, second):
    assert equivalent(first, second) == (rows_of(first) == rows_of(second))


def test_the_triangle_is_not_the_star():
    assert renaming(example("triangle"), example("star")) is None


def test_different_outputs_are_refused_by_name():
    with pytest.raises(InputError, match="only one of them has 'B', 'C'"):
        equivalent(Network([[1, 1]], outputs="AB"), Network([[1, 1]], outputs="AC"))


def test_the_closest_renaming_pairs_what_it_can():
    ours = Network([[0.5, 0.5, 1, 1], [1, 1, 0.5, 1], [1, 1, 1, 0.5]])
    theirs = Network([[1, 1, 0.25, 1], [0.5, 1, 1, 1]])
    assert closest_renaming(ours, theirs) == {0: 1, 1: 0}
