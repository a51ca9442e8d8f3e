"""Theorem 4.2: r polynomials are within α of 0 on a measure of at most 8dr(α/2c)^(1/d)."""

from itertools import combinations

import pytest
import sympy

from noisyor_core.analysis.bounds import BadMeasureBound
from noisyor_core.analysis.curves import measure
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.paper.classes import network_class
from tests import gap_reference as reference
from tests.reference import rows_of

CLASSES = [
    network_class(1, 0),
    network_class(2, 0.5),
    network_class(3, 0.25),
    network_class(2, [0.25, 0.5], "per-input"),
    network_class(2, 0.25, "strong-weak", weak=0.9, inputs=4),
]


@pytest.mark.parametrize("chosen", CLASSES, ids=str)
@pytest.mark.parametrize("alpha", [1e-2, 1e-5, 1e-9])
def test_theorem_4_2_bounds_the_measure_of_biases_that_are_not_good(chosen, alpha):
    curve = class_curve(chosen)
    bound, good = BadMeasureBound.of(curve), curve.good(alpha)
    assert 0 < 1 - measure(good) <= bound.at(alpha)
    assert len(good) <= bound.d * bound.r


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
