"""A table of draws, some of whose cells may be unknown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from noisyor_core.model.sampling import Bits


@dataclass(frozen=True, eq=False)
class Table:
    """It unpacks as `draws, outputs, notes`."""

    draws: Bits
    """Rows by outputs, True where the output is known to be on. There may be no rows."""
    outputs: tuple[str, ...]
    notes: tuple[str, ...] = ()
    """Sentences that say what was taken for what."""
    unknown: Bits | None = None
    """True where a cell is unknown; None if every cell is known."""

    def __iter__(self) -> Iterator[Any]:
        return iter((self.draws, self.outputs, self.notes))
