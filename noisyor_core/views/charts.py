"""The look of every Plotly figure, and the colours that all curves share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Each shows on a light and on a dark page. Vary the dash or the marker along with the colour.
SERIES = ("#5570e0", "#e8702a", "#1fae85", "#cc79a7", "#56b4e9", "#e69f00")
GUIDE = "#868da0"
"""For reference lines and their labels."""
BAND = "rgba(134, 141, 160, 0.2)"


def new_figure(x_title: str = "", y_title: str = "", height: int = 320, **layout: Any) -> "Figure":
    """An empty figure in the shared look. Streamlit adds the light or dark theme."""
    from plotly.graph_objects import Figure  # slow to import

    figure = Figure()
    figure.update_layout(
        height=height,
        colorway=SERIES,
        dragmode=False,  # so that a finger on a chart scrolls the page
        margin={"l": 8, "r": 8, "t": 32, "b": 8},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        xaxis={"title": x_title, "automargin": True},
        yaxis={"title": y_title, "automargin": True},
    )
    return figure.update_layout(**layout)


def with_numbers(
    figure: "Figure", head: Sequence[object], rows: Iterable[Iterable], name: str = "chart"
) -> "Figure":
    """Give a figure its name in the Save menu, and the table that is saved as its CSV."""
    return figure.update_layout(meta={"name": name, "rows": [list(head), *map(list, rows)]})
