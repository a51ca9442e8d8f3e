"""Estimates with their intervals."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from noisyor_core.learning.estimation.settings import Given, Setting
from noisyor_core.model.network import Floats

_NINETEEN_IN_TWENTY = 1.96  # the normal quantile


class Estimate(NamedTuple):
    """A value with its 95% interval. The fan-in's interval spans the graphs not ruled out."""

    value: float
    low: float
    high: float


def intervals(
    setting: Setting, standing: Iterable[tuple[Setting, Floats]], given: Given
) -> dict[str, Estimate]:
    """For each free number, the span of its intervals about the settings that still stand.

    Each comes with its standard errors. An infinite one gives its number the whole range.
    """
    reached = [np.array(setting)]
    for centre, errors in standing:
        reached += [np.add(centre, side * _NINETEEN_IN_TWENTY * errors) for side in (-1, 1)]
    ends = np.clip([np.min(reached, axis=0), np.max(reached, axis=0)], 0, 1).T.tolist()
    numbers = zip(Setting._fields, setting, ends, given.free, strict=True)
    return {name: Estimate(value, *end) for name, value, end, is_free in numbers if is_free}
