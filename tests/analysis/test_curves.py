"""Roots and good intervals, against SymPy and against a fine grid."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from noisyor_core import Network, random
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.analysis.pairs import pair_curve
from noisyor_core.analysis.polynomials import expanded, q_factors
from noisyor_core.analysis.roots import zeros
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import fraction, networks

GRID = np.linspace(0, 1, 20_001)


def core_with_roots(roots):
    """∏ (p − root), as p − root = (1 − root)·p − root·(1 − p)."""
    core = np.array([Fraction(1)])
    for root in roots:
        core = np.convolve(core, np.array([1 - root, -root]))
    return tuple(core)


@given(st.lists(st.fractions(-1, 2, max_denominator=8), max_size=6))
def test_every_root_inside_is_found_once(roots):
    assert zeros(core_with_roots(roots)) == tuple(sorted({float(r) for r in roots if 0 < r < 1}))


def test_roots_far_closer_than_any_grid_stay_apart():
    roots = [Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**12)]
    assert zeros(core_with_roots(roots)) == pytest.approx(list(map(float, roots)), abs=1e-15)


@given(networks(weights=(0, 0.1, 1 / 3)))
def test_coefficients_are_exact(network):
    p = sympy.Symbol("p")
    fails = (sympy.prod(map(sympy.Rational, map(fraction, row))) for row in network.eta.tolist())
    expected = sympy.Poly(sympy.prod(p + (1 - p) * w for w in fails), p).all_coeffs()
    assert list(expanded(q_factors(network, range(network.n_outputs)))) == expected[::-1]


def pair(seed):
    one, other = (random(4, 3, 3, [0, 0.25, 0.5, 0.9], seed=seed + n) for n in (0, 100))
    return pair_curve(one, other, reference.subsets(3))


@pytest.mark.parametrize(
    "make",
    [
        lambda: class_curve(network_class(4, 0.5)),
        lambda: class_curve(network_class(2, beta="1/4", class_="per-output")),
        lambda: class_curve(network_class(2, [0.1, 0.7], "per-input"), 0.2),
        lambda: class_curve(network_class(2, 0.2, "strong-weak", weak=0.99, inputs=300)),
        *(lambda seed=seed: pair(seed) for seed in range(6)),
    ],
)
def test_good_intervals_hold_exactly_the_good_biases(make):
    curve = make()
    gaps = curve(GRID)
    assert gaps.max() <= curve.peak * (1 + 1e-12)
    assert curve.at(curve.best) == pytest.approx(curve.peak)
    alphas = curve.peak * np.array([1.01, 0.999, 0.7, 0.3, 0.01, 1e-4])
    for alpha, good in zip(alphas, curve.good_for_each(alphas), strict=True):
        inside = np.zeros(len(GRID), dtype=bool)
        for low, high in good:
            inside |= (low <= GRID) & (high >= GRID)
        assert ((inside == (gaps >= alpha)) | np.isclose(gaps, alpha, rtol=1e-9, atol=0)).all()
        ends = [end for interval in good for end in interval if 0 < end < 1]
        assert curve(ends) == pytest.approx(alpha, rel=1e-5)


@pytest.mark.parametrize("eta", [1e-9, 1e-30, 1e-300])
def test_a_tiny_weight_has_the_best_bias_of_a_plain_or(eta):
    assert class_curve(network_class(4, eta)).best == pytest.approx(9 / 10, abs=1e-7)


def test_a_dip_narrower_than_any_plot_is_found():
    (_, left), (right, _) = class_curve(network_class(2, 0.25)).good(1e-9)
    assert left < 1 / 9 < right < left + 1e-6


def test_a_pair_that_differs_at_p_0_is_good_from_there():
    curve = pair_curve(Network([[0.5]]), Network([[1]]), [(0,)])
    assert curve.good(0.1) == [(0, pytest.approx(0.8))]
