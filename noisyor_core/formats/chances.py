"""Each row's chances as CSV: a line a row, and a column an input."""

import codecs
import csv
import math
from collections.abc import Mapping, Sequence
from typing import IO, Any

import numpy as np

from noisyor_core.formats.table.writing import header_line, spreadsheet_text
from noisyor_core.model.network import Floats


def write_chances(
    columns: Mapping[str, Floats],
    file: IO[bytes],
    labels: Mapping[str, Sequence[Any]] | None = None,
) -> None:
    """The `labels` come first. A row that was left out has empty cells."""
    labels = labels or {}
    headings = [f"{name} in the table" if name in columns else name for name in labels]
    file.write(header_line([*headings, *columns]).encode())
    writer = csv.writer(codecs.getwriter("utf-8")(file), lineterminator="\n")
    for row, chances in enumerate(np.column_stack(list(columns.values())) if columns else ()):
        cells = [spreadsheet_text(str(column[row])) for column in labels.values()]
        writer.writerow(cells + ["" if math.isnan(x) else f"{x:.7g}" for x in chances.tolist()])
