"""What the free learner reports: the causes, how sure it is of each, and the steps it took."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from noisyor_core.free.events import Event
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import counted


class Interval(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Edge:
    output: str
    eta: Interval | None
    """None where draws cannot fix it."""
    doubtful: bool
    """Whether the table would be nearly as likely without this edge."""


@dataclass(frozen=True)
class Cause:
    name: str
    support: Literal["solid", "tentative"]
    p_off: Interval | None
    """None where draws cannot fix it."""
    edges: tuple[Edge, ...]
    """The strongest first."""
    reason: str = ""
    """Why it is only tentative."""


@dataclass(frozen=True)
class Unexplained:
    """Outputs that are all on more often, or less often, than the network predicts."""

    outputs: tuple[str, ...]
    observed: float
    predicted: float
    z: float
    """The difference, in standard errors."""

    @property
    def sentence(self) -> str:
        *others, last = self.outputs
        subject = f"{', '.join(others)} and {last} are on together" if others else f"{last} is on"
        return (
            f"{subject} in {100 * self.observed:.3g}% of rows; "
            f"the network predicts {100 * self.predicted:.3g}%."
        )


@dataclass(frozen=True)
class Discovery:
    """The best network found for a table."""

    network: Network
    causes: tuple[Cause, ...]
    """In the order of the network's inputs."""
    leaks: tuple[Interval, ...]
    lone: tuple[str, ...]
    """Outputs that are often on with no shared cause: a cause of its own, or a leak."""
    unexplained: tuple[Unexplained, ...]
    """The worst of what fails the test of fit."""
    flip_fits_better: bool
    """Whether the table fits clearly better with 0 and 1 exchanged."""
    log_likelihood: float
    """The mean over rows."""
    bic: float
    """Schwarz's criterion; lower is better."""
    exact: bool
    """Whether the likelihood is exact, or comes from belief propagation."""
    rows: int
    notes: tuple[str, ...]
    events: tuple[Event, ...] = field(default=(), repr=False, compare=False)
    pairs: Floats | None = field(default=None, repr=False, compare=False)
    """The table's `Rows.pairs`, from which a trace's residuals follow."""

    @property
    def verdict(self) -> Literal["fitted", "misfit"]:
        return "misfit" if self.unexplained else "fitted"

    @property
    def sentence(self) -> str:
        solid = sum(cause.support == "solid" for cause in self.causes)
        found = (
            f"Found {counted(len(self.causes), 'hidden cause')}: {solid} solid, "
            f"{len(self.causes) - solid} tentative."
            if self.causes
            else "Found no cause that outputs share."
        )
        if self.unexplained:
            return f"{found} This is the best network found, but it leaves patterns unexplained."
        return f"{found} The network passes the test of fit."
