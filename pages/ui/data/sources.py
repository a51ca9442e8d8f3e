"""The tables on offer in this session, each with its choices and what was learned from it.

Each session has its own shelf: no other session can reach an upload.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from noisyor_core.api.learn import learn
from noisyor_core.certify.estimation.findings import Findings
from noisyor_core.certify.runs import Progress
from noisyor_core.errors import InputError
from noisyor_core.formats.table import Table, dump_table, read_table
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.model.sampling import sample
from pages.ui.server.capacity import large_job, require_memory
from pages.ui.upload import forget_upload

OWN = "own"
"""The key of the uploaded table."""

_BYTES_TO_READ_A_BYTE = 4


@dataclass(eq=False)
class Source:
    """A file, and the work done on it so far."""

    name: str
    content: bytes = field(repr=False)
    choices: dict[str, str] = field(default_factory=dict)
    """The answers to the reader's questions: `blank` and `on`."""
    known: dict[str, Any] = field(default_factory=dict)
    """What the user has typed, under the names of `learn`'s arguments."""
    left_out: tuple[str, ...] = ()
    """Outputs that the user does not want learned."""
    _table: Table | None = None
    _findings: Findings | None = None

    def table(self) -> Table:
        if self._table is None:
            with large_job(_BYTES_TO_READ_A_BYTE * len(self.content)):
                self._table = _without(read_table(self.content, **self.choices), self.left_out)
        return self._table

    @property
    def is_learned(self) -> bool:
        return self._findings is not None

    def findings(self, progress: Progress | None) -> Findings:
        if self._findings is None:
            table = self.table()
            with large_job(table.draws.nbytes):
                findings = learn(table, progress=progress, **self.known)
                _ = findings.diagnosis  # slow too, and kept once it is worked out
            self._findings = findings
        return self._findings

    def choose(self, choices: dict[str, str]) -> None:
        self.choices, self._table, self._findings = choices, None, None

    def leave_out(self, names: Sequence[str]) -> None:
        if not {*self.table().outputs, *self.left_out}.difference(names):
            raise InputError("Keep at least one column.")
        self.left_out, self._table, self._findings = tuple(names), None, None

    def know(self, name: str, value: str | int) -> None:
        """An empty value leaves the number to be estimated."""
        self.known = {key: each for key, each in (self.known | {name: value}).items() if each}
        self._findings = None


def _without(table: Table, names: Sequence[str]) -> Table:
    if not names:
        return table
    kept = [j for j, name in enumerate(table.outputs) if name not in names]
    notes = (*table.notes, f"As you chose, left out: {some_of(names)}.")
    return Table(table.draws[:, kept], tuple(table.outputs[j] for j in kept), notes)


@dataclass
class Shelf:
    sources: dict[str, Source]
    chosen: str
    uploads: int = 0
    """It keys the uploader, which so starts empty again after each file."""

    def choose(self, key: str) -> None:
        self.chosen = key

    def take(self, name: str, content: bytes) -> None:
        self.uploads += 1  # first, so that the uploader lets go of a refused file too
        # Kept but never read, such files would fill the memory that each of them waits for.
        require_memory(_BYTES_TO_READ_A_BYTE * len(content))
        self.sources[OWN], self.chosen = Source(name, content), OWN
        forget_upload()

    def remove_own(self) -> None:
        self.sources.pop(OWN, None)
        self.chosen = next(iter(self.sources))
        forget_upload()


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        own_copies = {key: copy(source) for key, source in _examples().items()}
        st.session_state.shelf = Shelf(own_copies, chosen="fits")
    return st.session_state.shelf


@cache
def _examples() -> dict[str, Source]:
    """One made-up table for each verdict. The one that opens the page is learned once for all."""
    diseases = example("diseases")
    uneven = diseases.eta.copy()
    uneven[uneven != 1] = np.resize([0.05, 0.5, 0.2], np.count_nonzero(uneven != 1))

    def drawn(name: str, network: Network, rows: int) -> Source:
        return Source(name, dump_table(sample(network, rows, seed=1), network.outputs))

    opening = drawn("Symptoms of 4,000 patients", diseases, 4_000)
    opening.findings(None)
    return {
        "fits": opening,
        "few": drawn("Only 250 patients", diseases, 250),
        "misfits": drawn("Symptoms that break a rule", diseases.replace(eta=uneven), 10_000),
        "ties": drawn("Two explanations, one table", example("star"), 10_000),
    }
