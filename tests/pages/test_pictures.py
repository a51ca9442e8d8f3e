from itertools import combinations

import numpy as np
import pytest

from noisyor_core.api.random import random
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import sample
from noisyor_core.views import text
from noisyor_core.views.diagram import diagram
from noisyor_core.views.layout import clear_spots, crossings, node_order
from noisyor_core.views.palette import block_letter
from noisyor_core.views.sample.frequencies import settling_panel
from noisyor_core.views.sample.story import told_draws


@pytest.mark.parametrize("seed", range(5))
def test_the_layout_removes_most_crossings(seed):
    is_edge = random(12, 16, seed=seed).eta != 1
    pairs = combinations(np.argwhere(is_edge), 2)
    assert crossings(is_edge) == sum((i - k) * (j - m) < 0 for (i, j), (k, m) in pairs)
    assert crossings(is_edge[np.ix_(*node_order(is_edge))]) < crossings(is_edge) / 3
    assert node_order(is_edge, keep_outputs=True)[1] == list(range(16))


def test_marks_avoid_the_place_where_two_edges_cross():
    assert clear_spots([(0, 0), (200, 200)]) == [0.5, 0.5]
    assert 0.5 not in clear_spots([(0, 200), (200, 0)])


def test_long_names_are_wrapped_whole_and_large_networks_become_a_matrix():
    [node] = diagram(Network([[0.5]], inputs=["x" * 200]))["inputs"]
    assert "".join(node["lines"]) == "x" * 200
    assert node["y"] > 16 * len(node["lines"])
    assert "matrix" not in diagram(random(100, 100, seed=1))
    assert "matrix" in diagram(random(100, 101, seed=1))


def test_blocks_never_share_a_letter():
    assert [block_letter(n) for n in (0, 25, 26)] == ["A", "Z", "AA"]
    assert len({block_letter(n) for n in range(1000)}) == 1000


def test_the_story_obeys_equation_1_and_matches_the_sample():
    network = example("diseases").replace(leak=0.2)
    edges = np.argwhere(network.eta != 1)
    draws = told_draws(network, 60, seed=4)
    for draw, row in zip(draws, sample(network, 60, seed=4), strict=True):
        assert [state != "0" for state in draw["edges"]] == [
            draw["inputs"][i] == "1" for i, _ in edges
        ]
        fired = {j for (_, j), state in zip(edges, draw["edges"], strict=True) if state == "1"}
        leaked = {j for j, digit in enumerate(draw["leaks"]) if digit == "1"}
        assert fired ^ leaked == set(np.flatnonzero(row))
        assert ("leak" in draw["words"][2]) == bool(leaked)


def test_the_curve_is_the_running_frequency():
    hits = np.random.default_rng(0).random(5000) < 0.3
    points = settling_panel(hits, 0.3)["series"][-1]["points"]
    rows, shares = zip(*(point["values"] for point in points), strict=True)
    assert rows[-1] == 5000
    assert shares == pytest.approx([hits[:count].mean() for count in rows])


def test_equation_4_has_a_factor_for_each_parent_and_the_leak():
    formula = text.equation_4(example("chain").replace(p_off=0.8, leak=0.5), [0, 1])
    assert formula.count(r"(0.8 + 0.2 \cdot 0.5)") == 2
    assert r"(0.8 + 0.2 \cdot 0.5^{2})" in formula
    assert "(1-0.5)^{2}" in formula
    assert f"{0.6885 / 4:.4g}" in formula


def test_names_are_escaped_for_each_markup():
    assert text.markdown("*a*_$") == r"\*a\*\_\$"
    assert text.latex(r"a_$\{") == r"\text{a\_\$\textbackslash{}\{}"
    assert text.plotly("<b>$%{y}") == "&lt;b&gt;&#36;&#37;{y}"
