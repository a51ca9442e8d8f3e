"""A run at estimated numbers, with intervals that allow for the graphs not ruled out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.estimation.fitting import TiedFit, standard_errors
from noisyor_core.certify.estimation.graphs import LEAD_NEEDED, Contender
from noisyor_core.certify.estimation.settings import Setting, fan_ins, setting_in
from noisyor_core.certify.estimation.trials import Trials
from noisyor_core.certify.estimation.words import setting_of
from noisyor_core.certify.runs import Result
from noisyor_core.certify.summary import about
from noisyor_core.certify.verdict import Verdict
from noisyor_core.free.results import Interval
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits
from noisyor_core.model.table import Table
from noisyor_core.paper.likelihood import rows_to_reach

_Z_TWO_SIDED = 1.96  # the normal quantile for a 95% interval
_PLAUSIBLE_SCORE = 3.0


@dataclass(frozen=True)
class Alternative:
    """A different graph, at a setting of its own, that the draws do not rule out."""

    contender: Contender = field(repr=False)
    outputs: Sequence[str] = field(repr=False)
    margin: float
    rows_needed: int | None
    """About how many rows would tell it from the learned network; None if no number would."""

    @property
    def network(self) -> Network:
        """Made when asked for, as a wide table's is large."""
        fit = self.contender.fit
        setting = self.contender.nearest if self.contender.is_tied else fit.setting
        eta = fit.given.weights(setting)[fit.graph]
        return Network(eta, setting.p_off, setting.leak, outputs=self.outputs)

    def __str__(self) -> str:
        network = self.network
        subject = f"A graph of {counted(network.n_inputs, 'input')} at {setting_of(network)}"
        if self.rows_needed is None:
            return f"{subject} gives the same draws."
        margin = f"margin {self.margin:.1f} of the {LEAD_NEEDED:.1f} needed"
        return f"{subject}: {margin}; {about(self.rows_needed)} would settle it."


class Estimation(NamedTuple):
    """A run, with what was estimated on the way to it."""

    run: Result
    estimates: dict[str, Interval]
    """Those of "p_off", "eta", "leak" and "fan_in" that were not given."""
    alternatives: tuple[Alternative, ...] = ()
    leak_ties: bool = False
    """Whether the same graph gives the same draws with a range of leaks."""


def estimate(trials: Trials, table: Table, finish: Callable[[Result], Result]) -> Estimation:
    """Estimate what is not given. `finish` may make the best run anew, by another method."""
    given = trials.given
    result, leader = trials.best()
    result = finish(result)
    fits = trials.fits_of(result)
    learned = fits[0] if leader.given.leak is None else fits[-1]
    contenders = trials.graphs.contenders(learned) if any(given.free) else []
    estimates, leak_ties = _intervals(result, learned, fits[0], contenders, trials, table.draws)
    if result.verdict is Verdict.UNDECIDED and given.lacks_p_or_eta:
        # A doubtful graph flatters its own setting, so span the guesses that assume no graph.
        least = trials.guesses[0].score - _PLAUSIBLE_SCORE
        good = [each.setting for each in trials.guesses if each.score > least]
        spans = dict(zip(Setting._fields, np.transpose(good).tolist(), strict=True))
        estimates = {k: _spanning(v.value, [*v, *spans.get(k, ())]) for k, v in estimates.items()}

    def alternative(other: Contender) -> Alternative:
        rows = (
            None if other.is_tied else rows_to_reach(LEAD_NEEDED, other.per_row, len(table.draws))
        )
        return Alternative(other, table.outputs, other.margin, rows)

    contenders = [] if result.verdict is Verdict.MISFIT else contenders
    return Estimation(result, estimates, tuple(map(alternative, contenders)), leak_ties)


def _intervals(
    result: Result,
    learned: TiedFit,
    freest: TiedFit,
    contenders: Sequence[Contender],
    trials: Trials,
    draws: Bits,
) -> tuple[dict[str, Interval], bool]:
    """What was not given, and whether a leak ties with none.

    `freest` is the learned graph fitted with a leak, if that is open: one too small to show
    would still move p and η. A number that a fit leaves open gets the whole range.
    """
    errors = cache(lambda fit: standard_errors(fit, trials.graphs.windows, draws))
    leak_ties = bool(np.isinf(errors(freest)).any() and np.isfinite(errors(learned)).all())
    standing = [learned, *(each.fit for each in contenders if not each.is_tied)]
    standing += [] if leak_ties else [freest]
    sides = np.array([[-_Z_TWO_SIDED], [_Z_TWO_SIDED]])
    ends = np.clip(np.vstack([fit.setting + sides * errors(fit) for fit in standing]), 0, 1)
    setting = setting_in(result.assumptions)
    numbers = zip(Setting._fields, setting, ends.T.tolist(), freest.given.free, strict=True)
    found = {name: _spanning(x, span) for name, x, span, is_free in numbers if is_free}
    if leak_ties:
        found["leak"] = found["leak"]._replace(high=1.0)
    if not freest.given.has_fan_in:  # its interval spans the graphs not ruled out
        most = [int(fan_ins(fit.graph).max()) for fit in standing]
        found["fan_in"] = _spanning(most[0], most)
    return found, leak_ties


def _spanning(value: float, others: Sequence[float]) -> Interval:
    return Interval(value, min(value, *others), max(value, *others))
