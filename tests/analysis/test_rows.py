"""The predicted rows, against a slow and plain reckoning and against runs of the learner."""

import math
from statistics import NormalDist

import numpy as np
import pytest

from noisyor_core import InputError, Network, example, random
from noisyor_core.analysis.rows import rows_by_likelihood, rows_curve, within_reach
from noisyor_core.analysis.trials import is_recovered, simulated_rows
from noisyor_core.model.distribution import patterns, q_table
from noisyor_core.paper.classes import network_class

TRIANGLE = example("triangle")
WEAK = random(4, 4, 2, 0.25, class_="strong-weak", weak=0.9, seed=1)
# Y4 hangs on one input of the triangle, which the star could not imitate.
TAILED = Network(np.c_[TRIANGLE.eta, [1, 1, 0.25]], p_off=1 / 9)


@pytest.mark.parametrize("p_off", [0.05, 0.15, 0.191])
def test_where_one_rival_is_by_far_the_nearest_it_alone_sets_the_rows(p_off):
    ours, theirs = (patterns(q_table(example(n).eta, p_off)) for n in ("triangle", "star"))
    ratio = np.log(ours / theirs)
    mean = ours @ ratio
    expected = NormalDist().inv_cdf(0.9) ** 2 * (ours @ ratio**2 - mean**2) / mean**2
    assert rows_curve(TRIANGLE).at(p_off) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("network", "options"),
    [
        (example("diseases"), {}),
        (TRIANGLE.replace(p_off=0.3, leak=0.1), {}),
        (example("plain-or").replace(p_off=0.9), {}),
        (example("broken-tie"), {}),
        (WEAK, {"class_": "strong-weak"}),
        (TAILED, {}),
    ],
)
def test_the_learner_mostly_succeeds_on_twice_the_rows_and_often_fails_on_a_quarter(
    network, options
):
    chosen = network_class(like=network, **options)
    rows = rows_by_likelihood(network, chosen)
    many, few = (
        sum(is_recovered(network, chosen, count, seed) for seed in range(30))
        for count in (2 * rows, rows // 4)
    )
    assert many >= 27
    assert few <= 24


def test_the_simulated_rows_do_not_depend_on_the_guess():
    chain, chosen = example("chain"), network_class(2, 0.5)
    found = {simulated_rows(chain, chosen, guess, runs=10) for guess in (200, 400)}
    assert max(found) == pytest.approx(min(found))
    assert simulated_rows(example("bad-bias").replace(p_off=1), chosen, 10, runs=2) is None


def test_rows_grow_as_the_inverse_square_of_the_distance_to_a_bad_bias():
    curve = rows_curve(TRIANGLE)
    assert curve.bad == (1 / 9,)
    near, nearer = curve([1 / 9 + 1e-3, 1 / 9 + 1e-4])
    assert nearer / near == pytest.approx(100, rel=0.03)


@pytest.mark.parametrize(
    "network",
    [example("bad-bias"), example("twins"), TRIANGLE.replace(p_off=1), TRIANGLE.replace(leak=1)],
)
def test_no_number_does(network):
    assert rows_by_likelihood(network) is None


def test_the_cheapest_bias_and_the_biases_within_reach_agree_with_a_fine_grid():
    curve, fine = rows_curve(TRIANGLE), np.arange(1001) / 1000
    needed = curve(fine)
    assert curve.cheapest == fine[needed.argmin()]
    coarse = np.sort(np.r_[fine[::5], 1 / 9])
    for rows, count in (100, 0), (1000, 1), (10**6, 2):
        good = within_reach(coarse, curve(coarse), rows)
        assert len(good) == count
        length = sum(high - low for low, high in good)
        assert length == pytest.approx((needed <= rows).mean(), abs=0.004)
    assert rows_curve(example("twins")).cheapest is None


def test_a_network_with_no_edge_is_cheapest_when_inputs_would_always_be_on():
    curve = rows_curve(Network(np.ones((0, 2))), network_class(1, 0.5))
    assert (curve.cheapest, curve([0.5])[0] < math.inf) == (0, True)


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="rounds of SEQs"):
        rows_curve(Network(np.full((1, 2000), 0.5)))
    with pytest.raises(InputError, match="List fewer biases"):
        rows_curve(random(8, 10, 4, "1/4,1/2", seed=1))(np.linspace(0, 1, 100_000))
