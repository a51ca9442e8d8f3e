"""What the server does once, before its first page."""

import pkgutil
import sys
from importlib import import_module
from threading import Thread

from streamlit import net_util

import pages.ui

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


def stay_offline() -> None:
    """Before it refuses a page of another site, Streamlit would ask the internet who we are."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def wait_for_imports() -> None:
    """Plotly and Streamlit take pandas from `sys.modules`, where it may be only half imported."""
    if _importing.is_alive():
        _importing.join()
