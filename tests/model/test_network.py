import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisyor_core import InputError, Network
from noisyor_core.model.numbers import exact, probability, whole_number, written


@given(st.fractions(0, 1, max_denominator=10_000))
def test_a_typed_fraction_is_recovered_exactly(fraction):
    assert exact(probability(str(fraction), "p")) == fraction


@given(st.floats(0, 1))
def test_written_numbers_read_back_unchanged(number):
    assert probability(written(number), "p") == number


def test_a_decimal_means_its_digits():
    assert exact(0.1) * exact(0.3) == exact(0.03) == Fraction(3, 100)


@pytest.mark.parametrize(
    "value", [-0.1, 1.5, math.nan, math.inf, "1/0", "half", "", "1e999999999", None, True, {0.5}]
)
def test_a_bad_probability_is_named(value):
    with pytest.raises(InputError, match=r"The bias \(p_off\) must be a number from 0 to 1"):
        Network([[0.5]], p_off=value)


@pytest.mark.parametrize("value", [-1, 1.5, "3", None, True, math.inf])
def test_a_bad_count_is_named(value):
    with pytest.raises(InputError, match="rows must be a whole number"):
        whole_number(value, "rows")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"eta": [[0.5, 1.5]]}, "weight from X1 to Y2"),
        ({"eta": [[0.5], [math.nan]]}, "weight from X2 to Y1"),
        ({"eta": [[0.5, None]]}, "weight from X1 to Y2"),
        ({"eta": [[0.5, 1], [0.5]]}, "differ in length"),
        ({"eta": [0.5, 1]}, "table of inputs by outputs"),
        ({"eta": [[]]}, "at least one output"),
        ({"eta": np.ones((1, 2001))}, "2,001 outputs; the limit is 2,000"),
        ({"eta": [[0.5, 1]], "outputs": ["A", "A"]}, "2 outputs are named 'A'"),
        ({"eta": [[0.5, 1]], "outputs": ["A"]}, "1 name for 2 outputs"),
        ({"eta": [[0.5]], "inputs": [" "]}, "name of input 1"),
        ({"eta": [[0.5]], "inputs": ["a\nb"]}, "line break"),
    ],
)
def test_a_bad_network_names_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Network(**arguments)


def test_a_network_cannot_be_changed_through_its_array():
    eta = np.array([[0.5, 1.0]])
    network = Network(eta)
    eta[0, 0] = 0
    assert network.eta[0, 0] == 0.5
    with pytest.raises(ValueError, match="read-only"):
        network.eta[0, 0] = 0


def test_equal_networks_share_a_hash_and_survive_pickling():
    network = Network([[0, "1/3"]], outputs=["A", "B"])
    assert {network} == {
        pickle.loads(pickle.dumps(network)),
        Network([[-0.0, 1 / 3]], outputs="AB"),
    }
    assert network != network.replace(p_off=0.5)


def test_a_subnetwork_keeps_names_and_order():
    part = Network([[0.5, 1, 0.25]], outputs="ABC").subnetwork([2, 0])
    assert (part.outputs, part.eta.tolist()) == (("C", "A"), [[0.25, 0.5]])
