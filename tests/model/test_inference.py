from itertools import product

import numpy as np
import pyagrum
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.sampling import pyagrum_network
from noisyor_core import InputError, Network, example, sample
from noisyor_core.model.inference import annealing, by_inputs, by_outputs, posterior
from noisyor_core.model.inference.case import infer_case
from noisyor_core.model.inference.evidence import fold, prior_of
from noisyor_core.model.random_networks import random_free_network


def by_enumeration(network, on, off):
    """The chance of the evidence, and its joint chance with each input and output being on."""
    total, inputs, outputs = 0, np.zeros(network.n_inputs), np.zeros(network.n_outputs)
    for state in product((False, True), repeat=network.n_inputs):
        state = np.array(state, dtype=bool)
        silent = (1 - network.leaks) * network.eta[state].prod(axis=0)
        chance = np.where(state, 1 - network.biases, network.biases).prod()
        chance *= (1 - silent[on]).prod() * silent[off].prod()
        total += chance
        inputs += chance * state
        outputs += chance * (1 - silent)
    return total, inputs, outputs


def padded(network, inputs=25):
    """With so many more inputs, none with an edge, that rows are worked out one by one."""
    eta = np.vstack([network.eta, np.ones((inputs, network.n_outputs))])
    return Network(eta, [*network.biases, *[0.5] * inputs], network.leak)


@st.composite
def cases(draw):
    def some(values, count):
        return draw(st.lists(st.sampled_from(values), min_size=count, max_size=count))

    n, m = draw(st.integers(0, 6)), draw(st.integers(1, 11))
    eta = np.reshape(some([1, 1, 1, 0, 0.2, 0.7], n * m), (n, m))
    network = Network(eta, some([0.3, 0.9, 0.9, 0, 1], n), some([0, 0.01, 0.01, 0.2, 1], m))
    return network, np.array(some([1, 1, 1, 0, -1], m))


@given(cases(), st.booleans())
@settings(max_examples=200)
def test_every_answer_is_that_of_plain_enumeration(case, is_padded):
    network, cells = case
    total, inputs, outputs = by_enumeration(network, cells == 1, cells == 0)
    asked = padded(network) if is_padded else network
    found = posterior(asked, cells[None] == 1, cells[None] < 0, outputs=range(len(cells)))
    assert found.exact[0]
    assert np.exp(found.log_likelihood[0]) == pytest.approx(total, rel=1e-9, abs=0)
    if total:
        assert found.inputs[0, : len(inputs)] == pytest.approx(inputs / total, abs=1e-9)
        assert found.outputs[0] == pytest.approx(outputs / total, abs=1e-9)
    else:
        with pytest.raises(InputError, match="cannot be o"):
            infer_case(network, {f"Y{j + 1}": cell for j, cell in enumerate(cells) if cell >= 0})


@pytest.mark.parametrize("seed", range(4))
def test_the_two_exact_sums_agree_on_very_rare_evidence(seed):
    """Quickscore's alternating sum has no correct digit here."""
    network = random_free_network(13, 14, seed, children=(1, 5), p_on=(1e-6, 1e-4), leak=(0, 1e-9))
    on = np.ones((1, 14), dtype=bool)
    row, _ = fold(prior_of(network), on, ~on)
    probes = np.hstack([1 - np.eye(13), random_free_network(13, 30, seed).eta])
    first = by_inputs.sum_over_inputs(row, probes)
    second = by_outputs.sum_over_outputs(row, probes)
    assert first[0] < -50
    assert second[0] == pytest.approx(first[0], rel=1e-12)
    assert second[1] == pytest.approx(first[1], abs=1e-12)


@pytest.mark.parametrize(("inputs", "outputs", "on"), [(8, 30, 14), (18, 40, 25), (60, 70, 12)])
def test_it_agrees_with_pyagrum(inputs, outputs, on):
    network = random_free_network(inputs, outputs, seed=inputs, children=(2, 4))
    states = {name: int(j < on) for j, name in enumerate(network.outputs[: on + 8])}
    peer = pyagrum.LazyPropagation(pyagrum_network(network))
    peer.setEvidence(states)
    found = infer_case(network, states)
    assert found.exact
    for name, chance in (found.inputs | found.outputs).items():
        assert chance == pytest.approx(peer.posterior(name)[1], abs=1e-6)
    assert found.log_likelihood == pytest.approx(np.log(peer.evidenceProbability()), abs=1e-6)


