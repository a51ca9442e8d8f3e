"""Equation 1: an output is the OR, over its parents, of X_i AND R_ij."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from noisyor_core import Network, example, sample
from noisyor_core.model.sampling import sample_story
from tests.reference import distribution

MIXED = Network([[0.1, 0.7, 1], [0, 1, "1/3"], [1, 0.5, 0.5]], p_off=0.7, leak=0.05)


def chance_of_fitting_worse(draws, network):
    seen = Counter(map(tuple, draws.tolist()))
    chances = distribution(network)
    expected = [float(chance) * len(draws) for chance in chances.values()]
    return chisquare([seen[values] for values in chances], expected).pvalue


def test_equation_1_holds_in_every_draw():
    story = sample_story(MIXED, rows=500, seed=0)
    passes = np.zeros((500, *MIXED.eta.shape), dtype=bool)
    passes[:, MIXED.eta != 1] = story.edges
    assert (story.outputs == (story.inputs[:, :, None] & passes).any(axis=1) | story.leaks).all()


@pytest.mark.parametrize("network", [MIXED, example("chain"), example("triangle")])
def test_equation_1_gives_the_noisy_or_distribution(network):
    assert chance_of_fitting_worse(sample(network, 100_000, seed=0), network) > 0.01


def test_draws_of_the_triangle_do_not_pass_for_the_star():
    draws = sample(example("triangle"), 100_000, seed=0)
    assert chance_of_fitting_worse(draws, example("star")) < 1e-9
