"""What the server does once, before its first page."""

import pkgutil
import sys
from importlib import import_module
from threading import Thread

import pages.ui
from pages.ui.server.private import stay_offline

# A click gives up the interpreter hundreds of times, and beside a large job waits this long for
# it each time. Python's own interval is 5 ms.
_SWITCH_SECONDS = 0.0005


def _import_every_page() -> None:
    for module in pkgutil.walk_packages(pages.ui.__path__, "pages.ui."):
        import_module(module.name)


_importing = Thread(target=_import_every_page, daemon=True)


def start_up() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    stay_offline()
    _importing.start()  # while the first browser is still loading Streamlit


def wait_for_imports() -> None:
    """Plotly and Streamlit take pandas from `sys.modules`, where it may be only half imported."""
    if _importing.is_alive():
        _importing.join()
