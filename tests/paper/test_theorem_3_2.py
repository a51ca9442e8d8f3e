"""Theorem 3.2: m·n·k^(2k)·ℓ^k SEQs, each on at most k + 1 outputs, recover the network."""

import pytest

from noisyor_core import Network, equivalent, learn, random, sweep


@pytest.mark.parametrize("weights", [[0], [0.5], [0.25, 0.5], [0.25, 0.5, 0.75]], ids=str)
@pytest.mark.parametrize(
    ("m", "n", "k"), [(1, 4, 2), (3, 3, 2), (6, 8, 2), (20, 16, 2), (8, 10, 3)]
)
def test_theorem_3_2(m, n, k, weights):
    for seed in range(5):
        target = random(inputs=m, outputs=n, fan_in=k, eta=weights, seed=seed)
        result = learn(target=target, fan_in=k, eta=weights)
        assert equivalent(result.network, target)
        assert result.largest_query <= k + 1
        assert result.queries <= m * n * k ** (2 * k) * len(weights) ** k


def test_theorem_3_2_falls_short_at_fan_in_1():
    """It leaves out the wirings with no parent or a fresh one, which must be ruled out too."""
    target = Network([[0.5, 0.5]])
    result = learn(target=target)
    assert equivalent(result.network, target)
    assert result.queries > target.n_inputs * target.n_outputs


def test_theorem_3_2_is_about_the_size_of_seqs_as_the_simple_learner_may_ask_fewer():
    table = sweep("size", sizes=[4, 24], runs=3, workers=1).table
    lines = {(line["learner"], line["fan_in"], line["outputs"]): line for line in table}
    for (learner, k, n), line in lines.items():
        assert line["largest_seq"] == n if learner == "simple" else line["largest_seq"] <= k + 1
    assert lines["simple", 1, 24]["mean_seqs"] < lines["block", 1, 24]["mean_seqs"]
    assert lines["simple", 3, 24]["mean_seqs"] > lines["block", 3, 24]["mean_seqs"]
    assert lines["simple", 3, 24]["hoeffding_rows"] > lines["block", 3, 24]["hoeffding_rows"]
