"""Figure 1's claim: with three weights, different networks can have the same distribution."""

import pytest

from noisyor_core import Network, compare, equivalent, example, learn, sample
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import distribution


def assert_twins(one, other):
    assert not equivalent(one, other)
    assert compare(one, other).same_polynomials
    # Polynomials of degree 4 or less that agree at five biases agree at all.
    for p_off in 0, 0.1, 0.3, 0.6, 0.9:
        assert distribution(one.replace(p_off=p_off)) == distribution(other.replace(p_off=p_off))


def test_figure_1_three_weights_on_four_inputs_and_two_outputs_have_twins():
    twins = example("twins")
    assert (twins.eta.shape, len(twins.weights)) == ((4, 2), 3)
    assert_twins(twins, twins.replace(eta=twins.eta[:, ::-1]))


@pytest.mark.parametrize(("a", "b"), [(0.25, 0.5), (0, 0.9), (0.1, 0.7)])
def test_figure_1_is_not_the_least_example_as_two_weights_suffice(a, b):
    assert_twins(Network([[a, 1], [b, a], [1, b]]), Network([[1, a], [a, b], [b, 1]]))


@pytest.mark.parametrize(
    ("eta", "n_outputs", "fan_in", "groups"),
    [((0.25, 0.5), 2, 2, 1), ((0.25, 0.5), 3, 2, 22), ((0.25, 0.5, 0.75), 2, 3, 79)],
)
def test_known_numbers_of_twins(eta, n_outputs, fan_in, groups):
    members = reference.members(network_class(fan_in, eta), n_outputs)
    assert len(reference.twin_groups(members)) == groups


@pytest.mark.parametrize("beta", ["1/3", "1/4", "0.1"])
def test_the_multiples_of_beta_have_a_counterexample(beta):
    chosen = network_class(2, beta=beta)
    assert_twins(*class_curve(chosen).twins.networks(chosen, p_off=0.6))


def test_the_learner_calls_twins_ambiguous_and_shows_the_rival():
    target = example("twins")
    result = learn(sample(target, 200_000, seed=1), fan_in=3, eta=target.weights, p_off=0.6)
    assert result.verdict == "ambiguous"
    assert_twins(result.network, result.rival)
    assert compare(target, result.network).same_polynomials


def test_the_learner_finds_the_target_when_a_further_output_breaks_the_tie():
    target = example("broken-tie")
    result = learn(sample(target, 200_000, seed=1), fan_in=2, eta=target.weights, p_off=0.6)
    assert result.verdict == "certified"
    assert equivalent(result.network, target)
