"""Open the files that users name."""

import os
import reprlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Literal

from noisyor_core.errors import InputError

PathName = str | os.PathLike[str]

STANDARD_INPUT = "-"


@contextmanager
def opened(path: PathName, mode: Literal["rb", "wb"] = "rb") -> Iterator[IO[bytes]]:
    """The file, with any fault in opening, reading or writing it as an InputError."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise InputError(f"{reprlib.repr(path)} is not the name of a file.")
    is_piped = (path, mode) == (STANDARD_INPUT, "rb")
    try:
        with nullcontext(sys.stdin.buffer) if is_piped else Path(path).open(mode) as file:
            yield file
    except OSError as error:
        verb = "read" if mode == "rb" else "write"
        raise InputError(f"Cannot {verb} {path}: {error.strerror}.") from None
