"""Theorem 4.3: with unique polynomials, some α makes all but a measure δ of biases good."""

import numpy as np
import pytest

from noisyor_core import gap
from noisyor_core.analysis.bounds import largest_alphas
from noisyor_core.analysis.curves import measure
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.paper.classes import network_class

DELTAS = [0.5, 0.1, 0.01]


@pytest.mark.parametrize(
    "chosen",
    [
        network_class(2, 0),
        network_class(3, beta="1/2"),
        network_class(1, beta="1/4"),
        network_class(2, beta="1/3", class_="per-output"),
        network_class(2, beta="1/3", class_="per-input"),
        network_class(2, 0.25, "strong-weak", weak=0.75, inputs=5),
    ],
    ids=str,
)
def test_theorem_4_3_the_largest_alpha_leaves_a_measure_delta(chosen):
    curve = class_curve(chosen)
    gaps = curve((np.arange(50_000) + 0.5) / 50_000)
    for delta, alpha in zip(DELTAS, largest_alphas(curve, DELTAS), strict=True):
        assert alpha > 0
        assert (gaps < alpha).mean() == pytest.approx(delta, abs=3e-4)
        assert measure(curve.good(alpha)) >= 1 - delta > measure(curve.good(alpha * (1 + 1e-6)))


def test_theorem_4_3_alpha_shrinks_only_as_a_power_of_delta():
    k = 2
    small, smaller = largest_alphas(class_curve(network_class(k, 0)), [0.01, 0.001])
    assert small / 10 ** (k**2) < smaller < small


def test_theorem_4_3_needs_unique_polynomials_which_the_multiples_of_beta_lack():
    found = gap(2, beta="1/3", delta=0.99)
    assert (found.unique_polynomials, found.largest_alpha) == (False, 0)
