"""How stored things grow: a release reads every earlier version, and writes the lowest that serves.

A new version only adds. No key changes its meaning or its default, and no named example changes,
because links leave those out. tests/formats/released holds what each release wrote.
"""

import reprlib

from noisyor_core.errors import InputError


def check_version(version: object, newest: int, what: str) -> None:
    """Refuse what a later release wrote, which this one could only open in part."""
    if str(version) in map(str, range(1, newest + 1)):
        return
    if version is None:
        raise InputError(f'This {what} lacks its "version".')
    raise InputError(
        f"This {what} is version {reprlib.repr(version)}, and this release reads versions 1 to "
        f"{newest}. Upgrade noisyor-explorer to open it."
    )
