"""A chart of the plotter as a Plotly figure, for its reader to restyle."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from noisyor_core.views import text
from noisyor_core.views.axes import Axis
from noisyor_core.views.charts import GUIDE, new_figure
from noisyor_core.views.curves import BAD, INK, Json
from noisyor_core.views.view import View

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_COLOURS = {INK: "#1b2030", BAD: "#bd2b2b"}
_SYMBOLS = {"open diamond": "diamond-open", "triangle": "triangle-down", "cross": "x"}


def plotly_figure(view: View) -> "Figure":
    """A `curves_view` with its dials where they start, and with no cursor."""
    panels = view.data["panels"]
    places = {dial["name"]: dial["start"] for dial in view.data["dials"]}
    texts = {dial["name"]: dial["texts"][dial["start"]] for dial in view.data["dials"]}
    figure = new_figure(height=view.data["height"] + 100, template="plotly_white", dragmode="zoom")
    titles = [text.plotly(panel["title"]) for panel in panels]
    figure.set_subplots(1, len(panels), subplot_titles=titles)
    figure.update_layout(legend={"y": -0.25, "yanchor": "top"})
    for column, panel in enumerate(panels, start=1):
        cell: dict[str, Any] = {"row": 1, "col": column}
        x, y = Axis(**panel["x"]), Axis(**panel["y"])
        figure.update_xaxes(_axis(x), **cell)
        figure.update_yaxes(_axis(y), **cell)
        for mark in panel["marks"]:
            for each in mark["frames"][places[mark["dial"]]] if "frames" in mark else [mark]:
                if each["kind"] == "handle":
                    words = each["words"].format(texts[each["dial"]])
                    each = {"kind": "level", "at": each["at"][places[each["dial"]]], "text": words}
                for trace in _traces(each, x, y):
                    names = {earlier.name for earlier in figure.data} | {""}
                    trace |= {"showlegend": trace["name"] not in names}
                    figure.add_scatter(**trace, **cell)
    return figure


def _axis(axis: Axis) -> Json:
    ends = [math.log10(end) if axis.log else end for end in (axis.low, axis.high)]
    look = {"type": "log", "dtick": 1} if axis.log else {"type": "linear"}
    return {"title": text.plotly(axis.title), "range": ends} | look


def _traces(mark: Json, x: Axis, y: Axis) -> Iterator[Json]:
    """Guides and shadings are traces too, as Plotly's shapes take other units on a log axis."""
    look = mark.get("look", {"label": "", "colour": GUIDE})
    name, colour = text.plotly(look["label"]), _COLOURS.get(look["colour"], look["colour"])
    plain = {"name": name, "legendgroup": name, "mode": "lines", "line": {"color": colour}}
    match mark["kind"]:
        case "series":
            yield plain | _series(mark, colour)
        case "spans" | "tiles":
            ends = zip(mark.get("from", ()), mark.get("to", ()), strict=True)
            boxes = mark.get("boxes", [(*each, 0, 1, 0.16) for each in ends])
            for left, right, bottom, top, strength in boxes:
                yield plain | {
                    "x": [x.value(at) for at in (left, right, right, left)],
                    "y": [y.value(at) for at in (bottom, bottom, top, top)],
                    "line": {"width": 0},
                    "fill": "toself",
                    "fillcolor": colour,
                    "opacity": strength,
                    "hoverinfo": "skip",
                }
        case "upright" | "level":
            shares = [[mark["at"]] * 3, [0, 0.9, 1]][:: 1 if mark["kind"] == "upright" else -1]
            yield plain | {
                "x": list(map(x.value, shares[0])),
                "y": list(map(y.value, shares[1])),
                "mode": "lines+text",
                "text": ["", text.plotly(mark["text"]), ""],
                "textposition": "top right" if mark["kind"] == "upright" else "top left",
                "line": {"color": colour, "dash": "dot", "width": 1.5},
            }


def _series(mark: Json, colour: str) -> Json:
    look, (across, up) = mark["look"], mark["values"]
    details = [mark["details"].get(str(n), {}) for n in range(len(up))]
    trace = {
        "x": across,
        "y": up,
        "mode": "lines+text" + "+markers" * bool(look["symbol"]),
        "text": [text.plotly(each.get("text", "")) for each in details],
        "textposition": "top right",
        "line": {"color": colour, "width": look["width"], "dash": look["dash"] and "dash"},
        "marker": {"symbol": _SYMBOLS.get(look["symbol"], look["symbol"]), "size": 9},
    }
    if look["filled"]:
        trace |= {"fill": "toself" if across[:1] == across[-1:] else "tozeroy", "opacity": 0.5}
    if details and all("bounds" in each for each in details):
        bounds = [(*each["bounds"], at) for each, at in zip(details, up, strict=True)]
        trace["error_y"] = {
            "array": [high - at for _, high, at in bounds],
            "arrayminus": [at - low for low, _, at in bounds],
        }
    return trace
