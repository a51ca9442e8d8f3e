"""`compare` and `gap`, in Python and as commands."""

import json
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st

from noisyor_core import InputError, Network, compare, example, gap, random, save_network
from noisyor_core.cli import noisyor
from noisyor_core.model.distribution import q
from tests import gap_reference as reference
from tests.reference import networks, rows_of


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        words = []
        for number, each in enumerate(arguments):
            if isinstance(each, Network):
                save_network(each, tmp_path / f"{number}.json")
                words.append(str(tmp_path / f"{number}.json"))
            else:
                words += each.split()
        return CliRunner().invoke(noisyor, words, catch_exceptions=False)

    return run


@given(networks(outputs=3, leaks=(0, 0.1, 1)), networks(outputs=3))
def test_compare_agrees_with_the_definitions(one, other):
    size = min(one.n_outputs, other.n_outputs)
    one, other = one.subnetwork(range(size)), other.subnetwork(range(size))
    found = compare(one, other.subnetwork(reversed(range(size))))
    assert found.equivalent == (rows_of(one) == rows_of(other))
    assert found.same_polynomials == (reference.polynomials(one) == reference.polynomials(other))
    assert found.gap == pytest.approx(reference.pair_gap(one, other, one.p_off, one.leak))
    assume(found.gap)
    subset = list(map(one.outputs.index, found.subset))
    alike = other.replace(p_off=one.p_off, leak=one.leak)
    assert abs(q(one, subset) - q(alike, subset)) == pytest.approx(found.gap)


@given(networks(outputs=3), networks(outputs=3), st.integers(0, 1000))
def test_unequal_networks_are_compared_with_their_own_biases_and_leaks(one, other, seed):
    size, chances = min(one.n_outputs, other.n_outputs), np.random.default_rng(seed)
    one, other = (
        each.subnetwork(range(size)).replace(
            p_off=chances.choice([0, 0.3, 0.8], each.n_inputs),
            leak=chances.choice([0, 0.1, 1], size),
        )
        for each in (one, other)
    )
    assume(not (one.is_tied and other.is_tied))
    found = compare(one, other)
    widest = max(abs(q(one, subset) - q(other, subset)) for subset in reference.subsets(size))
    assert (found.p_off, found.gap) == (None, pytest.approx(widest, abs=1e-13))


def test_one_wiring_with_other_biases_is_equivalent_and_yet_has_a_gap(run):
    chain = example("chain")
    result = run("compare", chain, chain.replace(p_off=[0.6, 0.6, 0.6, 0.2]))
    assert "Equivalent" in result.stdout
    assert "own biases and leaks the pair gap is 0.16, on the outputs {Y3}" in result.stdout
    assert not result.stderr


def test_the_triangle_and_the_star(run):
    found = json.loads(run("compare", example("triangle"), example("star"), "--json").stdout)
    assert found["gap"] == pytest.approx(1701 / 65536, rel=1e-12)
    assert found["subset"] == ["Y1", "Y2", "Y3"]
    at_bad_bias = run("compare", example("bad-bias"), example("star"))
    assert "1/9 the pair gap is 0:" in at_bad_bias.stdout
    assert "The first's are used" in at_bad_bias.stderr


def test_equivalent_networks_show_the_renaming(run):
    chain = example("chain")
    turned = chain.replace(eta=chain.eta[::-1], inputs="abcd")
    assert compare(chain, turned).renaming == {"X1": "d", "X2": "c", "X3": "b", "X4": "a"}
    assert "X1 → d" in run("compare", chain, turned).stdout


def test_large_networks_that_differ_little_get_their_exact_gap():
    one = random(300, 500, 3, seed=1)
    eta = one.eta.copy()
    eta[eta[:, 7].argmin(), 7] = 1
    found = compare(one, one.replace(eta=eta))
    assert found.subsets_up_to is None
    assert found.gap >= abs(q(one, [7]) - q(one.replace(eta=eta), [7])) - 1e-15 > 0


def test_large_networks_that_differ_on_triples_alone_get_a_gap_and_a_warning(run):
    def copies(name):
        return Network(1 - np.kron(np.eye(50), 1 - example(name).eta), p_off=0.5)

    found = compare(copies("triangle"), copies("star"))
    assert (found.subsets_up_to, found.gap) == (2, pytest.approx(1701 / 65536))
    assert "the true gap may be larger" in run("compare", copies("triangle"), copies("star")).stdout


