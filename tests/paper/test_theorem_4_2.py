"""Theorem 4.2: r polynomials are within α of 0 on a measure of at most 8dr(α/2c)^(1/d)."""

from itertools import combinations

import numpy as np
import pytest
import sympy

from noisyor_core import Network
from noisyor_core.analysis.bounds import BadMeasureBound
from noisyor_core.analysis.curves import measure
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.analysis.polynomials import evaluated, q_factors
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import rows_of

GRID = np.linspace(0, 1, 100_001)

CLASSES = [
    network_class(1, 0),
    network_class(2, 0.5),
    network_class(3, 0.25),
    network_class(2, [0.25, 0.5], "per-input"),
    network_class(2, 0.25, "strong-weak", weak=0.9, inputs=4),
]


@pytest.mark.parametrize("chosen", CLASSES, ids=str)
@pytest.mark.parametrize("share", [0.9, 0.3, 0.1])
def test_theorem_4_2_bounds_the_measure_of_biases_that_are_not_good(chosen, share):
    # No measure is above 1, so α is chosen for a bound below that.
    curve = class_curve(chosen)
    bound = BadMeasureBound.of(curve)
    alpha = 2 * 10**bound.log10_c * (share / (8 * bound.d * bound.r)) ** bound.d
    good = curve.good(alpha)
    assert 1 - measure(good) <= bound.at(alpha) == pytest.approx(share)
    assert len(good) <= bound.d * bound.r


@pytest.mark.parametrize("degree", [1, 2, 3, 6])
def test_theorem_4_2_is_near_the_truth_at_a_root_of_full_multiplicity(degree):
    # A plain OR of d parents has Q = p^d, so a bound with a wrong power of α fails.
    alpha = (0.05 / degree) ** degree
    below = (evaluated(q_factors(Network([[0]] * degree), [0]), GRID) < alpha).mean()
    bound = BadMeasureBound(r=1, d=degree, log10_c=0).at(alpha)
    assert below <= bound <= 8.01 * degree * below


def test_theorem_4_2_says_something_only_for_tiny_alpha():
    curve = class_curve(network_class(2, 0.5))
    bound = BadMeasureBound.of(curve)
    assert bound.at(0.01) > 100
    assert 1 - measure(curve.good(1e-12)) < bound.at(1e-12) < 1


def test_r_d_and_c_are_those_of_each_pairs_smallest_differing_subsets():
    chosen, p, found = network_class(2, 0.5), sympy.Symbol("p"), set()
    for size in 1, 2, 3:
        *smaller, _ = reference.subsets(size)
        decks = [
            ([rows_of(each.subnetwork(s)) for s in smaller], reference.polynomials(each)[-1])
            for each in reference.members(chosen, size)
        ]
        for (deck, ours), (other_deck, theirs) in combinations(decks, 2):
            if deck == other_deck:
                one, other = (sympy.prod(p + (1 - p) * w for w in side) for side in (ours, theirs))
                difference = sympy.Poly(one - other, p)
                found.add(difference if difference.LC() > 0 else -difference)
    r, d, log10_c = BadMeasureBound.of(class_curve(chosen))
    assert (r, d) == (len(found), max(each.degree() for each in found))
    assert 10**log10_c == pytest.approx(float(min(each.LC() for each in found)))
