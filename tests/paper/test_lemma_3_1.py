"""Lemma 3.1: at most k outputs single out any basic block."""

import numpy as np
from hypothesis import given

from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import basic_blocks, narrowing, short_name
from tests.reference import networks


@given(networks(inputs=8, outputs=6, weights=(0.25, 0.5)))
def test_lemma_3_1_a_short_name_matches_its_block_and_nothing_else(network):
    structure = Structure.of(network.eta)
    for block in basic_blocks(structure):
        outputs, weights = zip(*short_name(structure, block), strict=True)
        assert len(outputs) <= network.fan_in
        matching = np.flatnonzero((network.eta[:, outputs] == weights).all(axis=1))
        assert tuple(matching) == block
        left = [len(inputs) for _, _, inputs in narrowing(structure, block)]
        assert left == sorted(set(left), reverse=True)


@given(networks(inputs=8, outputs=2, weights=(0.5,)))
def test_blocks_are_the_sets_of_equal_rows(network):
    rows = [tuple(row) for row in network.eta]
    alike = {tuple(i for i, r in enumerate(rows) if r == row) for row in rows if set(row) != {1}}
    assert basic_blocks(Structure.of(network.eta)) == sorted(alike)
