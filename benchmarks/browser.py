"""Time the app in Chromium: from a real input to the painted frame that answers it."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median
from time import time
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from noisyor_core.formats.scenario import Scenario, scenario_to_query

# Imported by name because they are untyped, as all tests are.
harness = import_module("tests.browser.harness")
gestures = import_module("tests.browser.gestures")

CHART = ".stPlotlyChart .main-svg"

_HERE = Path(__file__).parent
_PAUSE_MS = 50  # between two inputs, as from a quick hand


class Answer(NamedTuple):
    seconds: float
    """Until the server has answered, the sign is painted, and the page stops changing."""
    progress_seconds: float | None = None
    """Until a spinner, a progress bar or a loading placeholder appeared, if one did."""
    sign_seconds: float = 0
    """Until the sign was first painted."""


def running_baseline(name: str) -> AbstractContextManager[str]:
    """Serve a script of baselines/ under the app's own settings."""
    return harness.running_script(_HERE / "baselines" / f"{name}.py")


def link(path: str, scenario: Scenario) -> str:
    return f"{path}?{urlencode(scenario_to_query(scenario))}"


@contextmanager
def timed_page(browser: Browser, url: str) -> Iterator[Page]:
    """A page with an empty cache. The tests' own page would slow every request by watching it."""
    with browser.new_context(base_url=url, viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=_HERE / "stopwatch.js")
        yield context.new_page()


def first_paint(page: Page, path: str, sign: str) -> Answer:
    """From navigation until the page has run and the selector `sign` is painted."""
    page.add_init_script(f"window.answering = stopwatch.answer({json.dumps(sign)})")
    page.goto(f"/{path}", wait_until="commit")
    page.wait_for_function("window.answering !== undefined")
    return _answered(page)


def answer_to(page: Page, act: Callable[[], object], sign: str) -> Answer:
    """From the last input of `act` until a run has ended and the selector `sign` is painted."""
    page.wait_for_timeout(_PAUSE_MS)
    page.evaluate("(sign) => { window.answering = stopwatch.answer(sign); }", sign)
    act()
    return _answered(page)


def download_of(page: Page, act: Callable[[], object]) -> Answer:
    """From the last input of `act` until its file is saved."""
    page.evaluate("() => { waited = null; stopwatch.nextProgress().then((at) => waited = at); }")
    with page.expect_download() as download:
        act()
    path, end = download.value.path(), time()
    assert path.stat().st_size
    return Answer(end - page.evaluate("stopwatch.inputTime()") / 1000, page.evaluate("waited"))


def button(page: Page, name: str) -> Callable[[], None]:
    """The act of clicking it."""
    return page.get_by_role("button", name=name).first.click


def baseline_rerun_seconds(page: Page, repeats: int) -> float:
    """The median, on a page that shows baselines/one_chart.py."""
    return median(answer_to(page, button(page, "Rerun"), CHART).seconds for _ in range(repeats))


def _answered(page: Page) -> Answer:
    answer = Answer(*page.evaluate("window.answering"))
    assert not page.get_by_test_id("stException").count()
    return answer
