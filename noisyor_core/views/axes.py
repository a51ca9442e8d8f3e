"""The one set of rules for axes and their ticks."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from noisyor_core.analysis.wording import size_in_words

P_TITLE = "p = Pr[input is off]"

_MOST_TICKS = 6
_SUFFIXES = ("", "k", "M")

Write = Callable[[float], str]


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def shares(self, values: ArrayLike) -> list[float]:
        """How far along the axis each value lies. One far beyond an end is put nearer."""
        at = np.r_[self.low, self.high, np.asarray(values, dtype=float)]
        at = np.log(at.clip(min=1e-320)) if self.log else at
        return list(((at[2:] - at[0]) / (at[1] - at[0])).clip(-3, 4).round(4).tolist())

    def share(self, value: float) -> float:
        """The same for one value, which is put at the end that it lies beyond."""
        return min(max(self.shares([value])[0], 0), 1)

    def value(self, share: float) -> float:
        """The inverse of `share`."""
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def drawn(self) -> dict[str, Any]:
        ticks = [(self.share(at), text) for at, text in self.ticks]
        return self._asdict() | {"ticks": ticks}


def short(number: float) -> str:
    """A tick's text, where there is little room.

    >>> short(-0.25), short(1e-5), short(500), short(1_500_000), short(1e15)
    ('−0.25', '10⁻⁵', '500', '1.5M', '10¹⁵')
    """
    thousands = int(math.log10(max(1, number))) // 3
    if 0 < thousands < len(_SUFFIXES):
        return f"{number / 1000**thousands:g}{_SUFFIXES[thousands]}"
    return size_in_words(number, 6).replace("-", "−")


def linear_axis(title: str, low: float, high: float, write: Write = short) -> Axis:
    """With round ticks.

    >>> [text for _, text in linear_axis("", -0.3, 0.5).ticks]
    ['−0.2', '0', '0.2', '0.4']
    """
    rough = (high - low) / _MOST_TICKS
    unit = 10 ** math.floor(math.log10(rough))
    step = unit * next(times for times in (1, 2, 5, 10) if unit * times >= rough)
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return Axis(title, low, high, [(n * step, write(n * step)) for n in steps])


def log_axis(title: str, low: float, high: float, write: Write = short) -> Axis:
    """With ticks at powers of ten."""
    powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
    ticks = [10.0**power for power in powers[:: 1 + len(powers) // (_MOST_TICKS + 2)]]
    return Axis(title, low, high, [(tick, write(tick)) for tick in ticks], log=True)


def count_axis(most: float, title: str = "") -> Axis:
    """From 0, with ticks at whole numbers."""
    axis = linear_axis(title, 0, 1.05 * max(1, most))
    return axis._replace(ticks=[tick for tick in axis.ticks if tick[0] % 1 == 0])


BIAS_AXIS = linear_axis(P_TITLE, 0, 1)
