"""A Plotly figure on a page."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure


def show_chart(figure: Figure, key: str, alt: str, **options: Any) -> Any:
    """`alt` says what it shows. The options and the result are those of `st.plotly_chart`."""
    return st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False}, **options)
