"""The one error that users are meant to see, and the checks that many arguments share."""

import reprlib
from collections.abc import Iterable
from typing import Any


class InputError(ValueError):
    """Bad or oversized input. The message names the cause, in words fit to show as they are."""


def one_of(options: Iterable[str], value: object, what: str) -> str:
    """The value, if it is among the options."""
    names = [str(option) for option in options]
    if not isinstance(value, str) or value not in names:
        raise InputError(f"{what} must be one of {', '.join(names)}, not {reprlib.repr(value)}.")
    return str(value)


def check_progress(progress: Any) -> None:
    if progress is not None and not callable(progress):
        raise InputError(
            "progress must be a function of the share done and a sentence, such as print, "
            f"not {reprlib.repr(progress)}."
        )
