"""The one plotter for curves that follow the hand: marks, panels and dials for figures/plot.js.

Streamlit rebuilds a Plotly chart whenever its data change, which is slow, and makes a live one
flicker and lose clicks. Here every position of a dial is worked out in advance.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from noisyor_core.views.axes import Axis
from noisyor_core.views.view import View, Viewer

Json = dict[str, Any]

PLOTTER = tuple(
    f"figures/{name}" for name in ("marks.js", "plot.js", "chart.js", "dials.js", "plot.css")
)
"""For a viewer that draws panels among other things."""

INK, GOOD, BAD = "var(--ink)", "#1fae85", "var(--no)"

_VIEWER = Viewer("curves", *PLOTTER, "figures/curves.js")


class Look(NamedTuple):
    """A mark with a label is listed in the legend. A `width` of 0 leaves only the symbols."""

    label: str
    colour: str
    symbol: str | None = None
    """circle, square, open diamond, triangle, cross or star."""
    dash: str | None = None
    filled: bool = False
    width: float = 2


class Dial(NamedTuple):
    """A number that the reader moves among `values`, by a slider or by dragging on a panel."""

    name: str
    label: str
    values: Sequence[float]
    texts: Sequence[str]
    start: int = 0
    sticky: Sequence[int] = ()
    """The places of values that draw a drag to them, as they are too narrow to hit."""


def series(look: Look, x: Axis, y: Axis, points: Iterable[Sequence[Any]]) -> Json:
    """A curve through points (x, y) or (x, y, details).

    The details may hold a `tip`, a `text` to stand beside the point, the `pick` that a click
    reports, whether it is `picked`, and the `bounds` of an error bar.
    """
    rows = list(points)
    across, up = ([float(row[n]) for row in rows] for n in (0, 1))
    details = {n: dict(row[2]) for n, row in enumerate(rows) if len(row) > 2 and row[2]}
    for each in details.values():
        each["bar"] = y.shares(each.get("bounds", ()))
    return {
        "kind": "series",
        "look": look._asdict(),
        "x": x.shares(across),
        "y": y.shares(up),
        "values": [_finite(across), _finite(up)],
        "details": {str(n): each for n, each in details.items()},
        "floor": y.share(0),
        "axes": (x.title, y.title),
    }


def spans(look: Look, x: Axis, intervals: Iterable[tuple[float, float]]) -> Json:
    """Shade these stretches of the x axis."""
    ends = x.shares([end for interval in intervals for end in interval])
    return {"kind": "spans", "look": look._asdict(), "from": ends[::2], "to": ends[1::2]}


def tiles(look: Look, x: Axis, y: Axis, boxes: Iterable[Sequence[float]]) -> Json:
    """Rectangles (left, right, bottom, top, strength), as opaque as their strength from 0 to 1."""
    placed = [[*x.shares(box[:2]), *y.shares(box[2:4]), round(box[4], 3)] for box in boxes]
    return {"kind": "tiles", "look": look._asdict(), "boxes": placed}


def upright(x: Axis, value: float, text: str = "") -> Json:
    return {"kind": "upright", "at": x.share(value), "text": text}


def level(y: Axis, value: float, text: str = "") -> Json:
    return {"kind": "level", "at": y.share(value), "text": text}


def moving(dial: Dial, frames: Iterable[Sequence[Json]]) -> Json:
    """For each value of the dial, the marks that are shown at it."""
    return {"kind": "moving", "dial": dial.name, "frames": list(frames)}


def cursor(dial: Dial, x: Axis, y: Axis, dots: Iterable[tuple[Look, ArrayLike]] = ()) -> Json:
    """An upright line that a press on the panel moves, with a dot at each curve's height."""
    riding = [{"colour": look.colour, "at": y.shares(heights)} for look, heights in dots]
    return {"kind": "cursor", "dial": dial.name, "at": x.shares(dial.values), "dots": riding}


def handle(dial: Dial, y: Axis, words: str = "{}") -> Json:
    """A level that can be dragged up and down. The dial's text takes the place of {}."""
    return {"kind": "handle", "dial": dial.name, "at": y.shares(dial.values), "words": words}


def panel(x: Axis, y: Axis, marks: Sequence[Json], title: str = "") -> Json:
    """Later marks lie on top."""
    return {"x": x.drawn(), "y": y.drawn(), "marks": list(marks), "title": title}


def curves_view(
    panels: Sequence[Json],
    name: str,
    alt: str,
    height: int = 320,
    dials: Sequence[Dial] = (),
    words: Sequence[tuple[Dial, Sequence[str]]] = (),
) -> View:
    """Panels side by side under a legend, with a slider for each dial.

    Each item of `words` is a sentence for every value of a dial. `name` names the saved files,
    and `alt` says what is shown. A click on a point with a `pick` reports it as "pick".
    """
    data = {
        "panels": list(panels),
        "dials": [dial._asdict() for dial in dials],
        "words": [{"dial": dial.name, "texts": list(texts)} for dial, texts in words],
    }
    return View(_VIEWER, data | {"name": name, "alt": alt, "height": height}, alt)


def _finite(values: Sequence[float]) -> list[float | None]:
    """To more digits than a figure needs. JSON has no infinity."""
    return [float(f"{value:.8g}") if abs(value) < 1e300 else None for value in values]
