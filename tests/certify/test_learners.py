import pytest
from hypothesis import given

import noisyor_core
from noisyor_core import InputError, Network, example, learn
from noisyor_core.certify.induction import branching_learner
from noisyor_core.certify.runs import Method, assumptions_for, result_of, run_learner
from noisyor_core.certify.summary import explain_doubt
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.events import BlockSplit, CandidatesTried, Finished
from noisyor_core.paper.learner import ALGORITHMS, learner
from noisyor_core.paper.oracles import ExactOracle
from noisyor_core.paper.queries import Answer
from tests.reference import every_network, every_strong_and_weak_network, networks, rows_of


def members(options, n_outputs, fan_in):
    """Every network of a class, found by filtering the plain enumeration."""
    chosen = network_class(fan_in, **options)
    if chosen.n_inputs:
        return every_strong_and_weak_network(
            chosen.n_inputs, n_outputs, fan_in, *chosen.weights, chosen.absent
        )
    everything = every_network(n_outputs, fan_in, chosen.weights)
    return (network for network in everything if not any(chosen.violations(network)))


@pytest.mark.parametrize(
    ("options", "n_outputs", "fan_in", "size"),
    [
        ({"eta": 0.5}, 4, 2, 1039),
        ({"eta": 0.5}, 3, 3, 436),
        ({"eta": 0}, 3, 2, 100),
        ({"eta": [0.25, 0.5]}, 3, 2, 2080),
        ({"beta": 0.25}, 2, 2, 289),
        ({"eta": [0.25, 0.5], "class_": "per-output"}, 3, 2, 649),
        ({"eta": [0.25, 0.5], "class_": "per-input"}, 3, 2, 803),
        ({"eta": 0.25, "class_": "strong-weak", "weak": 0.9, "inputs": 4}, 3, 2, 93),
    ],
    ids=str,
)
def test_both_learners_recover_every_small_network(options, n_outputs, fan_in, size):
    targets = list(members(options, n_outputs, fan_in))
    assert len(targets) == size
    for target in targets:
        block = learn(target=target, fan_in=fan_in, **options)
        simple = learn(target=target, fan_in=fan_in, algorithm="simple", **options)
        assert rows_of(block.network) == rows_of(simple.network) == rows_of(target)
        assert block.verdict == simple.verdict == "certified"
        assert block.largest_query <= fan_in + 1
        assert simple.largest_query == n_outputs


@pytest.mark.parametrize("seed", range(24))
def test_large_random_networks_come_back_from_small_queries(seed):
    inputs, outputs = [(40, 60), (8, 60), (40, 12)][seed % 3]
    fan_in = 4 - seed // 3 % 4
    target = noisyor_core.random(inputs, outputs, fan_in, [0.25, 0.5, 0.75], seed=seed)
    result = learn(target=target)
    assert rows_of(result.network) == rows_of(target)
    assert result.largest_query <= fan_in + 1


@given(networks(leaks=(0, 0.1)))
def test_the_exact_oracle_gives_back_the_target(target):
    result = learn(target=target)
    assert rows_of(result.network) == rows_of(target)
    assert (result.network.p_off, result.network.leak) == (target.p_off, target.leak)


def test_a_trace_is_kept_only_on_request_and_accounts_for_every_query():
    chain = example("chain")
    assert learn(target=chain).trace == ()
    result = learn(target=chain, trace=True)
    assert isinstance(result.trace[-1], Finished)
    assert result.queries == sum(e.queries for e in result.trace if isinstance(e, CandidatesTried))
    splits = [(e.block, e.weights) for e in result.trace if isinstance(e, BlockSplit)]
    assert splits == [((0, 1), (0.5,)), ((0,), ()), ((1,), ()), ((2,), (0.5,))]


def test_a_target_outside_the_class_is_refused_by_its_output():
    with pytest.raises(InputError, match="Fever has 2 parents; the fan-in allows 1"):
        learn(target=example("diseases"), fan_in=1)


def test_the_simple_learner_refuses_queries_too_large_to_count():
    draws = noisyor_core.sample(noisyor_core.random(outputs=17, seed=0), 10, seed=0)
    with pytest.raises(InputError, match=r"17 outputs in one SEQ.*Use the block learner"):
        learn(draws, fan_in=2, eta=0.5, p_off=0.6, algorithm="simple")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"unaided": True}, "unaided learner"), ({"algorithm": "simple"}, "simple learner")],
)
def test_a_table_too_wide_for_the_learner_is_refused_before_any_estimating(options, cause):
    reports = []
    with pytest.raises(InputError, match=cause):
        learn([[0, 1] * 500] * 2, progress=lambda *report: reports.append(report), **options)
    assert not reports


def test_the_simple_learner_refuses_a_target_too_wide_to_hold_in_every_query():
    with pytest.raises(InputError, match="401 outputs in one SEQ"):
        learn(target=Network([[0.5] * 401]), algorithm="simple")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(target=networks())
def test_without_ties_our_induction_takes_the_papers_steps(algorithm, target):
    oracle = ExactOracle(Structure.of(target.eta))
    assumptions = assumptions_for(target, network_class(like=target))
    papers, ours = (
        [getattr(event, "answer", event) for event in each(oracle, assumptions, algorithm)]
        for each in (learner, branching_learner)
    )
    assert papers == ours


@pytest.mark.parametrize("learn_from", [learner, branching_learner])
def test_an_oracle_that_backs_no_answer_earns_no_certificate(learn_from):
    class SaysYesToTheLast:
        n_outputs = 3

        def answer(self, question):
            return Answer(len(question.candidates) - 1)

    chain = example("chain")
    assumptions = assumptions_for(chain, network_class(like=chain))
    result = result_of(learn_from(SaysYesToTheLast(), assumptions, "block"), chain, assumptions)
    assert result.verdict == "undecided"
    assert "no evidence" in explain_doubt(result.doubts[-1], chain.outputs)


def test_run_anyway_on_unequal_biases_the_learner_is_told_their_mean_and_errs():
    target = example("diseases").replace(p_off=[0.9, 0.5, 0.9, 0.5])
    assumptions = assumptions_for(target, network_class(like=target))
    draws = noisyor_core.sample(target, 4000, seed=0)
    result = run_learner(draws, assumptions, method=Method(aided=False))
    assert (result.network.p_off, result.verdict) == (0.7, "misfit")
