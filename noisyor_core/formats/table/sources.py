"""From whatever holds a table to its sheet of cells."""

import gzip
import io
import reprlib
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import IO, Any, cast

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.files import opened
from noisyor_core.formats.table.arrays import from_array, from_frame
from noisyor_core.formats.table.header import Row
from noisyor_core.formats.table.rows import from_rows
from noisyor_core.formats.table.sheet import Sheet
from noisyor_core.formats.table.text import MAX_TEXT_BYTES, check_bytes, read_text


def load_sheet(source: Any, layout: str | None) -> Sheet:
    if isinstance(source, str | PathLike):
        with opened(source) as file:
            return _from_file(file, layout)
    if isinstance(source, bytes | bytearray | memoryview):
        return _from_file(io.BytesIO(source), layout)
    try:
        return _from_object(source, layout)
    except InputError:
        raise
    except TypeError:  # from a list or another cell that has no hash
        raise InputError("Each cell of a table must be a single value, such as 0 or 1.") from None
    except (ValueError, OSError) as error:  # a closed file, say, or one opened for writing
        raise InputError(f"The table cannot be read: {error}.") from None


def _from_object(source: Any, layout: str | None) -> Sheet:
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        if layout == "baskets":
            return from_rows(_numbered(source.to_numpy().tolist()), layout)
        return from_frame(source)
    if isinstance(source, np.ndarray) and source.ndim == 2 and source.dtype.kind not in "biuf":
        source = source.tolist()
    if isinstance(source, np.ndarray) or hasattr(source, "tocsr"):
        return from_array(source)
    if isinstance(source, list | tuple):
        return from_rows(_numbered(source), layout)
    if hasattr(source, "read"):
        content = source.read(MAX_TEXT_BYTES + 1)
        return load_sheet(content.encode() if isinstance(content, str) else bytes(content), layout)
    raise InputError(
        "A table must be a path, an open file, a file's bytes, an array, a sparse matrix, a list "
        f"of rows or a pandas DataFrame, not a {type(source).__name__}."
    )


def _from_file(file: IO[bytes], layout: str | None) -> Sheet:
    if not file.seekable() or file.tell():
        file = io.BytesIO(file.read(MAX_TEXT_BYTES + 1))
    check_bytes(file.seek(0, io.SEEK_END))
    file.seek(0)
    magic = file.read(4)
    file.seek(0)
    if magic == b"PK\x03\x04":
        from noisyor_core.formats.table.workbook import read_workbook

        return read_workbook(file, layout)
    if magic.startswith(b"\x1f\x8b"):
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    try:
        return read_text(file, layout)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("The compressed file is damaged or cut short.") from None


def _numbered(rows: Sequence[Any]) -> Iterator[Row]:
    for number, row in enumerate(rows, start=1):
        if isinstance(row, str | bytes | Mapping) or not isinstance(row, Iterable):
            raise InputError(f"Row {number} must be a list of cells, not {reprlib.repr(row)}.")
        cells = row.tolist() if isinstance(row, np.ndarray) else row
        yield number, ["NA" if cell is None else cell for cell in cells]
