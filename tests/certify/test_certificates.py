"""What is never certified once a number is estimated, and what a certificate then admits."""

import numpy as np
import pytest

from benchmarks import trust
from noisyor_core import Network, equivalent, example, learn, sample
from noisyor_core.model.distribution import q_table

EDGES = np.array([[1, 1, 1, 0, 0], [0, 0, 1, 1, 1]], dtype=bool)


def two_causes(eta, p_off, leak=0):
    return Network(np.where(EDGES, eta, 1), p_off, leak)


@pytest.mark.parametrize("family", trust.FAMILIES, ids=lambda family: family.__name__)
def test_no_family_is_wrong_and_certified(family):
    found = trust.outcomes(family, "paper", range(8))
    assert not found["wrong"]
    assert not (family in trust.INSIDE and found["misfit"])
    assert family is not trust.in_the_class or found["certified"] >= 5


def test_identical_inputs_may_be_an_unequal_bias():
    findings = learn(sample(two_causes(0.3, [0.9, 0.85]), 5000, seed=0), model="paper")
    assert (findings.run.verdict, findings.verdict) == ("certified", "ambiguous")
    assert "identical inputs" in findings.explanation
    assert {cause.support for cause in findings.causes} == {"tentative"}
    assert trust.graph(findings.rival.eta != 1) == trust.graph(EDGES)


def test_an_input_with_one_child_may_be_a_leak_and_is_not_counted():
    target = two_causes(0.5, 0.9, leak=[0.05, 0, 0, 0, 0.05])
    findings = learn(sample(target, 20_000, seed=0), model="paper")
    network, rival = findings.network, findings.rival
    assert (findings.run.verdict, findings.verdict) == ("certified", "ambiguous")
    assert "may be a leak" in findings.explanation
    assert (network.eta != 1).sum(axis=1).tolist() == [3, 3, 1, 1]
    assert (*(cause.name for cause in findings.causes), *findings.lone_inputs) == network.inputs
    assert len(findings.causes) == 2
    assert q_table(rival.eta, rival.biases, rival.leaks) == pytest.approx(
        q_table(network.eta, network.p_off, network.leak)
    )


def test_given_p_and_eta_such_inputs_are_causes():
    chain = example("chain")
    findings = learn(sample(chain, 8000, seed=1), fan_in=2, eta=0.5, p_off=0.6)
    assert (findings.verdict, len(findings.causes), findings.network.leak) == ("certified", 4, 0)


@pytest.mark.parametrize("fan_in", [None, 3])
def test_a_leak_that_imitates_a_parent_is_not_taken_for_zero(fan_in):
    draws = sample(two_causes(0.5, 0.8, leak=0.1), 20_000, seed=0)
    findings = learn(draws, fan_in=fan_in, eta=0.5, p_off=0.8)
    assert findings.verdict == "ambiguous"
    assert any(
        equivalent(each, two_causes(0.5, 0.8)) for each in (findings.network, findings.rival)
    )
    assert learn(draws, fan_in=fan_in, eta=0.5, p_off=0.8, leak=0.1).verdict == "certified"


def test_a_small_leak_is_found_though_p_and_eta_are_given():
    target = two_causes(0.5, 0.8, leak=0.04)
    findings = learn(sample(target, 20_000, seed=0), fan_in=3, eta=0.5, p_off=0.8)
    assert findings.verdict == "certified"
    assert equivalent(findings.network, target)
    assert findings.network.leak == pytest.approx(0.04, abs=0.005)


def test_what_could_have_gone_unseen_shrinks_with_the_rows():
    limits = []
    for rows in 2000, 200_000:
        findings = learn(sample(two_causes(0.3, 0.8), rows, seed=0), model="paper")
        [words] = [each.split() for each in findings.caveats if "could have gone unseen" in each]
        limits.append((float(words[5].rstrip(",")), float(words[14].rstrip("%"))))
    (weak, rare), (weaker, rarer) = limits
    assert 0.6 < weak < 0.95 < weaker < 1
    assert 0 < rarer < 1 < rare < 15
