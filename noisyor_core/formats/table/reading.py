"""Read a table of draws from a file or from Python."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.writing import original_name
from noisyor_core.model.network import checked_names
from noisyor_core.model.sampling import Bits


class Table(NamedTuple):
    draws: Bits
    outputs: tuple[str, ...]
    notes: tuple[str, ...]


class ChoiceNeededError(InputError):
    """The table can be read in more than one way, and only its owner knows which."""

    option: str
    values: tuple[str, ...]


def read_table(source: Any, blank: str | None = None, on: object = None) -> Table:
    """Read the CSV that `write_table` writes, or an array of 0 and 1."""
    names = [str(name) for name in source.columns] if hasattr(source, "columns") else None
    if isinstance(source, str | Path | bytes):
        content = source if isinstance(source, bytes) else Path(source).read_bytes()
        header, _, body = content.partition(b"\n")
        names = [original_name(cell) for cell in next(csv.reader([header.decode()]))]
        source = np.frombuffer(body, np.uint8)[::2].reshape(-1, len(names)) - ord("0")
    cells = np.asarray(source)
    if cells.ndim != 2 or (cells.dtype != bool and not ((cells == 0) | (cells == 1)).all()):
        raise InputError("A table of draws must be rows of 0 and 1.")
    return Table(cells.astype(bool, copy=False), checked_names(names, cells.shape[1], "output"), ())
