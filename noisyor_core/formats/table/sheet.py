"""A table's cells before they are given a meaning, kept small enough for 500 million of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import ArrayLike, NDArray

from noisyor_core.formats.table.cells import BLANK, quoted, text_of, word_of
from noisyor_core.limits import MAX_OUTPUTS, check_cells, refuse_above
from noisyor_core.model.sampling import Bits

BLOCK_CELLS = 1 << 21
MAX_TEXTS = 20_000_000

_SPARE_COLUMNS = 200  # for ids, dates and whatever else stands beside the outputs
_VARIED = 100


class Column:
    """Row i holds `texts[codes[i]]`. A text may be listed more than once."""

    def __init__(self, codes: NDArray, texts: ArrayLike) -> None:
        self.texts = np.asarray(texts, dtype=StringDType())
        self.codes = codes.astype(np.min_scalar_type(len(self.texts)), copy=False)

    @classmethod
    def of(cls, cells: Any) -> "Column":
        import pandas as pd

        codes, distinct = pd.factorize(cells)
        codes[codes < 0] = len(distinct)
        return cls(codes, [*map(text_of, distinct.tolist()), "NA"])

    @cached_property
    def is_varied(self) -> bool:
        """Whether it has far too many values for an output. Millions of ids need no closer look."""
        return len(set(self.texts[: 50 * _VARIED].tolist())) > _VARIED

    @cached_property
    def words(self) -> list[str]:
        return [*map(word_of, self.texts.tolist())]

    @cached_property
    def tally(self) -> Counter[str]:
        """How many rows hold each word, blanks apart."""
        tally: Counter[str] = Counter()
        for word, rows in zip(self.words, np.bincount(self.codes).tolist(), strict=False):
            if rows and word != BLANK:
                tally[word] += rows
        return tally

    @property
    def is_empty(self) -> Bits:
        """For each row, whether nothing at all is written, not even NA."""
        return (self.texts == "").take(self.codes)

    def holds(self, words: Iterable[str]) -> Bits:
        """For each row, whether it holds one of these words."""
        wanted = set(words)
        return np.array([word in wanted for word in self.words], dtype=bool).take(self.codes)


@dataclass
class Sheet:
    """Columns of nothing but 0 and 1 are in `bits`; the others are `written` out."""

    bits: Bits
    written: dict[int, Column]
    row_numbers: list[Iterable[int]]
    """Where the user will find the rows, in runs."""
    names: Sequence[str] | None = None
    """One for each column, or None if there is no header."""
    notes: list[str] = field(default_factory=list)
    lists_only_on: bool = False
    is_cropped: bool = False
    """Whether empty rows at the end may have been lost in saving."""

    @property
    def width(self) -> int:
        return self.bits.shape[1]

    def column(self, j: int) -> Column:
        return self.written.get(j) or Column(self.bits[:, j].astype(np.uint8), ["0", "1"])

    def name(self, j: int) -> str:
        return self.names[j] if self.names else ""

    def handle(self, j: int) -> str:
        """What the user can call the column by."""
        name = self.name(j)
        return name if name and list(self.names or ()).count(name) == 1 else str(j + 1)

    def called(self, j: int) -> str:
        return quoted(self.name(j)) if self.name(j) else str(j + 1)

    def place(self, j: int, where: Bits) -> str:
        """The column's first such cell and its content, to start a sentence with."""
        row, column = int(where.argmax()), self.column(j)
        number = next(islice(chain.from_iterable(self.row_numbers), row, None))
        text = column.texts[column.codes[row]]
        content = f"holds {quoted(text)}" if text else "is blank"
        return f"Row {number}, column {self.called(j)} {content}"


def stacked(blocks: Iterable[Sheet], width: int) -> Sheet:
    """One sheet from blocks of rows, refused as soon as it is too large."""
    check_width(width)
    parts, cells, texts = [], 0, 0
    for block in blocks:
        parts.append(block)
        check_cells(cells := cells + block.bits.size, "cells so far")
        texts += sum(len(column.texts) for column in block.written.values())
        refuse_above(MAX_TEXTS, texts, "different values so far", "Keep only the outputs.")
    if len(parts) < 2:
        return parts[0] if parts else Sheet(np.zeros((0, width), dtype=bool), {}, [])
    written = sorted({j for part in parts for j in part.written})
    return Sheet(
        np.concatenate([part.bits for part in parts]),
        {j: _joined([part.column(j) for part in parts]) for j in written},
        [run for part in parts for run in part.row_numbers],
    )


def check_width(columns: int, spare: int = _SPARE_COLUMNS) -> None:
    if columns > MAX_OUTPUTS + spare:
        remedy = "Keep fewer columns, and check that each row is one draw."
        refuse_above(MAX_OUTPUTS, columns, "columns", remedy)


def _joined(parts: Sequence[Column]) -> Column:
    starts = np.cumsum([0, *(len(part.texts) for part in parts)])
    starts = starts.astype(np.min_scalar_type(starts[-1]))
    codes = [part.codes + start for part, start in zip(parts, starts, strict=False)]
    return Column(np.concatenate(codes), np.concatenate([part.texts for part in parts]))