def test_gap_as_json(run):
    found = json.loads(run("gap --fan-in 2 --eta 1/4 --at 0.5,1/9 --json").stdout)
    assert [(at["p_off"], at["gap"]) for at in found["at"]] == [
        (0.5, pytest.approx(1701 / 65536)),
        (1 / 9, 0),
    ]
    ((low, high),) = found["good"]
    assert found["measure"] == high - low == pytest.approx(0.97438 - 0.33628, abs=1e-5)
    assert (found["bad"], found["unique_polynomials"]) == ([1 / 9], True)
    assert found["best_p_off"] == gap(2, 0.25).best_p_off
    [pair] = found["bad_pairs"]
    assert sum(Fraction(c) / 9**n for n, c in enumerate(pair["polynomial"])) == 0
    assert sorted(len(each["inputs"]) for each in pair["networks"]) == [3, 4]


def test_gap_of_a_network_gives_its_rows_and_its_cheapest_bias(run):
    found = json.loads(run("gap --at 0.4,1/9 --json --network", example("triangle")).stdout)
    assert [at["rows_by_likelihood"] for at in found["at"]] == [pytest.approx(420, rel=0.1), None]
    assert 0.65 < found["cheapest_p_off"] < 0.75


def test_a_network_too_large_for_rows_still_gets_its_gap():
    found = gap(network=Network(np.full((2, 500), 0.5)))
    assert (found.at[0]["gap"] > 0, found.cheapest_p_off) == (True, None)
    assert "not predicted. That is 250,500 rounds" in str(found)


def test_results_show_themselves_and_give_figures():
    of_network, pair = (
        gap(network=example("triangle")),
        compare(example("triangle"), example("star")),
    )
    predicted = next(each for each in of_network.figure().data if each.name == "Predicted")
    at_half = predicted.y[predicted.x.index(0.5)]
    assert at_half == pytest.approx(of_network.at[0]["rows_by_likelihood"], abs=1)
    assert of_network.figure("near-bad").layout.xaxis.type == "log"
    assert "Class gap" in {each.name for each in gap(2, 0.25).figure().data}
    assert len(gap(2, 0.25).figure("bad").data) == 6
    difference = next(each for each in pair.figure().data if each.name)
    assert difference.y[difference.x.index(0.5)] == pytest.approx(pair.gap)
    assert "The gap is 0" in {each.name for each in pair.bias_map().figure().data}
    shown = {"9 times in 10": of_network, "0.0259552": pair, "only at p₁": pair.bias_map()}
    for words, result in (shown | {"because of twins": gap(2, "1/4,1/2")}).items():
        sentence, _, picture = result._repr_html_().partition("</p>")
        assert words in sentence
        assert "mountView" in picture
    with pytest.raises(InputError, match="This class has twins"):
        gap(2, "1/4,1/2").figure()


def test_gap_of_a_network_takes_its_class_and_bias(run):
    words = run("gap --network", example("chain")).stdout
    assert "The network gap for fan-in at most 2, η = 0.5" in words
    assert "At p = 0.6 it is 0.0384" in words


def test_twins_are_shown_in_place_of_a_gap(run):
    found = json.loads(run("gap --fan-in 3 --beta 1/4 --json").stdout)
    assert (found["bad"], found["good"], found["unique_polynomials"]) == (None, [], False)
    assert len(found["twins"]) == 2
    assert "whole network has a twin" in run("gap --network", example("twins")).stdout
    assert "whole network has no twin" in run("gap --network", example("broken-tie")).stdout
    assert "leak of 1" in run("gap --fan-in 2 --eta 0.5 --leak 1").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gap --eta 0.5"], "needs fan_in"),
        (["gap --fan-in 2 --eta 0.5 --alpha 0"], "alpha must be above 0"),
        (["gap --fan-in 2 --eta 0.5 --at 1.5"], "at must be a number from 0 to 1"),
        (["gap --fan-in 6 --beta 0.1 --class per-input"], "networks on 4 outputs"),
        (["gap --eta 0.25 --network", example("chain")], "outside the class"),
        (["gap --network", example("chain").replace(p_off=[0.1, 0.2, 0.3, 0.4])], "one bias p"),
        (["compare", example("chain"), example("twins")], "only one of them has 'Y3'"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
