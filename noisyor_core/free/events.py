"""The steps of the search, as facts."""

from typing import Literal, NamedTuple

from noisyor_core.free.numbers import Numbers

Kind = Literal[
    "residual",
    "born",
    "fitted",
    "joined",
    "pruned",
    "dropped",
    "merged",
    "split",
    "faint",
    "finished",
]


class Event(NamedTuple):
    kind: Kind
    numbers: Numbers
    """The network after this step."""
    log_likelihood: float | None = None
    """The mean over rows, where this step measured it."""
