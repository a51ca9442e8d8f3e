"""Why a table misfits: where the network fails, and which assumption most likely broke."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import NOTHING_GIVEN, Given
from noisyor_core.certify.estimation.trials import Trials
from noisyor_core.certify.estimation.words import setting_of
from noisyor_core.certify.verdict import Verdict
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.fitting import fit
from noisyor_core.free.numbers import Choice, Numbers, Ties
from noisyor_core.free.pairs import predicted_pairs
from noisyor_core.free.results import Unexplained
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.output_pairs import pair_table
from noisyor_core.model.structure import Structure
from noisyor_core.model.table import Table
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.paper.tally import Tally, beyond_chance

_RELEARNED_OUTPUTS, _FREED_OUTPUTS = 24, 10


class Reason(StrEnum):
    """What a misfit is put down to."""

    ODD_COLUMNS = "stuck or duplicated columns"
    EXCLUSION = "outputs that exclude each other"
    LARGER_FAN_IN = "a larger fan-in"
    WRONG_NUMBERS = "other numbers than those given"
    UNEQUAL_BIASES = "unequal biases"
    MORE_WEIGHTS = "more weights"
    BIASES_AND_WEIGHTS = "unequal biases and more weights"
    UNEQUAL_LEAKS = "unequal leaks"
    NOT_NOISY_OR = "no noisy-OR at all"


_FREED: dict[Reason, tuple[Choice, Choice]] = {
    Reason.UNEQUAL_LEAKS: ("tied", "tied"),
    Reason.UNEQUAL_BIASES: ("free", "tied"),
    Reason.MORE_WEIGHTS: ("tied", "free"),
    Reason.BIASES_AND_WEIGHTS: ("free", "free"),
}
_NOT_NOISY_OR = (
    Reason.NOT_NOISY_OR,
    "Even with a bias for each cause and a weight for each edge, some patterns are unexplained. "
    "Outputs may act on each other directly, or the causes may not be independent.",
)


class Cooccurrence(NamedTuple):
    """How often each two outputs are on together; the diagonal is for each one alone."""

    observed: Floats
    predicted: Floats
    excess: Floats
    """Observed less predicted, in standard errors."""

    def worst_pairs(self, most: int) -> list[tuple[int, int]]:
        first, second = np.triu_indices(len(self.excess))
        order = np.argsort(-np.abs(self.excess[first, second]), kind="stable")[:most]
        return list(zip(first[order].tolist(), second[order].tolist(), strict=True))

    def unexplained(self, names: Sequence[str], most: int) -> tuple[Unexplained, ...]:
        return tuple(
            Unexplained(tuple(names[j] for j in dict.fromkeys(pair)), *(t.item(pair) for t in self))
            for pair in self.worst_pairs(most)
        )


@dataclass(frozen=True)
class Diagnosis:
    """A suspicion, not a proof: one broken assumption can mimic another."""

    cause: Reason
    evidence: str
    """Why this is suspected, and what to do about it."""
    worst_outputs: tuple[int, ...]
    pairs: Cooccurrence = field(repr=False)


def diagnose(table: Table, network: Network, blame: Floats, given: Given | None) -> Diagnosis:
    """`blame` is each output's share of the misfit. `given` is None for the free model."""
    worst = np.argsort(-blame, kind="stable")[: np.count_nonzero(blame)].tolist()
    counts = Rows.of(table.draws, table.unknown)
    reason = _odd_column(table, worst[0], network) or _exclusion(counts.pairs, table.outputs)
    reason = reason or (_within_noisy_or(table, worst[0], given) if given else _NOT_NOISY_OR)
    return Diagnosis(*reason, tuple(worst), _cooccurrence(counts, network, given))


