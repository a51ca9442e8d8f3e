"""The one fitter, against a slow and obvious likelihood."""

from itertools import product

import numpy as np
import pytest

from benchmarks.free_networks import hub, table_of, two_causes
from noisyor_core import Network, sample
from noisyor_core.free.beliefs import ByBeliefs
from noisyor_core.free.errors import standard_errors
from noisyor_core.free.fitting import fit
from noisyor_core.free.numbers import Numbers, Ties
from noisyor_core.free.pairs import predicted_pairs
from noisyor_core.free.rows import Rows
from noisyor_core.free.states import ByStates


def chances_of_rows(numbers, rows):
    total = 0
    for state in map(np.array, product([False, True], repeat=len(numbers.p_off))):
        off = ((1 - numbers.leak) * numbers.eta[state].prod(axis=0))[:, None]
        cells = np.where(rows.on, 1 - off, np.where(rows.off, off, 1))
        total += np.where(state, 1 - numbers.p_off, numbers.p_off).prod() * cells.prod(axis=0)
    return total


def log_likelihood(numbers, rows):
    return np.log(chances_of_rows(numbers, rows)) @ rows.counts


def rows_of(network, n_rows, seed=0, unknown=0):
    table = table_of(sample(network, n_rows, seed), unknown, seed)
    return Rows.of(table.draws, table.unknown)


def every_pattern(network, n_rows):
    patterns = np.array(list(product([False, True], repeat=network.n_outputs)))
    rows = Rows(patterns.T, None, np.ones(len(patterns), dtype=np.float32))
    return Rows.of(patterns, counts=n_rows * chances_of_rows(Numbers.of(network), rows))


# Two causes that share one output have no loop, so belief propagation is exact on them.
@pytest.mark.parametrize(("kind", "make"), [(ByStates, hub), (ByBeliefs, two_causes)])
@pytest.mark.parametrize("unknown", [0, 0.3])
def test_the_likelihood_and_its_slopes_are_the_obvious_ones(kind, make, unknown):
    rows, numbers = rows_of(make(1), 400, unknown=unknown), Numbers.of(make(2))
    posterior = kind(rows, numbers)
    posterior.expect(numbers)  # messages take a few sweeps to cross the graph
    found, (heads, tosses) = posterior.expect(numbers)
    assert found == pytest.approx(log_likelihood(numbers, rows), abs=0.01)

    chances = numbers.chances()
    nudged = (numbers.with_chances(chances + 1e-7 * axis) for axis in np.eye(len(chances)))
    slopes = np.array([chances_of_rows(each, rows) for each in nudged])
    slopes = (slopes / chances_of_rows(numbers, rows) - 1) / 1e-7
    by_counts = (heads - chances * tosses) / (chances * (1 - chances))
    assert by_counts == pytest.approx(slopes @ rows.counts, rel=1e-3, abs=0.05)
    places = numbers.parts(np.arange(len(chances)), -1)
    own = np.append(places.eta[numbers.edges[:, 2], 2], places.leak[2]).astype(int)
    assert posterior.slopes(2) == pytest.approx(slopes[own], rel=1e-3, abs=1e-3)


def test_predicted_pairs_are_those_of_the_whole_distribution():
    network, apart = hub(3), ~np.eye(12, dtype=bool)
    predicted = predicted_pairs(Numbers.of(network))[..., apart]
    assert predicted == pytest.approx(every_pattern(network, 1).pairs[..., apart], abs=1e-5)


def test_expected_counts_give_back_their_network_from_a_poor_start():
    truth = Numbers.of(hub(4))
    start = truth.with_chances(np.full(len(truth.chances()), 0.3))
    found = fit(every_pattern(hub(4), 1e5), start)
    assert found.numbers.chances() == pytest.approx(truth.chances(), abs=0.003)


def test_tied_numbers_stay_equal_and_fixed_ones_stay_put():
    eta = np.array([[0.2, 0.6, 0.2, 1, 1], [1, 1, 0.6, 0.2, 0.6]])
    start = Numbers.of(Network(np.sqrt(eta), 0.5, leak=0.02))
    ties = Ties.of(start, p_off="tied", eta="tied", leak="fixed")
    found = fit(every_pattern(Network(eta, 0.8, leak=0.02), 1e5), start, ties).numbers
    assert ties.count == 3
    assert np.unique(found.p_off) == pytest.approx([0.8], abs=0.002)
    assert np.unique(found.eta) == pytest.approx([0.2, 0.6, 1], abs=0.002)
    assert found.leak.tolist() == [0.02] * 5


def test_standard_errors_are_the_spread_of_the_estimates():
    truth = Numbers.of(network := two_causes(5).replace(leak=0.05))
    estimates = [fit(rows_of(network, 3000, seed), truth).numbers.chances() for seed in range(150)]
    errors = standard_errors(rows_of(network, 3000), truth)
    claimed = np.concatenate([errors.p_off, errors.eta[truth.edges], errors.leak])
    assert claimed == pytest.approx(np.std(estimates, axis=0), rel=0.25)


def test_two_children_fix_their_cause_only_when_numbers_are_tied():
    numbers = Numbers.of(network := Network([[0.4, 0.4]], 0.7, leak=0.1))
    rows = rows_of(network, 50_000)
    assert np.isinf(standard_errors(rows, numbers).eta).all()
    tied = standard_errors(rows, numbers, Ties.of(numbers, "tied", "tied", "fixed"))
    assert (tied.eta < 0.02).all()
    assert not tied.leak.any()
