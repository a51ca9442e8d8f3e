"""Pair screening: a block cannot feed the new output if it feeds one that shares no parent with it.

A shared parent multiplies Q_{i,j} by at least the lift of the weakest weight. The likelihood is
concave in Q_{i,j}, so where "none shared" leads that weakest sharing, it leads all others by more.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from noisyor_core.learning.candidates import wirings
from noisyor_core.learning.events import Screened
from noisyor_core.learning.likelihood import DELTA, divergence, log_chance, log_table, rows_to_reach
from noisyor_core.learning.oracles import LikelihoodOracle
from noisyor_core.learning.pairs import factors, lift, pair_patterns
from noisyor_core.model.blocks import Block
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Edges, Structure

_BLOCKS_IN_A_RUN = 20_000
"""How many blocks may be asked about, spread over the outputs. It binds on wide, short tables."""


@dataclass(frozen=True)
class Screen:
    """What pair counts say of each new output, in one run."""

    oracle: LikelihoodOracle
    alone: Floats
    """Each output's Q_j, under its likeliest weights."""
    paired: Floats
    """Its factor in Q_{i,j}."""
    needed: float
    """The margin for one pair. An output's earlier ones divide its share of δ among them."""
    kept: Structure | None = None
    """A network under audit, whose own edges are never set aside."""

    @classmethod
    def of(cls, oracle: LikelihoodOracle, kept: Structure | None = None) -> "Screen":
        network_class, p_off, leak = oracle.assumptions
        profiles = wirings(network_class, (), 0)
        alone, paired = factors(
            profiles.weights, network_class.absent, network_class.n_inputs, p_off, leak
        )
        # Of weights that tie, the least factor comes first: it sets the fewest blocks aside.
        order = np.argsort(paired)
        order = order[np.unique(alone[order].round(12), return_index=True)[1]]
        off = oracle.tally.pairs.diagonal()
        scores = log_table(profiles, oracle.assumptions)[order] @ [oracle.tally.rows - off, off]
        likeliest = order[scores.argmax(axis=0)]
        # The SEQ on an output's weights budgets for all c candidates, and only c − 1 are wrong.
        # That spare share pays for each pair, with any of the 2^k sets of parents as known.
        tests = len(profiles) * oracle.decisions * 2**network_class.fan_in
        return cls(oracle, alone[likeliest], paired[likeliest], math.log(tests / DELTA), kept)

    def sift(
        self, structure: Structure, known: Sequence[tuple[int, float]], asked: frozenset[Block]
    ) -> Screened:
        """Screen the blocks not yet asked about, given some (input, weight) of the new output."""
        j, tally = structure.n_outputs, self.oracle.tally
        apart, shared = self._log_chances(structure, known)
        counts = pair_patterns(
            tally.pairs[j, :j], tally.pairs.diagonal()[:j], tally.pairs[j, j], tally.rows
        )
        margins = (counts * (apart - shared)).sum(axis=0)
        needed = self.needed + math.log(j)
        blocks = [b for b in self._not_set_aside(structure, margins, needed) if b not in asked]
        fan_in = self.oracle.assumptions.network_class.fan_in
        to_ask = tuple(blocks[: max(4 * fan_in, _BLOCKS_IN_A_RUN // tally.n_outputs)])
        postponed, rows = len(blocks) - len(to_ask), None
        if postponed:
            rows = rows_to_reach(needed, divergence(apart.T, shared.T).min(), tally.rows)
        return Screened(structure, margins, needed, asked, to_ask, postponed, rows)

    def _log_chances(
        self, structure: Structure, known: Sequence[tuple[int, float]]
    ) -> tuple[Floats, Floats]:
        """Patterns with each earlier output, if no more parents are shared and if one is."""
        network_class, p_off, _ = self.oracle.assumptions
        j, absent = structure.n_outputs, network_class.absent
        apart = self.paired[:j] * self.paired[j]
        for i, weight in known:
            fed, own = map(np.array, zip(*structure.children[i], strict=True))
            apart[fed] *= lift(own, np.array(weight), absent, p_off)
        weakest = np.array(network_class.weights[-1])
        both = np.array([apart, apart * lift(weakest, weakest, absent, p_off)])
        table = log_chance(pair_patterns(both, self.alone[:j], self.alone[j]))
        return table[:, 0], table[:, 1]

    def _not_set_aside(self, structure: Structure, margins: Floats, needed: float) -> list[Block]:
        """The blocks that feed no output with a safe margin, most promising first."""
        open_ = np.flatnonzero(margins < needed)
        against = dict(zip(open_.tolist(), margins[open_].tolist(), strict=True))
        if self.kept:
            for i, _ in self.kept.parents[structure.n_outputs]:
                against |= {j: -math.inf for j, _ in self.kept.children[i] if j < len(margins)}
        blocks: defaultdict[Edges, list[int]] = defaultdict(list)
        for i in sorted({i for j in against for i, _ in structure.parents[j]}):
            blocks[structure.children[i]].append(i)
        weighed = sorted(
            (sum(against[j] for j, _ in edges), tuple(block))
            for edges, block in blocks.items()
            if all(j in against for j, _ in edges)
        )
        return [block for _, block in weighed]
