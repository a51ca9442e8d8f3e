"""A search's events as steps to show, with each cause followed from its birth."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from noisyor_core.free.events import Event, Kind
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.pairs import cosines
from noisyor_core.model.network import Floats

_BORN_ALONE = 5  # of a larger generation, the rest come in one step
_SAME_CAUSE = 0.3


class Step(NamedTuple):
    kind: Kind
    numbers: Numbers
    log_likelihood: float | None
    causes: list[int]
    """Each one's place in the final network, or a larger number if it does not last."""

    def strengths(self) -> dict[int, Floats]:
        return dict(zip(self.causes, 1 - self.numbers.eta, strict=True))

    def biases(self) -> dict[int, float]:
        return dict(zip(self.causes, self.numbers.p_off.tolist(), strict=True))


def search_steps(events: Sequence[Event]) -> list[Step]:
    *earlier, last = _paced(events)
    steps = [Step(*last, list(range(len(last.numbers.p_off))))]
    unused = count(len(last.numbers.p_off))
    for event in reversed(earlier):
        heirs = _heirs(event.numbers, steps[-1])
        causes = [heirs[i] if i in heirs else next(unused) for i in range(len(event.numbers.p_off))]
        steps.append(Step(*event, causes))
    return steps[::-1]


def _paced(events: Sequence[Event]) -> Iterator[Event]:
    """It opens on a residual, and a generation is born one cause at a time."""
    before = events[0].numbers
    yield Event("residual", before)
    for event in events[1:]:
        p_off, eta, _ = event.numbers
        if event.kind == "born":
            for n in range(len(before.p_off) + 1, len(p_off))[:_BORN_ALONE]:
                yield Event("born", event.numbers.with_causes(p_off[:n], eta[:n]))
        if event.kind != "residual" or event.numbers is not events[0].numbers:
            yield event
        before = event.numbers


def _heirs(numbers: Numbers, after: Step) -> dict[int, int]:
    """For each cause that lives on, the one it becomes. The most alike are paired first."""
    n_causes = len(numbers.p_off)
    alike = cosines(1 - np.vstack([numbers.eta, after.numbers.eta]))[:n_causes, n_causes:]
    pairs = np.argwhere(alike > _SAME_CAUSE)
    heirs: dict[int, int] = {}
    for i, later in pairs[np.argsort(-alike[*pairs.T], kind="stable")].tolist():
        if i not in heirs and after.causes[later] not in heirs.values():
            heirs[i] = after.causes[later]
    return heirs
