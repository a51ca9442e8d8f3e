"""How large an input may be. Work that grows exponentially is counted before it starts."""

from noisyor_core.errors import InputError

MAX_INPUTS = 12_000
MAX_OUTPUTS = 2_000
MAX_CELLS = 500_000_000
MAX_FAN_IN = 6
MAX_WEIGHTS = 10
MAX_NAME_LENGTH = 200
MAX_FILE_BYTES = 200 * 2**20
MAX_DRAWN_NODES = 200


def refuse_above(limit: int, count: int, what: str, remedy: str) -> None:
    """Raise an InputError that gives the count, the limit and what to lower."""
    if count > limit:
        shown = f"{count:,}" if count < 10**18 else "over 10^18"
        raise InputError(f"That is {shown} {what}; the limit is {limit:,}. {remedy}")


def check_cells(count: int, what: str = "cells (rows × outputs)") -> None:
    refuse_above(MAX_CELLS, count, what, "Use fewer rows or outputs.")
