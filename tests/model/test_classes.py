from itertools import repeat

import pytest

import noisyor_core
from noisyor_core import InputError, Network
from noisyor_core.paper.classes import network_class

CLASSES = [
    {"eta": 0.5},
    {"eta": 0},
    {"eta": "1/4,1/2"},
    {"beta": 0.25},
    {"eta": [0.25, 0.5], "class_": "per-output"},
    {"eta": [0.25, 0.5], "class_": "per-input"},
    {"eta": 0.25, "class_": "strong-weak", "weak": 0.9},
]


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_a_random_network_is_in_its_class_and_uses_all_of_it(options):
    chosen = network_class(3, inputs=12, **options)
    network = noisyor_core.random(12, 60, 3, seed=0, **options)
    assert list(chosen.violations(network)) == []
    assert set((network.eta != chosen.absent).sum(axis=0)) == {1, 2, 3}
    assert set(network.weights) - {chosen.absent} == set(chosen.weights)


def test_a_seed_repeats_a_random_network():
    assert noisyor_core.random(seed=0) == noisyor_core.random(seed=0) != noisyor_core.random(seed=1)


@pytest.mark.parametrize(
    ("options", "violation"),
    [
        ({"fan_in": 1}, "Y1 has 2 parents; the fan-in allows 1."),
        ({"eta": 0.5}, "The weight from X1 to Y1 is 0.25; the class allows 0.5."),
        ({"class_": "per-output"}, "Y1 has the weights 0.25, 0.5; the class allows it only one."),
        ({"class_": "per-input"}, "X1 has the weights 0.25, 0.5; the class allows it only one."),
        ({"class_": "strong-weak"}, "The weight from X2 to Y2 is 1; the class allows 0.25, 0.5."),
    ],
)
def test_what_breaks_a_class_is_named(options, violation):
    network = Network([[0.25, 0.5], [0.5, 1]])
    assert list(network_class(like=network, **options).violations(network)) == [violation]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"eta": 1}, "1 means no edge"),
        ({"eta": []}, "at least one weight"),
        ({"fan_in": 0}, "fan_in must be a whole number, 1 or more"),
        ({"fan_in": 7}, "7 parents for one output; the limit is 6"),
        ({"beta": 0.25}, "eta or beta, not both"),
        ({"eta": None, "beta": 1e-9}, "Raise beta"),
        ({"class_": "tidy"}, "must be one of any, per-output"),
        ({"weak": 0.9}, "belongs to the class strong-weak"),
        ({"class_": "strong-weak", "weak": 0.9}, "the number of inputs"),
        ({"class_": "strong-weak", "weak": 0.25, "inputs": 3}, "must be below 0.25"),
    ],
)
def test_a_bad_class_names_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        network_class(**{"fan_in": 2, "eta": 0.5} | options)


def test_an_endless_list_of_weights_is_refused():
    with pytest.raises(InputError, match="or more values for A weight"):
        network_class(2, repeat(0.5))
