"""The tables on offer in this session, each with its choices and what was learned from it.

Each session has its own shelf: no other session can reach an upload.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st

from noisyor_core.api.learn import learn
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.runs import Progress
from noisyor_core.formats.table import Table, column_names, read_table
from noisyor_core.views.data.causes import named
from noisyor_core.views.data.made_up import made_up_tables
from pages.ui.server.capacity import large_job, require_memory
from pages.ui.upload import forget_upload

OWN = "own"
"""The key of the uploaded table."""
KNOWN_TO = {"auto": (), "free": ("causes",), "paper": ("p_off", "eta", "leak", "fan_in")}
"""What each model can be told."""

_BYTES_TO_READ_A_BYTE = 4


@dataclass(eq=False)
class Source:
    """A file, and the work done on it so far."""

    name: str
    content: bytes = field(repr=False)
    learned: Findings | None = None
    reading: dict[str, Any] = field(default_factory=dict)
    """The user's choices, under the names of `read_table`'s arguments."""
    known: dict[str, Any] = field(default_factory=dict)
    """The same for `learn`."""
    row: int | None = None
    is_stopped: bool = False
    _names: dict[frozenset[str], str] = field(default_factory=dict)
    """By the outputs of the cause that was named, so that they outlast a new search."""
    _table: Table | None = None
    _columns: list[str] | None = None

    def table(self) -> Table:
        if self._table is None:
            with large_job(_memory_to_read(self.content)):
                self._table = read_table(self.content, **self.reading)
        return self._table

    def columns(self) -> list[str]:
        """All that can be left out, whether or not the table can be read."""
        if self._columns is None:
            with large_job(_memory_to_read(self.content)):
                self._columns = column_names(self.content, self.reading.get("layout"))
        outputs = self._table.outputs if self._table else ()
        return [*dict.fromkeys([*self._columns, *outputs, *self.reading.get("leave_out", ())])]

    def findings(self, progress: Progress | None = None) -> Findings:
        if self.learned is None:
            table, model = self.table(), self.known.get("model", "auto")
            known: dict[str, Any] = {name: self.known.get(name) for name in KNOWN_TO[model]}
            with large_job(table.draws.nbytes):
                self.learned = learn(table, model=model, progress=progress, **known)
        return self.learned

    def read_with(self, option: str, value: object) -> None:
        """An empty value leaves the choice to the reader."""
        self.reading, self._table, self.row = _with(self.reading, option, value), None, None
        if option == "layout":
            self._columns = None
        self.start_again()

    def leave_out(self, *columns: str) -> None:
        self.read_with("leave_out", [*self.reading.get("leave_out", ()), *columns])

    def know(self, name: str, value: object) -> None:
        """An empty value leaves the number to be found."""
        self.known = _with(self.known, name, value)
        self.start_again()

    def start_again(self) -> None:
        self.learned, self.is_stopped = None, False
        forget_upload()

    def stop(self) -> None:
        self.is_stopped = self.learned is None

    def names(self) -> list[str]:
        """For each cause, the name that was given to one with mostly the same outputs."""
        findings, outputs = self.findings(), self._outputs()
        names = [cause.name for cause in findings.causes]
        for theirs, name in self._names.items():
            shares = [len(own & theirs) / len(own | theirs) for own in outputs]
            if max(shares, default=0) > 0.5 and name not in (*names, *findings.lone_inputs):
                names[shares.index(max(shares))] = name
        return names

    def rename(self, cause: int, name: str) -> None:
        """An empty name gives the cause its number back."""
        findings, names = self.findings(), self.names()
        before, names[cause] = names[cause], name.strip() or findings.causes[cause].name
        named(findings, names)  # refuses a name that is taken or too long
        kept = {
            key: each for key, each in self._names.items() if each not in (before, name.strip())
        }
        self._names = _with(kept, self._outputs()[cause], name.strip())

    def _outputs(self) -> list[frozenset[str]]:
        return [frozenset(edge.output for edge in each.edges) for each in self.findings().causes]


def _with(values: dict, key: object, value: object) -> dict:
    return {each: kept for each, kept in (values | {key: value}).items() if kept}


def _memory_to_read(content: bytes) -> int:
    unzipped = int.from_bytes(content[-4:], "little") if content.startswith(b"\x1f\x8b") else 0
    return _BYTES_TO_READ_A_BYTE * max(len(content), unzipped)


@dataclass
class Shelf:
    sources: dict[str, Source]
    chosen: str
    part: str = "Causes"
    """Which part of the findings is on show."""

    @property
    def source(self) -> Source:
        return self.sources[self.chosen]

    def choose(self, key: str) -> None:
        self.chosen, self.part = key, "Causes"
        forget_upload()

    def take(self, name: str, content: bytes) -> None:
        # Kept but never read, such files would fill the memory that each of them waits for.
        require_memory(_memory_to_read(content))
        self.sources[OWN] = Source(name, content)
        self.choose(OWN)

    def remove_own(self) -> None:
        self.sources.pop(OWN, None)
        self.choose(next(iter(self.sources)))


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        sources = {name: Source(name, content) for name, content in made_up_tables().items()}
        first = next(iter(sources))
        sources[first].learned = opening_findings()
        st.session_state.shelf = Shelf(sources, first)
    return st.session_state.shelf


@cache
def opening_findings() -> Findings:
    """The table that opens the page is learned once for all."""
    return learn(next(iter(made_up_tables().values())))
