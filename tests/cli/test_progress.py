import io
import sys
from threading import Event

import pytest

from noisyor_core.cli import options


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty, self.written_to = lambda: is_terminal, Event()

    def write(self, text):
        length = super().write(text)
        if text:
            self.written_to.set()
        return length


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(options, "_QUIET_SECONDS", -1)


@pytest.mark.parametrize(
    ("is_terminal", "shown"), [(True, "\r 50% Half\r         \r"), (False, "")]
)
def test_progress_is_shown_only_on_a_terminal_and_then_wiped(monkeypatch, is_terminal, shown):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    with options.progress_line() as progress:
        progress(0.5, "Half")
    assert screen.getvalue() == shown


def test_work_that_reports_nothing_has_its_seconds_counted(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=True))
    with options.waiting_line("Searching"):
        assert screen.written_to.wait(30)
    _, first, *_, wiped, _ = screen.getvalue().split("\r")
    assert first.startswith("Searching: ")
    assert wiped.isspace()
