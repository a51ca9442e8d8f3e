"""`-o FILE`, for every command that prints. Windows PowerShell's `>` would write UTF-16."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from copy import copy
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import click

from noisyor_core.errors import InputError
from noisyor_core.formats.files import opened

_OPTION = click.Option(
    ["-o", "destination"],
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, writable=True, allow_dash=True),
    help="Write to this file, in UTF-8, in place of printing.",
)


def with_destination(command: click.Command) -> click.Command:
    """A copy of the command that takes -o."""
    printing = command.callback
    assert printing is not None

    def writing(destination: str | None, **options: Any) -> None:
        if destination in (None, "-"):
            return printing(**options)
        with _printing_to(Path(destination)):
            return printing(**options)

    command = copy(command)
    command.params, command.callback = [*command.params, _OPTION], writing
    return command


@contextmanager
def _printing_to(path: Path) -> Iterator[None]:
    """The file is touched last, so it may be an input too, and a command that fails spares it."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    with TemporaryFile("w+", encoding="utf-8", newline="") as draft:

        def keep() -> None:
            draft.seek(0)
            with opened(path, "wb") as file:
                file.writelines(iter(partial(draft.buffer.read, 2**20), b""))

        try:
            with redirect_stdout(draft):
                yield
        except SystemExit:  # a sweep that is stopped has printed what it did
            keep()
            raise
        keep()
