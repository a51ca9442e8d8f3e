"""Pair screening: a block cannot feed the new output if it feeds one that shares no parent with it.

A shared parent multiplies Q_{i,j} by at least the lift of the weakest weight. The likelihood is
concave in Q_{i,j}, so where "none shared" leads that weakest sharing, it leads all others by more.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.model.network import Floats
from noisyor_core.model.output_pairs import factors, lift, pair_patterns
from noisyor_core.model.sampling import Bits
from noisyor_core.model.structure import Edges, Structure
from noisyor_core.paper.blocks import Block
from noisyor_core.paper.candidates import wirings
from noisyor_core.paper.events import Screened
from noisyor_core.paper.likelihood import DELTA, divergence, log_chance, log_table, rows_to_reach
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.tally import beyond_chance


class Screen(Protocol):
    def sift(
        self, structure: Structure, known: Edges, asked: frozenset[Block], in_haste: bool = False
    ) -> Screened:
        """Screen the blocks not yet asked about, given some (input, weight) of the new output."""
        ...


@dataclass(frozen=True)
class PairScreen:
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
    def of(cls, oracle: LikelihoodOracle, kept: Structure | None = None) -> "PairScreen":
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
        self, structure: Structure, known: Edges, asked: frozenset[Block], in_haste: bool = False
    ) -> Screened:
        j, tally = structure.n_outputs, self.oracle.tally
        apart, shared = self._log_chances(structure, known)
        counts = pair_patterns(
            tally.pairs[j, :j], tally.pairs.diagonal()[:j], tally.pairs[j, j], tally.rows
        )
        margins = (counts * (apart - shared)).sum(axis=0)
        needed = self.needed + math.log(j)
        vouched = self.kept.siblings(j) if self.kept else []
        against = margins.copy()
        against[vouched] = -math.inf
        is_open = against < needed
        most = 4 * self.oracle.assumptions.network_class.fan_in
        most = most if in_haste else max(most, CAPS.screened_blocks // tally.n_outputs)
        is_lead = self._clear_links(j, is_open) if in_haste and is_open.sum() > most else is_open
        is_lead[vouched] = True
        found = _not_set_aside(structure, against, needed, np.flatnonzero(is_lead).tolist())
        blocks = [block for block in found if block not in asked]
        to_ask = tuple(blocks[:most])
        if len(to_ask) == len(blocks) and is_lead[is_open].all():
            return Screened(structure, margins, needed, asked, to_ask)
        rows = rows_to_reach(needed, divergence(apart.T, shared.T).min(), tally.rows)
        return Screened(structure, margins, needed, asked, to_ask, postponed=True, rows_needed=rows)

    def _log_chances(self, structure: Structure, known: Edges) -> tuple[Floats, Floats]:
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

    def _clear_links(self, output: int, is_open: Bits) -> Bits:
        """The earlier outputs whose parents are worth a look even in haste."""
        links = np.where(is_open, self.oracle.tally.association[output, :output], 0)
        faintest = np.sort(links)[-CAPS.in_haste :][0]
        return (links >= faintest) & (links > beyond_chance(self.oracle.n_outputs))


@dataclass(frozen=True)
class ExactScreen:
    """The screen that endless draws would give: it is told which outputs share a parent."""

    siblings: Callable[[int], list[int]]

    def sift(
        self, structure: Structure, known: Edges, asked: frozenset[Block], in_haste: bool = False
    ) -> Screened:
        sharing = self.siblings(structure.n_outputs)
        margins = np.full(structure.n_outputs, math.inf)
        margins[sharing] = -math.inf
        blocks = _not_set_aside(structure, margins, 0, leads=sharing)
        return Screened(structure, margins, 0, asked, tuple(blocks))


def _not_set_aside(
    structure: Structure, margins: Floats, needed: float, leads: Iterable[int]
) -> list[Block]:
    """Of the blocks that feed a lead, those with no safe margin against, most promising first."""
    blocks: defaultdict[Edges, list[int]] = defaultdict(list)
    for i in sorted({i for j in leads for i, _ in structure.parents[j]}):
        blocks[structure.children[i]].append(i)
    against = margins.item
    weighed = sorted(
        (sum(against(j) for j, _ in edges), tuple(block))
        for edges, block in blocks.items()
        if all(against(j) < needed for j, _ in edges)
    )
    return [block for _, block in weighed]
