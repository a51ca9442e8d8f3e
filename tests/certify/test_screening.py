"""Pair counts, and the screen that reads them."""

import math

import numpy as np
import pytest
from hypothesis import given

import noisyor_core
from noisyor_core import Network, equivalent, example, sample
from noisyor_core.caps import CAPS
from noisyor_core.certify.screening import PairScreen
from noisyor_core.certify.summary import explain_doubt
from noisyor_core.errors import InputError
from noisyor_core.model.output_pairs import pair_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import basic_blocks
from noisyor_core.paper.events import BlockNamed, BlockSplit, Rewired, Screened
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.tally import Tally
from tests.certify.draws import ExpectedTally, events, learn_from, learned, told
from tests.model.test_classes import CLASSES
from tests.reference import distribution, networks


@pytest.mark.parametrize(("rows", "outputs"), [(0, 3), (1, 1), (65, 5), (20_001, 50)])
@pytest.mark.parametrize("order", "CF")
def test_pair_counts_are_a_matrix_product(rows, outputs, order):
    draws = np.asarray(np.random.default_rng(0).random((rows, outputs)) < 0.4, order=order)
    off = (~draws).astype(float)
    assert np.array_equal(Tally(draws).pairs, off.T @ off)


@pytest.mark.parametrize("absent", [1, 0.5])
@given(network=networks(inputs=4, outputs=3, leaks=(0, 0.25)))
def test_the_pair_table_sums_the_distribution(absent, network):
    network = network.replace(eta=np.minimum(network.eta, absent))
    chances = distribution(network)
    off = 1 - np.array(list(chances))
    expected = off.T * [float(chance) for chance in chances.values()] @ off
    table = pair_table(Structure.of(network.eta, absent), network.p_off, network.leak)
    assert table == pytest.approx(expected)


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_in_every_class_the_screen_sets_blocks_aside_and_never_a_parent(options):
    set_aside = 0
    for seed in range(4):
        target = noisyor_core.random(8, 10, 2, leak=0.02, seed=seed, **options)
        result = learn_from(ExpectedTally(target), told(target, fan_in=2, **options))
        assert any(equivalent(target, each) for each in (result.network, result.rival) if each)
        assert result.largest_query <= 3
        assert not result.doubts
        set_aside += sum(len(screened.set_aside) for screened in events(result, Screened))
    assert set_aside > 40


@pytest.mark.parametrize(("weight", "holds"), [(0.5, True), (0.25, True), (0.9, False)])
def test_a_shared_parent_is_ruled_out_with_margin_t_at_most_once_in_e_to_the_t(weight, holds):
    """The control's shared parent is weaker than the class allows."""
    target = Network([[weight, weight], [0.5, 1], [1, 0.5]])
    assumptions = told(target, eta=[0.25, 0.5])
    first = Structure.of(target.eta[:2, :1])
    margins = []
    for draws in sample(target, 500 * 300, seed=0).reshape(500, 300, 2):
        screen = PairScreen.of(LikelihoodOracle(Tally(draws), assumptions))
        margins.append(screen.sift(first, (), frozenset()).margins[0])
    assert (np.mean(np.array(margins) >= 2) <= math.exp(-2)) == holds


@pytest.mark.parametrize("rows", [20, 1000])
def test_a_block_is_either_set_aside_by_a_safe_margin_or_left_to_ask(rows):
    result = learned(noisyor_core.random(8, 10, 2, 0.25, seed=1), rows)
    screens = events(result, Screened)
    for screened in screens:
        aside = screened.set_aside
        blocks = [*screened.to_ask, *(each.block for each in aside)]
        assert sorted(blocks) == basic_blocks(screened.structure)
        for block, witness, margin in aside:
            assert witness in dict(screened.structure.children[block[0]])
            assert margin >= screened.needed
    assert any(screened.set_aside for screened in screens) == (rows > 20)


