"""What the server does before its first page, and while the first page is being read."""

import pkgutil
import sys
from importlib import import_module
from threading import Event, Thread

import streamlit as st

import pages.ui
from pages.ui.server.private import stay_offline

# A click gives up the interpreter hundreds of times, and beside a large job waits this long for
# it each time. Python's own interval is 5 ms.
_SWITCH_SECONDS = 0.0005

_imported, _reading = Event(), Event()


def _prepare() -> None:
    try:
        for module in pkgutil.walk_packages(pages.ui.__path__, "pages.ui."):
            import_module(module.name)
    finally:
        _imported.set()
    from pages.ui.openings import work_out_openings

    while _reading.wait():  # for each reader, as the caches are emptied when all have left
        work_out_openings()
        _reading.clear()


_preparing = Thread(target=_prepare, daemon=True)


def start_up() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    stay_offline()
    _preparing.start()  # while the first browser is still loading Streamlit


def wait_for_imports() -> None:
    """Plotly and Streamlit take pandas from `sys.modules`, where it may be only half imported."""
    if _preparing.is_alive():
        _imported.wait()


def prepare_other_pages() -> None:
    """Once a session, get the server and the browser ready for a first visit to each page."""
    if _preparing.is_alive() and not st.session_state.get("is_prepared"):
        from pages.ui.openings import load_widgets

        load_widgets()
        st.session_state.is_prepared = True
        _reading.set()
