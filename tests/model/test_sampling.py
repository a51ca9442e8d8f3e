import hashlib

import numpy as np
import pytest

from noisyor_core import InputError, Network, example, sample
from noisyor_core.model.sampling import sample_story


def test_draws_are_a_bool_array_of_rows_by_outputs():
    draws = sample(example("chain"), rows=7, seed=0)
    assert (draws.shape, draws.dtype) == ((7, 3), bool)
    assert sample(example("chain"), rows=0, seed=0).shape == (0, 3)


def test_more_rows_extend_fewer():
    chain = example("chain")
    assert (sample(chain, 5000, seed=3)[:2100] == sample(chain, 2100, seed=3)).all()


def test_a_seed_gives_the_draws_that_links_rely_on():
    draws = sample(Network([[0.1, 0.5, 1], [1, 0.25, 0]], leak=0.01), rows=5000, seed=0)
    assert hashlib.sha256(draws.tobytes()).hexdigest()[:16] == "6f49a79f9d6e7dec"


def test_seeds_differ():
    assert (sample(example("chain"), 100, seed=0) != sample(example("chain"), 100, seed=1)).any()


def test_a_story_holds_the_same_draws():
    network = example("diseases")
    assert (sample_story(network, 3000, 5).outputs == sample(network, 3000, 5)).all()


@pytest.mark.parametrize(
    ("network", "value"),
    [
        (Network([[0]], p_off=0), True),
        (Network([[0]], p_off=1), False),
        (Network([[1]], p_off=0), False),
        (Network(np.ones((0, 1))), False),
        (Network(np.ones((0, 1)), leak=1), True),
    ],
)
def test_certain_outcomes_always_happen(network, value):
    assert (sample(network, 20_000, seed=0) == value).all()


def test_a_chance_finer_than_one_byte_is_kept():
    hits = sample(Network([[0]], p_off=0.999), 1_000_000, seed=0).sum()
    assert abs(hits - 1000) < 4 * 1000**0.5


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match="3,000,000,000,000 cells"):
        sample(example("chain"), rows=10**12)


def test_a_dense_network_has_its_coins_counted():
    with pytest.raises(InputError, match="500,500,000,000 coins"):
        sample(Network(np.full((1000, 1000), 0.999)), rows=500_000)