def test_the_screen_saves_most_queries_on_a_wide_table():
    target = noisyor_core.random(40, 60, 3, 0.25, seed=2)
    aided, unaided = (learned(target, 10_000, aided=aided) for aided in (True, False))
    assert aided.verdict == unaided.verdict == "certified"
    assert aided.network == unaided.network
    assert 5 * len(events(aided, BlockNamed)) < len(events(unaided, BlockNamed))
    assert not events(unaided, Screened)


def test_asking_stops_once_every_weight_is_claimed():
    target = Network([[0.25, 0.25, 0.25], [0.25, 1, 1], [1, 0.25, 1]])
    result = learned(target, 4000)
    assert len(events(result, Screened)[-1].to_ask) == 3
    assert len(events(result, BlockSplit)) == 2
    assert equivalent(result.network, target)


def test_a_common_cause_is_screened_out_once_it_is_known(monkeypatch):
    monkeypatch.setattr(CAPS, "screened_blocks", 0)
    star = Network(np.vstack([np.full(20, 0.25), np.where(np.eye(20), 0.25, 1)]))
    result = learned(star, 8000)
    first, second = events(result, Screened)[-2:]
    assert first.postponed
    assert second.set_aside
    assert result.verdict == "certified"
    assert equivalent(result.network, star)


def test_blocks_that_there_is_no_time_for_are_a_doubt(monkeypatch):
    monkeypatch.setattr(CAPS, "screened_blocks", 0)
    target = Network(np.where(np.eye(12), 0.5, 1))
    result = learned(target, 100)
    doubt = next(doubt for doubt in result.doubts if isinstance(doubt, Screened))
    assert result.verdict == "undecided"
    assert "could not rule out" in explain_doubt(doubt, target.outputs)
    assert learned(target, 2 * doubt.rows_needed).verdict == "certified"


def test_the_exact_oracle_needs_no_aids():
    target = example("diseases")
    aided, unaided = (noisyor_core.learn(target=target, unaided=no) for no in (False, True))
    assert (aided.network, aided.queries) == (unaided.network, unaided.queries)


def test_work_out_of_proportion_is_refused(monkeypatch):
    monkeypatch.setattr(CAPS, "run_cells", 10**5)
    junk = Tally(np.random.default_rng(0).random((64, 1000)) < 0.5)
    with pytest.raises(InputError, match="Use the aided learner"):
        learn_from(junk, told(example("chain")), aided=False)
    with pytest.raises(InputError, match="at the pace of the first outputs"):
        learn_from(junk, told(example("chain"), fan_in=3, beta=0.25))


def test_a_run_past_certifying_asks_only_about_clear_links():
    """Among 300 independent columns, only the last two have a parent in common."""
    pair = sample(Network([[0, 0], [0, 1]], p_off=0.7), 200, seed=0)
    junk = np.random.default_rng(0).random((200, 300)) < 0.3
    assumptions = told(Network([[0, 0.9]], p_off=0.7), fan_in=2)
    result = learn_from(Tally(np.hstack([junk, pair])), assumptions)
    assert result.verdict == "undecided"
    assert len(events(result, BlockNamed)) < 1500
    assert len(events(result, Rewired)) < 400
    assert (result.network.eta[:, -2:] == 0).all(axis=1).any()


def test_whatever_haste_passes_over_is_a_doubt(monkeypatch):
    monkeypatch.setattr(CAPS, "doubts", -1)
    target = Network(np.where(np.eye(12), 0.5, 1))
    result = learned(target, 100)
    last = events(result, Screened)[-1]
    assert len(last.to_ask) + len(last.set_aside) < 11
    assert last.postponed
    assert result.verdict == "undecided"


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_a_target_too_wide_for_every_seq_is_screened_exactly(options, monkeypatch):
    target = noisyor_core.random(20, 30, 3, seed=0, **options)
    every_seq = noisyor_core.learn(target=target, **options)
    monkeypatch.setattr(CAPS, "unaided_decisions", 100)
    screened = noisyor_core.learn(target=target, **options)
    assert screened.network == every_seq.network
    assert screened.queries < every_seq.queries
    with pytest.raises(InputError, match="Use the aided learner"):
        noisyor_core.learn(target=target, unaided=True, **options)
