"""The windowed likelihood and its fits, against slow references."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

from noisyor_core import Network, example, random, sample
from noisyor_core.certify.estimation.fitting import fit_tied, mimicry
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import Given, Setting, graph_of
from noisyor_core.certify.estimation.windows import Model, Windows
from noisyor_core.free.fitting import posterior_for
from noisyor_core.free.numbers import Numbers, Ties
from noisyor_core.free.rows import Rows
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.tally import Tally

CLASS = NetworkClass(3, (0.3,))
OPEN = Given(CLASS, has_fan_in=True, has_eta=False)


def log_likelihood(edges, setting, draws):
    """Sum over every state of the inputs."""
    p_off, eta, leak = setting
    chances = 0
    for state in map(np.array, product([0, 1], repeat=len(edges))):
        off = (1 - leak) * eta ** (state @ edges)
        prior = np.where(state, 1 - p_off, p_off).prod()
        chances += prior * np.where(draws, 1 - off, off).prod(axis=1)
    return np.log(chances).sum()


def test_a_fit_on_six_outputs_is_the_exact_maximum():
    target = random(4, 6, 3, 0.3, 0.7, seed=1, leak=0.05)
    draws, edges = sample(target, 1_000, seed=1), graph_of(target, CLASS)
    found = fit_tied(edges, Setting(0.4, 0.6, 0.2), Windows(Moments(Tally(draws))), OPEN)
    reference = minimize(
        lambda x: -log_likelihood(edges, x, draws), [0.7, 0.3, 0.05], bounds=[(0.01, 0.99)] * 3
    )
    assert found.log_likelihood == pytest.approx(-reference.fun, abs=0.01)
    assert found.setting == pytest.approx(reference.x, abs=0.003)


def test_the_expected_counts_are_those_of_the_free_model_pooled():
    target = random(4, 6, 3, 0.3, 0.7, seed=1)
    draws, elsewhere = sample(target, 1_000, seed=1), Setting(0.4, 0.6, 0.2)
    edges, windows = graph_of(target, CLASS), Windows(Moments(Tally(draws)))
    height, coins = Model(windows, edges, OPEN).expect(elsewhere, windows.counts)
    numbers = Numbers.of(Network(np.where(edges, 0.6, 1), 0.4, 0.2))
    expected, each = posterior_for(Rows.of(draws), numbers).expect(numbers)
    heads, tosses = map(Ties.of(numbers, "tied", "tied", "tied").pooled, each)
    assert height == pytest.approx(expected)
    excess = coins.heads - coins.tosses * elsewhere.chances()
    assert excess == pytest.approx(heads - tosses * elsewhere.chances(), rel=1e-4)


def test_a_rival_that_needs_a_large_leak_is_reached_from_none():
    star = example("star")
    windows = Windows(Moments(Tally(sample(star, 30_000, seed=2))))
    own = fit_tied((star.eta != 1).astype(np.uint8), Setting(0.5, 0.25, 0), windows, OPEN)
    doubled, start = np.ones((2, 3), dtype=np.uint8), Setting(0.31, 0.46, 0)
    rival = fit_tied(doubled, start, windows, OPEN, worthwhile=own.log_likelihood - 10)
    assert rival.log_likelihood > own.log_likelihood - 0.1
    assert mimicry(own, rival)[1] < 1e-13


def test_each_later_output_is_conditioned_on_earlier_ones():
    target = random(5, 9, 3, 0.3, 0.7, seed=2)
    draws, edges = sample(target, 500, seed=1), graph_of(target, CLASS)
    windows, setting = Windows(Moments(Tally(draws))), Setting(0.7, 0.3, 0.02)
    found = fit_tied(edges, setting, windows, Given(CLASS, True, True, 0.7, 0.02))

    def on(outputs):
        return log_likelihood(edges[:, outputs], setting, draws[:, outputs])

    first, *later = windows.outputs
    assert sorted([*first, *(each[-1] for each in later)]) == list(range(9))
    assert all(each[-1] == each.max() for each in later)
    expected = on(first) + sum(on(each) - on(each[:-1]) for each in later)
    assert found.log_likelihood == pytest.approx(expected)


def test_moments_stand_on_their_ladders():
    setting = Setting(0.6, 0.25, 0.1)
    target = Network([[0.25, 0.25, 0.25], [0.25, 0.25, 1]], setting.p_off, setting.leak)
    moments = Moments(Tally(sample(target, 400_000, seed=1)))
    depths = setting.floor + setting.step * np.array([2, 2, 1])
    assert moments.depths == pytest.approx(depths, abs=4 * moments.depth_errors.max())
    assert moments.links[0, 1] == pytest.approx(2 * setting.bond, abs=4 * moments.link_errors[0, 1])
    twist, error = moments.twist([0, 1, 2])
    assert twist == pytest.approx(setting.twist, abs=4 * error)
    assert 0 < error < 0.003
