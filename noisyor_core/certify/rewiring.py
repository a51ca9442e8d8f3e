"""Rewiring: with every output in place, give each doubtful one its likeliest parents in turn.

The learner chose an output's parents from the earlier outputs alone, a block at a time. Here they
are chosen together, by the patterns on the output and its neighbours, both earlier and later.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from noisyor_core.caps import CAPS
from noisyor_core.model.network import Floats
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import (
    FRESH,
    Candidates,
    Shortlist,
    count_wirings,
    wirings,
    wirings_of,
)
from noisyor_core.paper.classes import Profile
from noisyor_core.paper.events import Rewired, Routine
from noisyor_core.paper.likelihood import divergence, log_patterns, log_table
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.queries import Answer, Question
from noisyor_core.paper.tally import Tally, beyond_chance

_RULED_OUT = 10.0
"""Weights this far behind the likeliest, on the output alone, are not tried."""

_LEAST_GAIN = 1e-3


@dataclass(frozen=True)
class AuditOracle:
    """Answers as a network found by other means would, and lets the draws weigh each answer.

    If that network is wrong, its first wrong answer is to a question on the way to the target,
    so the margins certify it just as they do the learner's own choices.
    """

    audited: Structure
    likelihood: LikelihoodOracle

    @property
    def n_outputs(self) -> int:
        return self.audited.n_outputs

    def answer(self, question: Question) -> Answer:
        outputs, candidates, *_ = question
        own, assumptions = self.audited.subnetwork(outputs), self.likelihood.assumptions
        chosen = candidates.find(own)
        if chosen is None:  # on the branch of a tied rival
            [expected] = log_table(
                Shortlist(assumptions.network_class, len(outputs), (own,)), assumptions
            )
            chosen = int(divergence(expected, log_table(candidates, assumptions)).argmin())
        return self.likelihood.answer(question, chosen)


def rewire(
    structure: Structure,
    suspects: Iterable[int],
    oracle: LikelihoodOracle,
    on_output: Callable[[int], None],
    in_haste: bool = False,
) -> Routine[Structure]:
    """Try the suspects, then the neighbours of each that changed, until nothing changes.

    Outputs with different neighbours may undo each other's changes, so the tries are limited.
    """
    eligible = _best_linked(oracle.tally) if in_haste else set(range(structure.n_outputs))
    queue = dict.fromkeys(sorted(eligible.intersection(suspects)))
    for _ in range(min(CAPS.sweeps * len(eligible), len(eligible) + CAPS.retries)):
        if not queue:
            break
        del queue[output := next(iter(queue))]
        on_output(output)
        if rewired := _best_rewiring(structure, output, oracle):
            yield rewired
            structure = rewired.after
            queue |= dict.fromkeys(j for j in rewired.neighbours if j in eligible)
    return structure


def _best_linked(tally: Tally) -> set[int]:
    """The outputs with a link beyond chance, and a few more. The rest would only chase noise."""
    strongest = tally.association.max(axis=1)
    linked = np.count_nonzero(strongest > beyond_chance(tally.association.size))
    return set(np.argsort(-strongest)[: max(linked, CAPS.in_haste)].tolist())


def _best_rewiring(structure: Structure, output: int, oracle: LikelihoodOracle) -> Rewired | None:
    """The likeliest parents among the promising inputs and fresh ones, unless it has them."""
    network_class, p_off, leak = oracle.assumptions
    pool = _promising_inputs(structure, output, oracle)
    neighbours = _neighbours(structure, output, pool)
    outputs, width = (*neighbours, output), len(neighbours)
    counts, rows = oracle.tally.patterns(outputs), structure.rows_on(neighbours)

    def scores(candidates: Candidates) -> Floats:
        return log_patterns(candidates.q_table(p_off, leak)) @ counts

    profiles, offered = _plausible_profiles(output, oracle), [rows[i] for i in pool]
    room = min(CAPS.rewiring_cells, CAPS.sweep_cells // structure.n_outputs) // len(counts)
    while sum(count_wirings(network_class, offered, each) for each in profiles) > room:
        offered.pop()
    base, hosts = structure.subnetwork(neighbours), [(row, 1) for row in offered]
    [present] = scores(Shortlist(network_class, width + 1, (structure.subnetwork(outputs),)))
    best, most = None, _LEAST_GAIN
    for profile in profiles:
        candidates = wirings_of(network_class, base, width, hosts, profile)
        gains = scores(candidates) - present
        if gains.max(initial=0) > most:
            index, most = int(gains.argmax()), float(gains.max())
            shared = {pool[h - 1]: weight for h, weight in candidates.edges(index) if h != FRESH}
            best = shared, candidates.drawn_from(FRESH, index)
    if best is None:
        return None
    after = _with_parents(structure, output, *best)
    if after.n_inputs > (network_class.n_inputs or after.n_inputs):
        return None
    return Rewired(output, structure, after, most, neighbours)


def _plausible_profiles(output: int, oracle: LikelihoodOracle) -> list[Profile]:
    """The weights that the output's own frequency leaves open, likeliest first."""
    alone = wirings(oracle.assumptions.network_class, (), 0)
    scores = log_table(alone, oracle.assumptions) @ oracle.tally.patterns((output,))
    likeliest = np.argsort(-scores)[: CAPS.profiles].tolist()
    return [alone.drawn_from(FRESH, c) for c in likeliest if scores[c] > scores.max() - _RULED_OUT]


def _promising_inputs(structure: Structure, output: int, oracle: LikelihoodOracle) -> list[int]:
    """The output's parents, then the inputs whose other outputs are most often 0 along with it."""
    excess = oracle.tally.association[output]
    closest = np.argsort(-excess)[: 2 * CAPS.neighbours].tolist()
    parents = [i for i, _ in structure.parents[output]]
    others = {i for j in closest for i, _ in structure.parents[j]}.difference(parents)

    def promise(i: int) -> float:
        fed = [j for j, _ in structure.children[i]]
        return sum(map(excess.item, fed)) / len(fed) ** 0.5

    pool = [i for i in parents if len(structure.children[i]) > 1]
    return (pool + sorted(others, key=promise, reverse=True))[: CAPS.offered_inputs]


def _neighbours(structure: Structure, output: int, pool: Sequence[int]) -> tuple[int, ...]:
    """An output of each input in turn. Those with few parents say most about it."""
    witnesses = (
        sorted(
            (j for j, _ in structure.children[i] if j != output),
            key=lambda j: len(structure.parents[j]),
        )
        for i in pool
    )
    in_turn = dict.fromkeys(j for turn in zip_longest(*witnesses) for j in turn if j is not None)
    return tuple(sorted(list(in_turn)[: CAPS.neighbours]))


def _with_parents(
    structure: Structure, output: int, shared: dict[int, float], fresh: Sequence[float]
) -> Structure:
    children = list(structure.children)
    for i, _ in structure.parents[output]:
        children[i] = tuple(edge for edge in children[i] if edge[0] != output)
    for i, weight in shared.items():
        children[i] = tuple(sorted([*children[i], (output, weight)]))
    children += [((output, weight),) for weight in fresh]
    # The learner numbers inputs in the order of their rows of η.
    children = sorted(filter(None, children), key=lambda edges: (*edges, (structure.n_outputs,)))
    return Structure.of_inputs(children, structure.n_outputs, structure.absent)
