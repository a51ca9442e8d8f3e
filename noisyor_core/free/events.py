"""The steps of the search, as facts."""

from typing import Literal, NamedTuple

from noisyor_core.free.numbers import Numbers
from noisyor_core.model.network import Floats

Kind = Literal["residual", "born", "fitted", "joined", "pruned", "dropped", "merged", "split"]


class Event(NamedTuple):
    kind: Kind
    numbers: Numbers
    """The network after this step."""
    log_likelihood: float | None = None
    """The mean over rows, where this step measured it."""
    residual: Floats | None = None
    """How much more each two outputs go together than the network says, in standard errors."""
