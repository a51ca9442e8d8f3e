"""Streamlit as the host of a view."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from noisyor_core.views.view import View, Viewer


@cache
def component(viewer: Viewer) -> ComponentRenderer:
    return st.components.v2.component(viewer.name, js=viewer.script, css=viewer.style)


def show_view(view: View, key: str, **options: Any) -> Any:
    """The options, such as `on_NAME_change`, and the result are those of a component."""
    return component(view.viewer)(key=key, data=view.data, **options)
