"""A table of draws, some of whose cells may be unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.errors import InputError
from noisyor_core.limits import check_cells
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.model.sampling import Bits


class Origin(NamedTuple):
    """The rows of the source from which a table was read."""

    labels: dict[str, Sequence[Any]]
    """Columns to find each row by: its number, its id or both."""
    times: NDArray | None = None
    """How many draws each row gave: none if it was left out, or its count. None if one each."""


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
    by_order: tuple[str, ...] | None = None
    """If the source had no header: the names that its outputs were given, with any left out."""
    lists_only_on: bool = False
    """True for baskets, where an output that is never listed is off and not unknown."""
    origin: Origin | None = None

    def __iter__(self) -> Iterator[Any]:
        return iter((self.draws, self.outputs, self.notes))

    @property
    def has_names(self) -> bool:
        return self.by_order is None

    @property
    def size(self) -> str:
        """How much of the source is used, for a report: "600 rows of 5 outputs"."""
        size = f"{counted(len(self.draws), 'row')} of {counted(len(self.outputs), 'output')}"
        if self.unknown is None:
            return size
        return f"{size}, with {counted(int(np.count_nonzero(self.unknown)), 'unknown cell')}"

    @property
    def sources(self) -> Origin:
        return self.origin or Origin({"Row": range(1, len(self.draws) + 1)})

    def place(self, draw: int) -> str:
        """Where a draw stands in the source: "Row 9, id p7"."""
        labels, times = self.sources
        row = draw if times is None else int(times.cumsum().searchsorted(draw, side="right"))
        return ", ".join(f"{heading} {column[row]}" for heading, column in labels.items())

    def uncounted(self) -> "Table":
        """With one draw for each row of the source that gave any."""
        labels, times = self.sources
        if times is None:
            return self
        lasts = times.cumsum()[times > 0] - 1
        unknown = None if self.unknown is None else self.unknown[lasts]
        origin = Origin(labels, times > 0)
        return replace(self, draws=self.draws[lasts], unknown=unknown, origin=origin)

    def matched_to(self, outputs: Sequence[str]) -> "Table":
        """The same rows under a network's outputs: by name, or with no header by order."""
        outputs = tuple(outputs)
        names = self.outputs
        if self.by_order is not None:
            if len(self.by_order) != len(outputs):
                raise InputError(
                    f"The table has {counted(len(self.by_order), 'column')} and no header, but the "
                    f"network has {counted(len(outputs), 'output')}. Name the columns."
                )
            names = tuple(map(dict(zip(self.by_order, outputs, strict=True)).__getitem__, names))
        if names == outputs:
            return Table(self.draws, outputs, self.notes, self.unknown, origin=self.origin)
        column_of = {name: j for j, name in enumerate(names)}
        absent = np.array([name not in column_of for name in outputs])
        if absent.all():
            raise InputError(
                f"No column ({some_of(self.outputs)}) is named as an output of the network "
                f"({some_of(outputs)})."
            )
        check_cells(len(self.draws) * len(outputs))
        columns = [column_of.get(name, 0) for name in outputs]
        draws = self.draws[:, columns] & ~absent
        unknown = np.zeros_like(draws) if self.unknown is None else self.unknown[:, columns]
        unknown[:, absent] = not self.lists_only_on
        notes = list(self.notes)
        if extra := sorted(column_of.keys() - outputs, key=column_of.__getitem__):
            notes.append(f"Left out, as the network has no such output: {some_of(extra)}.")
        if missing := [name for name in outputs if name not in column_of]:
            meaning = "off" if self.lists_only_on else "unknown"
            notes.append(f"Not in the table, and taken for {meaning}: {some_of(missing)}.")
        mask = unknown if unknown.any() else None
        return Table(draws, outputs, tuple(notes), mask, origin=self.origin)
