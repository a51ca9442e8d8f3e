"""The stops of p and α, and what a gap looks like at each, so that the browser only displays."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from noisyor_core.analysis.curves import GapCurve, measure
from noisyor_core.analysis.wording import bias_in_words, intervals_listed, size_in_words
from noisyor_core.model.network import Floats

Json = dict[str, Any]
Stops = tuple[float, ...]

_BIAS_STEPS = 200
_LEAST_DECADES, _MOST_DECADES = 5, 10
_TWO_DIGITS = (*range(10, 30), *range(30, 60, 2), *range(60, 100, 5))
_NO_PEAK = 0.02  # the height of a plot in which every gap is 0
_LEAST_PEAK = 1e-200
_MOST_LISTED = 3
_MOST_SHADED = 60


def bias_stops(curves: Iterable[GapCurve], p_off: float) -> Stops:
    """An even grid, the bias in hand, and each curve's bad and best biases."""
    stops = {step / _BIAS_STEPS for step in range(_BIAS_STEPS + 1)} | {p_off}
    for curve in curves:
        stops |= {*(curve.bad or ()), round(curve.best or 0, 4)}
    return tuple(sorted(stops))


def alpha_stops(peaks: Sequence[float], alpha: float) -> Stops:
    """Round numbers across the plot's log axis, and the α in hand."""
    low, high = _log_range(peaks)
    stops = (float(f"{digits}e{power - 1}") for power in range(low, 1) for digits in _TWO_DIGITS)
    return tuple(sorted({stop for stop in stops if stop <= min(high, 1)} | {alpha}))


def dials(biases: Stops, alphas: Stops, curves: Iterable[GapCurve]) -> Json:
    """The stops with their labels. A drag is drawn to a bad bias, which is too narrow to hit."""
    bad = {p for curve in curves for p in curve.bad or ()}
    return {
        "p_off": [{"value": p, "text": bias_in_words(p), "sticky": p in bad} for p in biases],
        "band": [{"value": alpha, "text": f"{alpha:.4g}"} for alpha in alphas],
    }


def plotted_biases(curve: GapCurve) -> Floats:
    """Where to draw a curve: through every corner, and far enough down each dip for a log axis."""
    near = np.logspace(-2, -7, 11 if len(curve.bad or ()) <= _MOST_SHADED else 2)
    dips = np.add.outer([0, *(curve.bad or ()), 1], [*-near, *near]).ravel()
    return np.unique(np.clip([*np.linspace(0, 1, 2 * _BIAS_STEPS + 1), *curve.knots, *dips], 0, 1))


def rounded(values: Floats) -> list[float]:
    """To more digits than a screen can show, and no more."""
    return [float(f"{value:.5g}") for value in values.tolist()]


def linear_axis(low: float, high: float) -> Json:
    rough = (high - low) / 6
    unit = 10 ** math.floor(math.log10(rough))
    step = unit * next(times for times in (1, 2, 5, 10) if unit * times >= rough)
    steps = range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)
    return _axis(low, high, [n * step for n in steps], log=False)


def log_axis(peaks: Sequence[float]) -> Json:
    low, high = _log_range(peaks)
    powers = range(low, math.floor(math.log10(high)) + 1)
    return _axis(10.0**low, high, [10.0**n for n in powers], log=True)


def tallest(peaks: Iterable[float]) -> float:
    return max(_visible(peaks))


def good_frames(curve: GapCurve, alphas: Stops) -> list[Json]:
    """For each α: the good intervals, their ends in words, and their measure."""
    return [
        {
            "good": np.round(good, 5).tolist(),
            "ends": intervals_listed(good, _MOST_LISTED),
            "measure": f"{measure(good):.4f}",
            "rest": f"{1 - measure(good):.4f}",
        }
        for good in curve.good_for_each(alphas)
    ]


def gap_frames(gaps: Floats, alphas: Stops) -> list[Json]:
    """For each bias: the gap, and for how many of the α it is good."""
    reached = np.searchsorted(alphas, gaps * (1 + 1e-12), side="right").tolist()
    return [
        {"gap": drawn, "text": size_in_words(gap, 4), "goodBelow": count}
        for gap, drawn, count in zip(gaps.tolist(), rounded(gaps), reached, strict=True)
    ]


def bad_marks(curve: GapCurve) -> list[Json]:
    return [{"p": p, "text": bias_in_words(p)} for p in curve.bad or ()]


def _visible(peaks: Iterable[float]) -> list[float]:
    return [peak for peak in peaks if peak > _LEAST_PEAK] or [_NO_PEAK]


def _log_range(peaks: Sequence[float]) -> tuple[int, float]:
    """The power of ten at the bottom, below the lowest hill if it can be, and the top value."""
    top, lowest = math.ceil(math.log10(tallest(peaks))), math.log10(min(_visible(peaks)))
    decades = min(max(top - math.floor(lowest) + 1, _LEAST_DECADES), _MOST_DECADES)
    return top - decades, 3 * tallest(peaks)


def _axis(low: float, high: float, ticks: Iterable[float], log: bool) -> Json:
    labelled = [{"value": tick, "text": size_in_words(tick).replace("-", "−")} for tick in ticks]
    return {"low": low, "high": high, "log": log, "ticks": labelled}
