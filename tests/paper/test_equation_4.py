"""Equation 4: the chance that a set of outputs is all 0."""

import pytest
from hypothesis import given

from noisyor_core import example
from noisyor_core.model.distribution import members, patterns, q, q_table
from tests.reference import distribution, networks


@given(networks(leaks=(0, 0.1)))
def test_equation_4_agrees_with_summing_over_the_inputs(network):
    chances, outputs = distribution(network), range(network.n_outputs)
    table = q_table(network.eta, network.p_off, network.leak)
    for subset, (all_off, exactly_off) in enumerate(zip(table, patterns(table), strict=True)):
        chosen = members(subset, outputs)
        expected = sum(c for values, c in chances.items() if not any(values[j] for j in chosen))
        assert [all_off, q(network, chosen)] == pytest.approx([float(expected)] * 2, abs=1e-12)
        pattern = tuple(j not in chosen for j in outputs)
        assert exactly_off == pytest.approx(float(chances[pattern]), abs=1e-12)


def test_equation_4_on_the_chain():
    chain = example("chain").replace(p_off=0.8)
    values = [q(chain, outputs) for outputs in ([0], [0, 1], [0, 2], [0, 1, 2])]
    assert values == pytest.approx([0.81, 0.6885, 0.6561, 0.585225])
