"""Class and network gaps, against known values and against their definitions."""

import numpy as np
import pytest

from noisyor_core import InputError, Network, example, random
from noisyor_core.analysis.enumeration import class_size, networks
from noisyor_core.analysis.gaps import (
    candidate_bounds,
    class_curve,
    class_gap,
    curves_by_weight,
    network_curve,
    network_gap,
)
from noisyor_core.paper.candidates import matrix
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.random_networks import random_network
from tests import gap_reference as reference
from tests.reference import rows_of

BIASES = [0.25, 0.5, 0.6, 0.9]

CLASSES = [
    network_class(1, beta="1/4"),
    network_class(2, 0.5),
    network_class(2, 0),
    network_class(2, [0, 0.5], "per-output"),
    network_class(2, [0.25, 0.5], "per-input"),
    network_class(2, 0.25, "strong-weak", weak=0.9, inputs=4),
    network_class(2, 0, "strong-weak", weak=0.5, inputs=1),
]


@pytest.mark.parametrize(
    ("fan_in", "eta", "gaps", "best"),
    [
        (2, 0.5, [0.000183105, 0.00683594, 0.0102, 0.00909844], pytest.approx(0.75656, abs=1e-5)),
        (2, 0.25, [0.00424862, 0.0259552, 0.0361969, 0.0307488], pytest.approx(0.75086, abs=1e-5)),
        (2, 0, [0.0117188, 0.0625, 0.0864, 0.0729], pytest.approx(0.75, abs=1e-9)),
        (3, 0.5, [4.47035e-5, 0.00288391, 0.0052224, 0.00780077], pytest.approx(0.815, abs=1e-3)),
    ],
)
def test_known_class_gaps(fan_in, eta, gaps, best):
    curve = class_curve(network_class(fan_in, eta))
    assert curve(BIASES) == pytest.approx(gaps, rel=1e-5)
    assert curve.best == best


@pytest.mark.parametrize(
    ("eta", "alpha", "good"),
    [
        (0.5, 0.01, [[0.59351, 0.88391]]),
        (0.5, 0.0001, [[0.00653, 0.25521], [0.26694, 0.99920]]),
        (0.25, 0.01, [[0.33628, 0.97438]]),
        (0, 0.01, [[0.23563, 0.98968]]),
    ],
)
def test_known_good_biases(eta, alpha, good):
    np.testing.assert_allclose(class_curve(network_class(2, eta)).good(alpha), good, atol=5e-6)


def test_the_gap_of_the_chain():
    curve = network_curve(example("chain"), network_class(2, 0.5))
    assert curve(BIASES) == pytest.approx([0.0183105, 0.0351562, 0.0384, 0.0203063], rel=1e-5)
    assert curve.best == pytest.approx(0.64, abs=1e-3)
    np.testing.assert_allclose(curve.good(0.02), [[0.272, 0.902]], atol=5e-4)


@pytest.mark.parametrize("eta", [0.001, 0.25, 0.5, 0.9, 0.9999])
def test_the_bad_bias_is_where_the_triangle_meets_the_star(eta):
    chosen = network_class(2, eta)
    (bad,) = class_curve(chosen).bad
    assert bad == pytest.approx(eta**1.5 / (1 + eta**1.5), rel=1e-9)
    assert class_gap(chosen, bad) == 0 < class_gap(chosen, bad + 1e-9)


def test_known_bad_biases():
    assert class_curve(network_class(2, 0.25)).bad == (1 / 9,)
    assert class_curve(network_class(2, 0.5)).bad == pytest.approx([0.261204], abs=5e-7)
    assert class_curve(network_class(2, 0)).bad == ()


@pytest.mark.parametrize(
    ("eta", "n_outputs", "fan_in", "size"),
    [
        (0.5, 2, 2, 14),
        (0.5, 3, 2, 100),
        (0.5, 3, 3, 436),
        (0.5, 4, 2, 1039),
        (0.5, 4, 3, 11811),
        ([0.25, 0.5], 2, 2, 82),
        ([0.25, 0.5], 3, 2, 2080),
        ([0.25, 0.5, 0.75], 2, 3, 2185),
    ],
)
def test_known_class_sizes(eta, n_outputs, fan_in, size):
    chosen = network_class(fan_in, eta)
    listed = list(networks(chosen, n_outputs))
    assert len(listed) == len(set(listed)) == class_size(chosen, n_outputs) == size


