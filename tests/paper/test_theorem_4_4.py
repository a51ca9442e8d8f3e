"""Theorem 4.4: with one weight and p drawn uniformly, enough rows succeed with chance 1 − δ."""

import numpy as np
import pytest

from noisyor_core import sweep
from noisyor_core.analysis.gaps import class_gap
from noisyor_core.paper.oracles import hoeffding_rows

SMALL = {"inputs": 4, "outputs": 4, "fan_in": 2, "oracle": "threshold", "workers": 1}


@pytest.mark.parametrize("eta", [0, 0.25])
def test_theorem_4_4(eta):
    """The paper's own oracle, with no rescue, does at least as well as the proof promises."""
    few, some, many = sweep("uniform", eta=eta, rows=[100, 10_000, 400_000], runs=80, **SMALL).table
    assert few["without_rescue"] < some["without_rescue"] < many["without_rescue"]
    assert many["without_rescue"] / many["runs"] >= many["guarantee"] > 0.6


def test_theorem_4_4_promises_any_confidence_given_the_rows():
    design = sweep("uniform", eta=0.5, start=False, **SMALL).design
    sample_sizes = [10**4, 10**6, 10**9, 10**15]
    biases = np.linspace(0, 1, 1001)
    gaps = [class_gap(design.targets.network_class, p) for p in biases]
    needed = np.array([hoeffding_rows(gap, design.frequencies) or np.inf for gap in gaps], float)
    by_grid = [0.99 * np.mean(needed <= rows) for rows in sample_sizes]
    assert design.guarantees(sample_sizes) == pytest.approx(by_grid, abs=0.005)
    assert by_grid[-1] > 0.98


def test_theorem_4_4_needs_unique_polynomials():
    """The control: with twins, no run is ever certified and nothing is promised."""
    [line] = sweep("uniform", example="twins", rows=400_000, oracle="likelihood", runs=10).table
    assert (line["certified"], line["guarantee"]) == (0, 0)
