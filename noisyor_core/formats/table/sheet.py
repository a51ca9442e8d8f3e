"""A table's cells before they are given a meaning, kept small enough for 500 million of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noisyor_core.formats.table.cells import BLANK, quoted, text_of, word_of
from noisyor_core.limits import MAX_OUTPUTS, refuse_above
from noisyor_core.model.sampling import Bits

BLOCK_CELLS = 1 << 21
MAX_TEXTS = 20_000_000

_SPARE_COLUMNS = 200  # for ids, dates and whatever else stands beside the outputs
_VARIED = 100


class Column:
    """Row i holds `texts[codes[i]]`. A text may be listed more than once."""

    def __init__(self, codes: NDArray, texts: list[str]) -> None:
        self.codes, self.texts = codes.astype(np.min_scalar_type(len(texts)), copy=False), texts

    @classmethod
    def of(cls, cells: Any) -> "Column":
        import pandas as pd

        codes, distinct = pd.factorize(cells)
        codes[codes < 0] = len(distinct)
        return cls(codes, [*map(text_of, distinct.tolist()), "NA"])

    @classmethod
    def joined(cls, parts: Sequence["Column"]) -> "Column":
        if len(parts) == 1:
            return parts[0]
        starts = np.cumsum([0, *(len(part.texts) for part in parts)])
        codes = [part.codes + start for part, start in zip(parts, starts, strict=False)]
        return cls(np.concatenate(codes), [text for part in parts for text in part.texts])

    @cached_property
    def is_varied(self) -> bool:
        """Whether it has far too many values for an output. Millions of ids need no closer look."""
        return len(set(self.texts[: 50 * _VARIED])) > _VARIED

    @cached_property
    def words(self) -> list[str]:
        return [*map(word_of, self.texts)]

    @cached_property
    def tally(self) -> Counter[str]:
        """How many rows hold each word, blanks apart."""
        tally: Counter[str] = Counter()
        for word, rows in zip(self.words, np.bincount(self.codes).tolist(), strict=False):
            if rows and word != BLANK:
                tally[word] += rows
        return tally

    @property
    def is_blank(self) -> bool:
        return not self.is_varied and not self.tally

    @property
    def is_empty(self) -> Bits:
        """For each row, whether nothing at all is written, not even NA."""
        return np.array([not text for text in self.texts]).take(self.codes)

    def holds(self, words: Iterable[str]) -> Bits:
        """For each row, whether it holds one of these words."""
        wanted = set(words)
        return np.array([word in wanted for word in self.words], dtype=bool).take(self.codes)


@dataclass
class Sheet:
    """Columns of nothing but 0 and 1 are in `bits`; the others are `written` out."""

    bits: Bits
    written: dict[int, Column]
    rows: Sequence[Any] = ()
    """What the user will find each row by: its number in the source, or else its id."""
    names: Sequence[str] | None = None
    """One for each column, or None if there is no header."""
    notes: list[str] = field(default_factory=list)
    lists_only_on: bool = False
    is_cropped: bool = False
    """Whether empty rows at the end may have been lost in saving."""
    row_heading: str = "Row"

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
        text = column.texts[column.codes[row]]
        content = f"holds {quoted(text)}" if text else "is blank"
        return f"{self.row_heading} {self.rows[row]}, column {self.called(j)} {content}"


def numbering(start: int) -> dict[Any, int]:
    """It gives the next number to each key that it has not met."""
    return defaultdict(count(start).__next__)


def check_width(columns: int, spare: int = _SPARE_COLUMNS) -> None:
    if columns > MAX_OUTPUTS + spare:
        remedy = "Keep fewer columns, and check that each row is one draw."
        refuse_above(MAX_OUTPUTS, columns, "columns", remedy)