def _cooccurrence(rows: Rows, network: Network, given: Given | None) -> Cooccurrence:
    if given:  # this form allows for weak edges, which join every pair
        structure = Structure.of(network.eta, given.network_class.absent)
        both_off = pair_table(structure, network.common_p_off, network.common_leak)
    else:
        both_off = predicted_pairs(numbers := Numbers.of(network))[0, 0]
        np.fill_diagonal(both_off, numbers.q)
    predicted = np.maximum(1 - both_off.diagonal() - both_off.diagonal()[:, None] + both_off, 0)
    known = np.maximum(rows.pairs.sum(axis=(0, 1)), 1)
    observed = rows.pairs[1, 1] / known
    middle = (observed + predicted) / 2  # so that the spread is not 0 where one side says never
    errors = np.sqrt((middle * (1 - middle) + 1 / known) / known)
    return Cooccurrence(observed, predicted, (observed - predicted) / errors)


def _odd_column(table: Table, worst: int, network: Network) -> tuple[Reason, str] | None:
    column = table.draws[:, worst]
    if column.all() or (not column.any() and network.leaks[worst]):
        name = table.outputs[worst]
        return Reason.ODD_COLUMNS, f"The column “{name}” never changes. Leave it out."
    copies = np.flatnonzero((table.draws == column[:, None]).all(axis=0))
    if len(copies) > 1 and network.eta.min(initial=1) > 0.01:
        first, second = (table.outputs[j] for j in copies[:2])
        return Reason.ODD_COLUMNS, f"{second} equals {first} in every row. Keep one of them."
    return None


def _exclusion(pairs: Floats, names: Sequence[str]) -> tuple[Reason, str] | None:
    spread = (pairs.sum(axis=0) * pairs.sum(axis=1)).prod(axis=0) / (pairs.sum(axis=(0, 1)) + 1)
    scores = (pairs[0, 1] * pairs[1, 0] - pairs[0, 0] * pairs[1, 1]) / np.sqrt(spread + 1)
    if scores.max() < beyond_chance(scores.size / DELTA):
        return None
    first, second = (names[j] for j in divmod(int(scores.argmax()), len(names)))
    return Reason.EXCLUSION, (
        f"{first} and {second} are on together less often than chance, by {scores.max():.0f} "
        "standard errors. No noisy-OR does that: a shared cause only brings outputs together. "
        "If they are answers to one question, keep one; if one is coded backwards, flip it."
    )


def _within_noisy_or(table: Table, worst: int, given: Given) -> tuple[Reason, str]:
    """Around the worst output, lift first what was given, and then the class's own assumptions."""
    near = Moments(Tally(table.draws)).around(worst, _RELEARNED_OUTPUTS)
    if given != NOTHING_GIVEN:
        relearned = Trials(Moments(Tally(table.draws[:, sorted(near)])), NOTHING_GIVEN).best()[0]
        fitting = relearned.network
        if relearned.verdict in (Verdict.CERTIFIED, Verdict.AMBIGUOUS):
            if fitting.fan_in > given.network_class.fan_in:
                advice = "Raise the fan-in, or leave it out."
                return (
                    Reason.LARGER_FAN_IN,
                    f"A network with fan-in {fitting.fan_in} fits. {advice}",
                )
            advice = "Leave the numbers out, to have them estimated."
            return Reason.WRONG_NUMBERS, f"A network with {setting_of(fitting)} fits. {advice}"
    near = near[:_FREED_OUTPUTS]
    found = find_causes(Table(table.draws[:, near], tuple(table.outputs[j] for j in near)))
    if found.unexplained:
        return _NOT_NOISY_OR
    rows, free = Rows.of(table.draws[:, near]), Numbers.of(found.network)

    def merit(reason: Reason) -> float:
        """The log-likelihood with only these numbers free, less Schwarz's penalty."""
        p_off, eta = _FREED[reason]
        start = free._replace(
            p_off=_level(free.p_off, free.p_off < 1) if p_off == "tied" else free.p_off,
            eta=_level(free.eta, free.edges) if eta == "tied" else free.eta,
        )
        ties = Ties.of(start, p_off, eta)
        return fit(rows, start, ties).log_likelihood - ties.count * np.log(rows.total) / 2

    return max(_FREED, key=merit), "Near the worst output the free model fits. Try it."


def _level(values: Floats, chosen: np.ndarray) -> Floats:
    return np.where(chosen, values[chosen].sum() / max(1, chosen.sum()), values)
