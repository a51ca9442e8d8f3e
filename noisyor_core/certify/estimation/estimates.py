"""Estimates, with intervals that allow for the graphs and leaks not ruled out."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.estimation.field import Contender
from noisyor_core.certify.estimation.fitting import Fit, standard_errors
from noisyor_core.certify.estimation.search import Search
from noisyor_core.certify.estimation.settings import Setting, fan_ins
from noisyor_core.certify.estimation.starts import Start
from noisyor_core.model.sampling import Bits

_Z_TWO_SIDED = 1.96  # the normal quantile for a 95% interval
_PLAUSIBLE_SCORE = 3.0


class Estimate(NamedTuple):
    """A value with its 95% interval. The fan-in's interval spans the graphs not ruled out."""

    value: float
    low: float
    high: float

    def spanning(self, values: Sequence[float]) -> "Estimate":
        return Estimate(self.value, min([self.low, *values]), max([self.high, *values]))


def estimates_of(
    setting: Setting,
    learned: Fit,
    freest: Fit,
    contenders: Sequence[Contender],
    search: Search,
    draws: Bits,
) -> tuple[dict[str, Estimate], bool]:
    """What was not given, and whether a leak ties with none.

    `freest` is the learned graph fitted with a leak, if that is open: one too small to show
    would still move p and η. A number that a fit leaves open gets the whole range.
    """
    errors = cache(lambda fit: standard_errors(fit, search.windows, draws))
    leak_ties = bool(np.isinf(errors(freest)).any() and np.isfinite(errors(learned)).all())
    standing = [learned, *(each.fit for each in contenders if not each.is_tied)]
    standing += [] if leak_ties else [freest]
    sides = np.array([[-_Z_TWO_SIDED], [_Z_TWO_SIDED]])
    ends = np.clip(np.vstack([fit.setting + sides * errors(fit) for fit in standing]), 0, 1)
    numbers = zip(Setting._fields, setting, ends.T.tolist(), freest.given.free, strict=True)
    found = {name: Estimate(x, x, x).spanning(span) for name, x, span, free in numbers if free}
    if leak_ties:
        found["leak"] = found["leak"].spanning([1.0])
    if not freest.given.has_fan_in:
        most = [int(fan_ins(fit.graph).max()) for fit in standing]
        found["fan_in"] = Estimate(most[0], min(most), max(most))
    return found, leak_ties


def widened(estimates: dict[str, Estimate], guesses: Sequence[Start]) -> dict[str, Estimate]:
    """A doubtful graph flatters its own setting, so span the good guesses that assume no graph."""
    good = [each.setting for each in guesses if each.score > guesses[0].score - _PLAUSIBLE_SCORE]
    spans = dict(zip(Setting._fields, np.transpose(good).tolist(), strict=True))
    return {name: each.spanning(spans.get(name, ())) for name, each in estimates.items()}
