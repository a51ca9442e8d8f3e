"""Give back the memory of users who have left.

By itself Streamlit drops a closed session only when a later one closes, and never one whose
download button still refers to it. The C library in turn keeps what Python has freed.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pages.ui.server.capacity import MEMORY_BUDGET, memory_in_use
from pages.ui.server.private import close_expired, drop_unused_files
from pages.ui.server.start_up import start_up

_ROUND_SECONDS = 5
_LOOSE_BYTES = 400 * 2**20  # above this, a pause to collect garbage is worth it


@asynccontextmanager
async def housekeeping(_: object) -> AsyncIterator[None]:
    """The app's lifespan."""
    start_up()
    rounds = asyncio.create_task(_make_rounds())
    try:
        yield
    finally:
        rounds.cancel()


async def _make_rounds() -> None:
    sessions: dict = {}
    resting = memory_in_use()
    while True:
        await asyncio.sleep(_ROUND_SECONDS)
        have_some_left, in_use = close_expired(sessions), memory_in_use()
        if in_use > MEMORY_BUDGET // 2 or not sessions:
            _empty_caches()
        # A run that was cut short leaves its tables in cycles, and may end after its session.
        if have_some_left or in_use > resting + _LOOSE_BYTES:
            gc.collect()
        drop_unused_files()
        await asyncio.to_thread(_trim_heap)


def _empty_caches() -> None:
    """A bounded one holds users' work, perhaps very large. The others hold the app's own."""
    for name, module in sys.modules.copy().items():
        if name.startswith(("pages.", "noisyor_core.")):
            for each in vars(module).copy().values():
                if hasattr(each, "cache_info") and each.cache_info().maxsize is not None:
                    each.cache_clear()


def _trim_heap() -> None:
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
