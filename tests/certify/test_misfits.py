"""The test of fit."""

import math

import numpy as np
import pytest
from scipy import stats

import noisyor_core
from noisyor_core import Network, example, sample
from noisyor_core.certify.misfits import class_refuted, misfits, surprise
from noisyor_core.model.structure import Structure
from noisyor_core.paper.tally import Tally
from tests.certify.draws import learn_from, told


@pytest.mark.parametrize("rows", [1, 7, 200])
@pytest.mark.parametrize("chance", [0.001, 0.3, 0.5])
def test_a_surprise_of_t_has_chance_at_most_e_to_the_minus_t(rows, chance):
    off = np.arange(rows + 1)
    amounts = surprise(np.array([1 - chance, chance]), np.array([rows - off, off], dtype=float).T)
    chances = stats.binom.pmf(off, rows, chance)
    for amount in amounts[amounts < 600]:
        assert chances[amounts >= amount].sum() <= math.exp(-amount) * (1 + 1e-9)


@pytest.mark.parametrize("rows", [30, 300, 100_000])
def test_the_bound_holds_for_many_patterns_and_fails_for_a_wrong_model(rows):
    rng = np.random.default_rng(0)
    truth, wrong = rng.dirichlet(np.ones(16), 2)
    counts = rng.multinomial(rows, truth, 20_000).astype(float)
    assert np.mean(surprise(truth, counts) > math.log(100)) <= 0.012
    assert np.mean(surprise(wrong, counts) > math.log(100)) > 0.1


@pytest.mark.parametrize("patterns", [2, 4, 64, 4096])
def test_on_many_rows_it_is_just_below_the_g_test(patterns):
    chances = np.full(patterns, 1 / patterns)
    for wanted in 6.3, 12, 30:
        tilt = math.sqrt(stats.chi2.isf(math.exp(-wanted), patterns - 1) / 1e14)
        counts = 1e14 * chances * (1 + tilt * (-1) ** np.arange(patterns))
        assert wanted - 0.15 < surprise(chances, counts) < wanted + 0.01


def test_gross_misfits_keep_their_order():
    amounts = surprise(np.array([0.5, 0.5]), np.array([[9e5, 1e5], [1e6, 0]]))
    assert 1000 < amounts[0] < amounts[1] < math.inf


@pytest.mark.parametrize(("p_off", "alarms"), [(0.6, range(3)), (0.56, range(190, 201))])
def test_the_true_network_passes_and_a_slightly_wrong_bias_does_not(p_off, alarms):
    target = noisyor_core.random(6, 8, 2, 0.5, 0.6, seed=0)
    structure, assumptions = Structure.of(target.eta), told(target)._replace(p_off=p_off)
    tables = sample(target, 200 * 8000, seed=0).reshape(200, 8000, 8)
    failed = [misfits(structure, [(0, 1, 7)], Tally(draws), assumptions) for draws in tables]
    assert sum(map(bool, failed)) in alarms


def test_the_worst_pair_is_found_among_thousands():
    target = Network(np.where(np.eye(150), 0.5, 1))
    draws = sample(target, 2000, seed=0)
    draws[:500, 149] = draws[:500, 20]
    [misfit] = misfits(Structure.of(target.eta), [], Tally(draws), told(target))
    assert misfit.outputs == (20, 149)


def test_parity_is_a_misfit_although_every_pair_fits():
    draws = np.random.default_rng(0).random((2000, 3)) < 0.5
    draws[:, 2] = draws[:, 0] ^ draws[:, 1]
    result = learn_from(Tally(draws), told(Network([[0]], p_off=0.5)))
    assert result.verdict == "misfit"
    assert [misfit.outputs for misfit in result.misfits] == [(0, 1, 2)]


def test_a_class_is_refuted_only_if_none_of_its_networks_fits():
    tally = Tally(sample(example("chain"), 20_000, seed=0))
    assert not class_refuted((0, 1, 2), tally, told(example("chain")))
    assert class_refuted((0, 1, 2), tally, told(example("chain"), fan_in=1))
    assert not class_refuted((0, 1, 2), tally, told(example("chain"), fan_in=6, beta=0.1))