@pytest.mark.parametrize("chosen", CLASSES, ids=str)
def test_every_class_has_the_gaps_of_the_definitions(chosen):
    members = {n: reference.members(chosen, n) for n in range(1, chosen.fan_in + 2)}
    assert [class_size(chosen, n) for n in members] == list(map(len, members.values()))
    for p_off, leak in (0, 0), (0.15, 0), (0.5, 0.1), (0.93, 0), (1, 0):
        expected = min(reference.least_gap(each, p_off, leak) for each in members.values())
        assert class_gap(chosen, p_off, leak) == pytest.approx(expected, abs=1e-14)
    for seed, p_off, leak in (0, 0.15, 0), (1, 0.6, 0.1), (2, 0.93, 0):
        network = random_network(chosen, chosen.n_inputs or 3, 4, p_off, leak, seed)
        gap = network_gap(network, chosen)
        assert gap == pytest.approx(reference.network_gap(network, members, p_off), abs=1e-14)
        assert (
            class_gap(chosen, p_off, leak)
            <= gap
            <= candidate_bounds(network, chosen, [network.common_p_off])[0] + 1e-14
        )


@pytest.mark.parametrize(
    "chosen",
    [network_class(3, 0.25), network_class(3, 0.25, "strong-weak", weak=0.75, inputs=4)],
    ids=str,
)
def test_three_outputs_give_the_class_gap_of_all_four_at_fan_in_3(chosen):
    members = [Network(matrix(chosen, rows, 4)) for rows in networks(chosen, 4)]
    for p_off in 0.3, 0.95:
        assert class_gap(chosen, p_off) == pytest.approx(reference.least_gap(members, p_off))


def test_four_outputs_are_needed_at_fan_in_4():
    contest = class_curve(network_class(4, 0.5)).closest(0.5)
    one, other = contest.networks(network_class(4, 0.5), 0.5)
    assert one.n_outputs == 4
    assert reference.pair_gap(one, other, 0.5) < class_gap(network_class(3, 0.5), 0.5) / 100
    assert network_gap(one, network_class(4, 0.5)) == class_gap(network_class(4, 0.5), 0.5)


@pytest.mark.parametrize("chosen", CLASSES, ids=str)
def test_the_closest_pair_lies_in_the_class_and_attains_the_gap(chosen):
    for p_off in BIASES:
        one, other = class_curve(chosen).closest(p_off).networks(chosen, p_off)
        assert not [*chosen.violations(one), *chosen.violations(other)]
        assert rows_of(one) != rows_of(other)
        assert reference.pair_gap(one, other, p_off) == pytest.approx(class_gap(chosen, p_off))


def test_a_network_with_many_copies_of_an_output_needs_only_a_few_of_them():
    wide, narrow = (Network(np.full((2, n), 0.5)) for n in (500, 3))
    assert network_gap(wide, network_class(2, 0.5)) == network_gap(narrow, network_class(2, 0.5))


def test_a_network_with_no_edge_is_nearest_to_one_with_a_single_edge():
    assert network_gap(Network(np.ones((0, 2))), network_class(2, 0.5)) == pytest.approx(0.2)


@pytest.mark.parametrize("like", [CLASSES[1], CLASSES[5], network_class(3, 0.5)], ids=str)
def test_the_map_agrees_with_each_weights_own_class(like):
    weights = [0, 0.3, 0.8]
    for weight, curve in zip(weights, curves_by_weight(like, weights), strict=True):
        weak = like.absent if like.n_inputs else None
        own = class_curve(network_class(like.fan_in, weight, like.kind, weak, like.n_inputs))
        assert curve(BIASES) == pytest.approx(own(BIASES))
        assert curve.bad == own.bad


def test_a_class_too_large_is_refused_with_its_size_and_a_bound_remains():
    chosen = network_class(4, beta="1/4", class_="per-input")
    with pytest.raises(InputError, match=f"{class_size(chosen, 4):,} networks"):
        class_gap(chosen, 0.6)
    network = random(4, 5, 4, beta="1/4", class_="per-input", seed=1)
    assert (
        0
        < network_gap(network, chosen)
        <= candidate_bounds(network, chosen, [network.common_p_off])[0] + 1e-14
    )


def test_a_class_with_twins_has_no_gap_however_large_it_is():
    curve = class_curve(network_class(6, beta=0.1))
    assert (curve.at(0.6), curve.bad, curve.best, curve.good(1e-9)) == (0, None, None, [])


def test_a_network_outside_the_class_is_refused():
    with pytest.raises(InputError, match="Y1 has 2 parents"):
        network_gap(example("chain"), network_class(1, 0.5))
