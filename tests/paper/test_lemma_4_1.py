"""Lemma 4.1 and the claims after it: which classes have unique polynomials, by enumeration."""

import pytest

from noisyor_core import gap
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference


def assert_unique(chosen, n_outputs):
    assert not reference.twin_groups(reference.members(chosen, n_outputs))
    assert class_curve(chosen).twins is None


@pytest.mark.parametrize("eta", [0, 0.5])
@pytest.mark.parametrize(("n_outputs", "fan_in"), [(2, 1), (3, 2), (3, 3)])
def test_lemma_4_1_one_weight_has_unique_polynomials(eta, n_outputs, fan_in):
    assert_unique(network_class(fan_in, eta), n_outputs)


@pytest.mark.parametrize("fan_in", [4, 5, 6])
def test_lemma_4_1_holds_up_to_the_largest_fan_in(fan_in):
    assert gap(fan_in, 0.5).unique_polynomials


# ¼ = ½ · ½ and 0 = 0 · ½ are the coincidences that could make two products equal.
@pytest.mark.parametrize("eta", [(0.25, 0.5), (0, 0.5)])
@pytest.mark.parametrize("kind", ["per-output", "per-input"])
def test_one_weight_per_output_or_per_input_has_unique_polynomials(kind, eta):
    assert_unique(network_class(2, eta, kind), n_outputs=3)


@pytest.mark.parametrize("strong", [0, 0.25])
def test_strong_and_weak_has_unique_polynomials(strong):
    assert_unique(network_class(2, strong, "strong-weak", weak=0.5, inputs=5), n_outputs=3)


def test_any_weights_have_unique_polynomials_at_fan_in_1():
    assert_unique(network_class(1, beta="1/4"), n_outputs=3)
