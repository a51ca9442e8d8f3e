"""A sweep: an experiment's runs, gathered as they finish."""

import csv
import io
import shlex
from collections.abc import Generator
from contextlib import closing
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from noisyor_core.analysis.experiments.design import Design, Record
from noisyor_core.analysis.experiments.workers import spread
from noisyor_core.certify.runs import Progress
from noisyor_core.errors import check_progress
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import counted, whole_number, written
from noisyor_core.showing import Shown

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_AXES = {
    "rows": ["rows"],
    "uniform": ["rows"],
    "bias": ["rows", "at"],
    "grid": ["rows", "at"],
    "spread": ["spreads"],
    "size": ["sizes", "fan-in"],
}
"""The options that list each experiment's points, from the one that changes fastest."""


class Sweep(Shown):
    """The results so far. One thread may read them while another runs the sweep.

    Each run visits every point before the next run begins, so the whole curve appears at once
    and then sharpens, and a stopped sweep is the same as one that asked for fewer runs.
    """

    def __init__(self, design: Design, runs: int, options: dict[str, Any]) -> None:
        """`options` are the command's, apart from `--runs`."""
        design.check_size(runs)
        self.design, self.runs, self.options = design, runs, options
        self._outcomes: Floats = np.empty((0, len(design.methods), 0))
        self._done = 0
        self._total = runs * len(design.points)

    @property
    def finished(self) -> bool:
        return self._done == self._total

    @property
    def share_done(self) -> float:
        return self._done / self._total

    @property
    def runs_done(self) -> int:
        return self._done // len(self.design.points)

    def status(self) -> str:
        return f"{self.runs_done:,} of {counted(self.runs, 'run')}"

    def steps(self, workers: int | None = None) -> Generator[None, None, None]:
        """Do what is left, pausing after each point of each run. Leave the loop to stop."""
        workers = None if workers is None else whole_number(workers, "workers", least=1)
        work = partial(_measure, self.design)
        with closing(spread(work, range(self._done, self._total), workers)) as results:
            for outcome in results:
                if len(self._outcomes) < self._total:
                    self._outcomes = np.resize(self._outcomes, (self._total, *outcome.shape))
                self._outcomes[self._done] = outcome
                self._done += 1
                yield

    def run(self, workers: int | None = None, progress: Progress | None = None) -> "Sweep":
        """Do what is left. If it is interrupted, what is done stays, and it can be run again."""
        check_progress(progress)
        for _ in self.steps(workers):
            if progress:
                progress(self.share_done, self.status())
        return self

    def snapshot(self) -> "Sweep":
        """A view that stays as it is while this sweep goes on, and can go on by itself."""
        view = copy(self)
        view._outcomes = self._outcomes[: view._done]
        return view

    def outcomes(self, point: int, method: int) -> Floats:
        """The measurements, one row a run. Only whole runs count, once there is one."""
        points = len(self.design.points)
        return self._outcomes[
            point : self.runs_done * points or self._reached()[0] : points, method
        ]

    def _reached(self) -> tuple[int, dict[str, Any]]:
        """The points of the first run that a command can ask for, and that command's options."""
        done, options = min(self._done, len(self.design.points)), dict(self.options)
        count = 1
        for name in _AXES[options["against"]]:
            values = range(1, options[name] + 1) if name == "fan-in" else options[name]
            kept = values[: max(1, done // count)]
            options[name] = kept[-1] if name == "fan-in" else kept
            count *= len(kept)
            done = min(done, count) if len(kept) < len(values) else done
        return min(count, done), options

    @property
    def table(self) -> list[Record]:
        """A line for each method and point, ready for `pandas.DataFrame`."""
        return [
            self.design.summarise(point, method, outcomes)
            for m, method in enumerate(self.design.methods)
            for p, point in enumerate(self.design.points)
            if len(outcomes := self.outcomes(p, m))
        ]

    @property
    def command(self) -> str:
        """The command that prints this table again."""
        options = self._reached()[1] if self._done else self.options
        options = options | {"runs": max(1, self.runs_done) if self._done else self.runs}
        words = (word for name, value in options.items() for word in (f"--{name}", _typed(value)))
        return shlex.join(["noisyor", "sweep", *words])

    def csv(self) -> str:
        """The table, with the command in the last cell of its first line."""
        first, *rest = self.table or [{}]
        text = io.StringIO()
        writer = csv.DictWriter(text, [*first, "command"], lineterminator="\n")
        writer.writeheader()
        for line in (first | {"command": self.command}, *rest):
            writer.writerow({name: _cell(value) for name, value in line.items()})
        return text.getvalue()

    def as_dict(self) -> dict[str, Any]:
        return {"table": self.table, "command": self.command, "finished": self.finished}

    def figure(self) -> "Figure":
        """The chart of the results so far, as a Plotly figure."""
        return self._figure()

    def __repr__(self) -> str:
        return f"<Sweep: {self.status()}>"


def _measure(design: Design, number: int) -> Floats:
    run, point = divmod(number, len(design.points))
    return np.array(design.measure(run, design.points[point]), dtype=float)


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        # With a space, no comma can be taken for a mark of thousands.
        is_unclear = len(value) > 1 and isinstance(value[0], int) and 0 < value[0] < 10
        return (", " if is_unclear else ",").join(map(_typed, value))
    return written(value) if isinstance(value, float) else str(value)


def _cell(value: object) -> object:
    return f"{value:.10g}" if isinstance(value, float) else value
