"""Starting the app, against a Streamlit page with one chart, and `--help` against NumPy's import.

The two take turns, so that both meet the same machine. The browser's cache is always empty.
"""

from contextlib import AbstractContextManager
from statistics import median
from time import perf_counter
from typing import NamedTuple

from playwright.sync_api import Browser

from benchmarks.actions import PAGES
from benchmarks.browser import CHART, first_paint, harness, running_baseline, timed_page
from benchmarks.features import NOISYOR, NUMPY_IMPORT
from benchmarks.measuring import command_cost
from benchmarks.report import at_most, duration, row, size, table, times

ROUNDS = 3


class Start(NamedTuple):
    listening: float
    first_visitor: float
    next_visitor: float


def start_of(browser: Browser, server: AbstractContextManager[str], sign: str) -> Start:
    begun = perf_counter()
    with server as url:
        seconds = [perf_counter() - begun]
        for _ in range(2):
            with timed_page(browser, url) as page:
                seconds.append(first_paint(page, "", sign).seconds)
                page.wait_for_timeout(1000)
    return Start(*seconds)


def main() -> None:
    table("Start-up", "", "Ours", "Baseline", "Ratio")
    helping, numpy = (command_cost(*c, repeats=7) for c in ([*NOISYOR, "--help"], NUMPY_IMPORT))
    cells = (f"{duration(cost.seconds)}, {size(cost.megabytes)}" for cost in (helping, numpy))
    row("`noisyor --help`; NumPy's import", *cells, at_most(helping.seconds / numpy.seconds, 2))
    ours, theirs = [], []
    with harness.chromium() as browser:
        for _ in range(ROUNDS):
            ours.append(start_of(browser, harness.running_app(), PAGES["Article"]))
            theirs.append(start_of(browser, running_baseline("one_chart"), CHART))
    titles = "The server listens", "First paint, new server", "First paint, second visitor"
    for stage, title in enumerate(titles):
        our, their = (median(each[stage] for each in starts) for starts in (ours, theirs))
        ratio = at_most(our / their, 1.5) if stage else times(our / their)
        row(title, duration(our), duration(their), ratio)


if __name__ == "__main__":
    main()
