"""The part of a table that holds draws, while it is being interpreted."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import BLANK, quoted, word_of
from noisyor_core.formats.table.grid import Grid
from noisyor_core.model.network import checked_names
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits


class Body:
    """A grid's codes under their names. Columns can be dropped; rows keep their places."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.codes = grid.codes()
        self.texts = grid.vocabulary.texts
        self.words = [word_of(text) for text in self.texts]
        self.is_plain = self.codes.max(initial=0) <= 1
        self.notes = list(grid.notes)
        header = grid.layout.names
        self.names = [header[j] if header else "" for j in grid.columns]
        unused = [j for j, name in enumerate(self.names) if not name and self._is_margin(j)]
        positions = np.delete(grid.columns, unused)
        self.drop_columns(unused)
        if unused:
            self.notes.append(f"Left out: {counted(len(unused), 'empty column')} with no name.")
        if header is None:
            self.names = list(checked_names(None, len(self.names), "output"))
        elif "" in self.names:
            position = positions[self.names.index("")] + 1
            raise InputError(f"Column {position} has no name. Name it, or delete it.")

    @cached_property
    def values(self) -> list[set[str]]:
        """For each column, the words in it other than blanks."""
        if self.is_plain:
            any_on, all_on = self.codes.any(axis=0), self.codes.all(axis=0)
            present = np.column_stack([~all_on, any_on])
        else:
            present = np.array(
                [np.bincount(c, minlength=len(self.words)) > 0 for c in self.codes.T]
            )
        return [{self.words[code] for code in np.flatnonzero(row)} - {BLANK} for row in present]

    def _is_margin(self, column: int) -> bool:
        """Whether an unnamed column is only space beside the table. NaN is more than that."""
        if self.is_plain:
            return self.grid.layout.names is not None and len(self.codes) == 0
        if self.values[column] or not self.grid.has_margins:
            return False
        return not any(self.texts[code] for code in np.unique(self.codes[:, column]))

    def drop_columns(self, columns: list[int]) -> None:
        if columns:
            self.values = [each for j, each in enumerate(self.values) if j not in columns]
            self.names = [each for j, each in enumerate(self.names) if j not in columns]
            self.codes = np.delete(self.codes, columns, axis=1)

    def where(self, test: Callable[[str], bool]) -> Bits:
        """For each cell, whether its word passes the test."""
        return np.array([test(word) for word in self.words])[self.codes]

    def place(self, row: int, column: int) -> str:
        """A cell and its content, to start a sentence with."""
        text = self.texts[self.codes[row, column]]
        content = f"holds {quoted(text)}" if text else "is blank"
        return f"Row {self.grid.row_number(row)}, column {quoted(self.names[column])} {content}"

    def first_place(self, column: int, word: str) -> str:
        is_word = np.array([each == word for each in self.words])
        return self.place(int(is_word[self.codes[:, column]].argmax()), column)
