"""Browser components made of plain files in assets/."""

from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

ASSETS = Path(__file__).resolve().parents[2] / "assets"
SHARED_SCRIPTS = ("dom.js", "saving/svg.js", "saving/save.js")
SHARED_STYLES = ("base.css", "saving/save.css")


def bundle(*names: str) -> str:
    """The text of these files in assets/, one after another."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def component(name: str, *files: str) -> ComponentRenderer:
    """A component of these scripts and styles, after the shared ones.

    The scripts share one scope, and the last has the `export default`.
    """
    return st.components.v2.component(
        name,
        js=bundle(*SHARED_SCRIPTS, *(file for file in files if file.endswith(".js"))),
        css=bundle(*SHARED_STYLES, *(file for file in files if file.endswith(".css"))),
    )
