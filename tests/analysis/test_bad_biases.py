"""The pairs that meet at bad biases, and where a pair meets under two biases."""

import numpy as np
import pytest
import sympy

from noisyor_core import InputError, Network, compare, equivalent, example, gap
from noisyor_core.analysis.bad_biases import parities
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.analysis.polynomials import expanded, q_factors
from noisyor_core.paper.classes import network_class


@pytest.mark.parametrize(("fan_in", "eta"), [(1, 0.5), (2, 0), (2, 0.3), (3, 0.9), (4, 0.25)])
def test_one_contest_for_each_size_gives_every_bad_bias_that_the_search_finds(fan_in, eta):
    found = sorted(p_off for each in parities(fan_in, eta) for p_off in each.bad)
    assert found == pytest.approx(class_curve(network_class(fan_in, eta)).bad, rel=1e-12)


@pytest.mark.parametrize(
    "options",
    [
        {"fan_in": 4, "eta": 0.5},
        {"fan_in": 2, "eta": "0.1,0.7", "class_": "per-input", "leak": 0.1},
        {"network": example("star")},
    ],
)
def test_each_bad_bias_comes_with_a_pair_that_meets_there_and_its_polynomial(options):
    found, p = gap(**options), sympy.Symbol("p")
    assert [pair.p_off for pair in found.bad_pairs] == found.bad != []
    for p_off, (ours, theirs), polynomial, _ in found.bad_pairs:
        assert (ours.p_off, equivalent(ours, theirs)) == (p_off, False)
        assert compare(ours, theirs).gap == 0 < compare(ours.replace(p_off=0.9), theirs).gap
        one, other, given = (
            sympy.Poly(list(reversed(coefficients)), p)
            for coefficients in (
                *(expanded(q_factors(each, range(each.n_outputs))) for each in (ours, theirs)),
                polynomial,
            )
        )
        common, rest = sympy.div(one - other, given)
        assert (rest, common.eval(1)) == (0, 1)  # every factor of Equation 4 is 1 at p = 1


def test_one_cause_imitates_two_that_are_alike_along_a_curve():
    found = compare(Network([[0.25]]), Network([[0.25], [0.25]])).bias_map()
    first, second = found.vanishing.T
    assert len(first) > 100
    assert 0.25 + 0.75 * first == pytest.approx((0.25 + 0.75 * second) ** 2, abs=1e-8)


def test_unequal_biases_part_twins_and_leave_the_triangle_and_the_star_one_point():
    twins = example("twins")
    pair = compare(twins, twins.replace(eta=twins.eta[:, ::-1]))
    first, second = pair.bias_map("X1").vanishing.T
    assert (len(first) > 90, first) == (True, pytest.approx(second))
    found = compare(example("triangle"), example("star")).bias_map(["X1"], ["X1"])
    np.testing.assert_allclose(found.vanishing, [[1 / 9, 1 / 9]], atol=1e-8)
    across, down = found.biases[[19, 69]]
    own = (
        example(name).replace(p_off=[across, *[down] * others])
        for name, others in (("triangle", 2), ("star", 3))
    )
    assert found.gaps[69, 19] == pytest.approx(compare(*own).gap)


def test_a_map_refuses_an_unknown_input_and_too_many_outputs():
    with pytest.raises(InputError, match="'Flu', which is not an input"):
        compare(example("chain"), example("star")).bias_map("Flu")
    wide = Network(np.full((1, 60), 0.5))
    with pytest.raises(InputError, match="60 outputs for a map"):
        compare(wide, wide).bias_map()
