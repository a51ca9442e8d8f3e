"""Axes and curves for assets/figures/curves.js.

Streamlit rebuilds a Plotly chart whenever its data change, which is slow, and makes a live one
flicker and lose clicks. Plotly also takes longer to load than a page takes to answer.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from noisyor_core.views.view import Viewer
from pages.ui.component import component

_view = component(
    Viewer(
        "curves", "figures/plot.js", "figures/curves.js", "figures/plot.css", "figures/curves.css"
    )
)

_MOST_TICKS = 6
_SUFFIXES = ("", "k", "M", "G")


class Look(NamedTuple):
    label: str
    colour: str
    symbol: str | None = None
    dash: str | None = None
    filled: bool = False


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def share(self, value: float) -> float:
        """How far along the axis a value lies. One beyond an end is put at that end."""
        scale: Callable[[float], float] = math.log if self.log else float
        low, high, at = map(scale, (self.low, self.high, min(max(value, self.low), self.high)))
        return round((at - low) / (high - low), 4)

    def drawn(self) -> dict[str, Any]:
        return {"title": self.title, "ticks": [(self.share(at), text) for at, text in self.ticks]}


def short(number: float) -> str:
    """A tick's text, where there is little room.

    >>> short(500), short(1_500_000), short(1e15)
    ('500', '1.5M', '1e+15')
    """
    thousands = int(math.log10(max(1, number))) // 3
    if thousands >= len(_SUFFIXES):
        return f"{number:g}"
    return f"{number / 1000**thousands:g}{_SUFFIXES[thousands]}"


def log_axis(title: str, low: float, high: float, write: Callable[[float], str] = short) -> Axis:
    """With ticks at powers of ten."""
    powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
    ticks = [10.0**power for power in powers[:: 1 + len(powers) // (_MOST_TICKS + 2)]]
    return Axis(title, low, high, [(tick, write(tick)) for tick in ticks], log=True)


def count_axis(most: float) -> Axis:
    """From 0, with round ticks."""
    top = 1.05 * max(1, most)
    steps = (times * 10**power for power in range(309) for times in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_TICKS > top)
    return Axis("", 0, top, [(tick, short(tick)) for tick in range(0, int(top) + 1, step)])


def series(look: Look, x: Axis, y: Axis, points: Iterable[tuple[float, float, dict]]) -> dict:
    """A point's dict may hold its `tip`, `pick`, `picked`, `bounds`, and those as shares: `bar`."""
    placed = [
        {"x": x.share(across), "y": y.share(up), "values": (across, up)} | more
        for across, up, more in points
    ]
    axes = (x.title, y.title)
    return {"look": look._asdict(), "points": placed, "floor": y.share(0), "axes": axes}


def panel(x: Axis, y: Axis, curves: list[dict], **more: Any) -> dict:
    """`more` may be its `title`, a `right` axis and `uprights`."""
    return {"x": x.drawn(), "y": y.drawn(), "series": curves, "uprights": []} | more


def show_plot(
    panels: list[dict],
    name: str,
    alt: str,
    on_pick: Callable[[Any], None] = lambda _: None,
    size: tuple[int, int] = (950, 350),
) -> None:
    """The first panel's curves make the legend. `on_pick` gets the `pick` of a clicked point."""
    legend = [curve["look"] for curve in panels[0]["series"]]
    legend.sort(key=lambda look: look["filled"])
    data = {"panels": panels, "legend": legend, "alt": alt, "name": name, "size": size}
    _view(key="plot", data=data, on_pick_change=lambda: on_pick(st.session_state.plot.pick))
