"""Each row's chances as CSV: a line a row, and a column an input."""

from collections.abc import Mapping
from typing import IO

import numpy as np

from noisyor_core.formats.table.writing import header_line
from noisyor_core.model.network import Floats


def write_chances(columns: Mapping[str, Floats], file: IO[bytes]) -> None:
    file.write(header_line(columns).encode())
    if columns:
        np.savetxt(file, np.column_stack(list(columns.values())), fmt="%.7g", delimiter=",")
