import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisyor_core import InputError, Network, equivalent, example
from noisyor_core.model.equivalence import renaming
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


def test_draws_that_lost_their_names_get_the_remedy():
    with pytest.raises(InputError, match="outputs="):
        equivalent(example("diseases").replace(outputs=None), example("diseases"))


def test_weights_may_be_near_but_the_wiring_must_be_the_same():
    ours = Network([[0.3, 1], [0.2, 1], [0.5, 0.5]])
    # Pairing 0.3 with the nearer 0.28 would leave 0.2 with no partner.
    theirs = Network([[0.5, 0.5], [0.28, 1], [0.4, 1], [1, 1]])
    assert equivalent(ours, theirs, within=0.1)
    assert not equivalent(ours, theirs, within=0.09)
    assert not equivalent(ours, Network([[0.3, 1], [0.5, 0.5]]), within=1)
    assert not equivalent(ours, Network([[0.3, 1], [0.2, 0.99], [0.5, 0.5]]), within=1)
