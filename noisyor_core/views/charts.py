"""The look of every Plotly figure, and the one way to show one."""

from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from noisyor_core.views.view import Viewer
from pages.ui.component import component

# Each shows on a light and on a dark page. Vary the dash or the marker along with the colour.
SERIES = ("#5570e0", "#e8702a", "#1fae85", "#cc79a7", "#56b4e9", "#e69f00")
GUIDE = "#868da0"
"""For reference lines and their labels."""
BAND = "rgba(134, 141, 160, 0.2)"

_NO_TOOLS = {"displayModeBar": False}

_saver = component(Viewer("chart_saver", "saving/chart_saver.js"))


def new_figure(x_title: str = "", y_title: str = "", height: int = 320, **layout: Any) -> go.Figure:
    """An empty figure in the shared look. Streamlit adds the light or dark theme."""
    figure = go.Figure()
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


def with_numbers(figure: go.Figure, head: Sequence[object], rows: Iterable[Iterable]) -> go.Figure:
    """Give a figure the table that is saved as its CSV."""
    return figure.update_layout(meta=[list(head), *map(list, rows)])


def show_chart(figure: go.Figure, key: str, alt: str, **options: Any) -> Any:
    """Show a figure that has its numbers. `key` also names its files, and `alt` says what it shows.

    The options and the result are those of `st.plotly_chart`.
    """
    with st.container(gap=None):
        _saver(key=f"{key}_saver", data={"key": key, "alt": alt})
        return st.plotly_chart(figure, key=key, alt=alt, config=_NO_TOOLS, **options)
