"""Equation 5: p is α-good if every two inequivalent networks differ by α on some subset."""

from itertools import combinations

import numpy as np
import pytest

from noisyor_core import equivalent, gap, learn, sample
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import distribution


@pytest.mark.parametrize("alpha", [0.01, 0.0001])
def test_equation_5_holds_just_inside_the_good_intervals_and_fails_just_outside(alpha):
    members = reference.members(network_class(2, 0.5), n_outputs=3)

    def is_good(p_off):
        values = [reference.q_values(network, p_off) for network in members]
        return all(np.abs(one - other).max() >= alpha for one, other in combinations(values, 2))

    good = gap(2, 0.5, alpha=alpha).good
    assert good
    for low, high in good:
        around = low - 1e-7, low + 1e-7, high - 1e-7, high + 1e-7
        assert list(map(is_good, around)) == [False, True, True, False]


def test_equation_5_on_k_plus_1_outputs_holds_for_more():
    members = reference.members(network_class(2, 0.5), n_outputs=4)
    for at in gap(2, 0.5, at=[0.25, 0.9]).at:
        assert reference.least_gap(members, at["p_off"]) == pytest.approx(at["gap"])


def test_equation_5_fails_for_every_alpha_at_the_bad_bias():
    chosen = network_class(2, 0.25)
    one, other = class_curve(chosen).closest(1 / 9).networks(chosen, 1 / 9)
    assert not equivalent(one, other)
    assert distribution(one) == distribution(other)


@pytest.mark.parametrize("eta", [0.25, 0.5])
def test_the_learner_calls_the_bad_bias_ambiguous_and_shows_the_rival(eta):
    chosen = network_class(2, eta)
    (bad,) = class_curve(chosen).bad
    pair = class_curve(chosen).closest(bad).networks(chosen, bad)
    result = learn(sample(pair[0], 400_000, seed=1), fan_in=2, eta=eta, p_off=bad)
    assert result.verdict == "ambiguous"
    for network in pair:
        assert equivalent(network, result.network) != equivalent(network, result.rival)