def test_a_rash_explains_the_fever_away():
    flu = [
        infer_case(example("diseases"), seen).inputs["Flu"]
        for seen in ({}, {"Fever": 1}, {"Fever": 1, "Rash": 1})
    ]
    assert flu[0] == pytest.approx(0.3)
    assert flu[0] < flu[2] < flu[1]


def test_rows_together_and_apart_agree_with_unknown_cells():
    network = random_free_network(12, 20, seed=1, children=(2, 6))
    draws = sample(network, 300, seed=1)
    unknown = np.random.default_rng(1).random(draws.shape) < 0.2
    together, apart = (posterior(each, draws, unknown) for each in (network, padded(network)))
    assert apart.log_likelihood == pytest.approx(together.log_likelihood)
    assert apart.inputs[:, :12] == pytest.approx(together.inputs, abs=1e-9)


def test_thousands_of_outputs_do_not_underflow():
    network = Network(np.full((2, 2000), 0.5), p_off=0.5)
    found = posterior(network, np.arange(2000)[None] < 1000)
    assert found.log_likelihood[0] == pytest.approx(2001 * np.log(0.5))
    assert found.inputs[0] == pytest.approx([0.5, 0.5])


def rivals():
    """Any one of three rare causes explains everything, and no single flip leads between them."""
    return Network([[0.2] * 25, [0.25] * 25, [0.3] * 25], p_off=0.99, leak=0.001)


def plain_or():
    wiring = random_free_network(14, 30, seed=3, children=(3, 8)).eta
    return Network(np.floor(wiring), 0.7)


@pytest.mark.parametrize(
    "network", [rivals(), plain_or(), random_free_network(14, 40, seed=5, p_on=(0.1, 0.4))]
)
def test_sampled_answers_lie_within_their_errors(network):
    draws = sample(network.replace(p_off=0.6), 60, seed=2)
    truth = posterior(network, draws)
    evidence, unleaked = fold(prior_of(network), draws, ~draws)
    found = annealing.estimate(evidence, network.eta[:, :0], chains=32, sweeps=24, seed=0)
    miss = found.log_likelihood + unleaked - truth.log_likelihood
    assert np.mean(abs(miss) <= 2 * found.log_likelihood_error) > 0.9
    assert abs(miss.mean()) < 3 * np.linalg.norm(found.log_likelihood_error) / 60
    assert np.mean(abs(found.chances - truth.inputs) <= 2 * found.errors) > 0.95
    assert found.errors.mean() < 0.05


def test_beyond_both_sums_it_samples_and_says_so(monkeypatch):
    monkeypatch.setattr(annealing, "_UPDATES", 5e6)
    # Thirty identical inputs: only how many are on matters, so the truth is a short sum.
    network = Network(np.full((30, 41), 0.9), p_off=0.8, leak=0.01)
    found = infer_case(network, {f"Y{j + 1}": j < 25 for j in range(40)})
    count = np.arange(31)
    silent = 0.99 * 0.9**count
    ways = np.cumprod(np.append(1, (31 - count[1:]) / count[1:]))
    chances = ways * 0.2**count * 0.8 ** (30 - count) * (1 - silent) ** 25 * silent**15
    chances /= chances.sum()
    assert not found.exact
    assert 0 < found.standard_error < 0.05
    assert abs(found.inputs["X1"] - chances @ count / 30) < 3 * found.inputs_error["X1"]
    assert abs(found.outputs["Y41"] - chances @ (1 - silent)) < 3 * found.outputs_error["Y41"]


@pytest.mark.parametrize(
    ("seen", "message"),
    [
        ({"Y1": 1, "Y2": 0, "Y4": 0, "Y3": 0}, "Y1 cannot be on: it has no leak, and with Y2, Y3"),
        ({"Y11": 1}, "no output 'Y11'. Did you mean 'Y1'"),
        ({"X1": 1}, "X1 is an input"),
        ({"Y1": 2}, r"Y1 must be 1 \(on\) or 0 \(off\), not 2"),
        (["Y1"], "must map outputs to 1 or 0"),
    ],
)
def test_bad_evidence_is_explained(seen, message):
    with pytest.raises(InputError, match=message):
        infer_case(example("plain-or"), seen)
