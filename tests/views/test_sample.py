import math

import numpy as np
import pytest

from noisyor_core import Network, example, sample
from noisyor_core.model.distribution import q
from noisyor_core.views.sample.frequencies import equation_4, settling_panel
from noisyor_core.views.sample.story import told_draws

GENERAL = example("diseases").replace(p_off=[0.5, 0.6, 0.7, 0.8], leak=[0.2, 0, 0.1, 0, 0, 0.3])


def test_the_story_obeys_equation_1_and_matches_the_sample():
    edges, draws = np.argwhere(GENERAL.eta != 1), told_draws(GENERAL, 60, seed=4)
    for draw, row in zip(draws, sample(GENERAL, 60, seed=4), strict=True):
        is_tried = [state != "0" for state in draw["edges"]]
        assert is_tried == [draw["inputs"][i] == "1" for i, _ in edges]
        fired = {j for (_, j), state in zip(edges, draw["edges"], strict=True) if state == "1"}
        leaked = {j for j, digit in enumerate(draw["leaks"]) if digit == "1"}
        assert fired ^ leaked == set(np.flatnonzero(row))
        assert ("leak" in draw["words"][2]) == bool(leaked)
        assert "from 0.5 to 0.8" in draw["words"][0]


def test_the_curve_is_the_running_frequency():
    hits = np.random.default_rng(0).random(5000) < 0.3
    rows, shares = settling_panel(hits, 0.3)["marks"][-1]["values"]
    assert rows[-1] == 5000
    assert shares == pytest.approx([hits[: int(count)].mean() for count in rows])


def test_equation_4_gives_each_input_its_own_p():
    network = Network([[0.5, 0.5], [1, 0.25], [1, 1]], p_off=[0.8, 0.6, 0.1], leak=[0.1, 0])
    assert equation_4(network, [0, 1]) == [
        ("X1", "0.8 + 0.2 × 0.5²", "0.85"),
        ("X2", "0.6 + 0.4 × 0.25", "0.7"),
        ("No leak", "0.9", "0.9"),
    ]


def test_the_factors_multiply_to_q_when_some_are_lumped():
    network = Network(np.random.default_rng(0).uniform(0.8, 1, (20, 9)), np.linspace(0.5, 1, 20))
    factors = equation_4(network, range(9))
    assert factors[-1][0] == "14 more inputs"
    product = math.prod(float(value) for *_, value in factors)
    assert product == pytest.approx(q(network, range(9)), rel=1e-3)
