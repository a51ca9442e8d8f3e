from itertools import product

import numpy as np
import pytest
from hypothesis import given

from noisyor_core import InputError
from noisyor_core.model.distribution import q_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import matrix, wirings
from noisyor_core.paper.classes import network_class
from tests.reference import networks

TWO_WEIGHTS = network_class(2, [0, 0.5])


def subnetworks(candidates):
    return [candidates.subnetwork(index) for index in range(len(candidates))]


def wired_into(network):
    base = Structure.of(network.eta).subnetwork(range(network.n_outputs))
    return wirings(TWO_WEIGHTS, base, network.n_outputs)


@given(networks(inputs=4, outputs=2, weights=(0, 0.5)))
def test_every_wiring_is_listed_once_up_to_renaming_inputs(network):
    rows = network.eta.tolist() + [[1] * network.n_outputs] * 2
    expected = {
        tuple(sorted((*r, w) for r, w in zip(rows, column, strict=True) if {*r, w} != {1}))
        for column in product((0, 0.5, 1), repeat=len(rows))
        if len(column) - column.count(1) <= 2
    }
    candidates = wired_into(network)
    assert sorted(subnetworks(candidates)) == sorted(expected)
    assert [candidates.find(each) for each in subnetworks(candidates)] == [*range(len(expected))]


@given(networks(inputs=4, outputs=3, weights=(0, 0.5), leaks=(0, 0.1)))
def test_the_table_of_all_candidates_is_equation_4_for_each(network):
    candidates, width = wired_into(network), network.n_outputs + 1
    expected = [
        q_table(matrix(TWO_WEIGHTS, rows, width), network.p_off, network.leak)
        for rows in subnetworks(candidates)
    ]
    np.testing.assert_allclose(candidates.q_table(network.p_off, network.leak), expected)


def test_weak_edges_count_in_the_table():
    strong_and_weak = network_class(2, 0.25, "strong-weak", weak=0.8, inputs=3)
    candidates = wirings(strong_and_weak, ((0.25,), (0.25,)), 1)
    wired = candidates.find(((0.25, 0.25), (0.25, 0.8)))
    expected = q_table(np.array([[0.25, 0.25], [0.25, 0.8], [0.8, 0.8]]), 0.6)
    np.testing.assert_allclose(candidates.q_table(0.6, 0)[wired], expected)
    assert max(map(len, subnetworks(candidates))) == 3


def test_a_subnetwork_with_another_base_is_not_found():
    assert wirings(TWO_WEIGHTS, ((0.5,),), 1).find(((0.0, 1.0),)) is None


def test_too_many_candidates_are_counted_and_refused():
    wide = network_class(6, beta="1/11")
    base = tuple((weight,) for weight in wide.weights[:6])
    with pytest.raises(InputError, match="candidates for one round of SEQs; the limit is 500,000"):
        wirings(wide, base, 1)
