"""A class on one server: each student has a page in Chromium, and all work at once.

Every sixth also learns a table as large as the 20news words, 16,000 rows of 100 outputs, whose
causes have unequal numbers.

The browsers run on the server's own cores and take most of them, so the length of a journey
says little about a real class. The server's own computing time does.
"""

from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from statistics import median
from time import perf_counter
from typing import TypeVar

import click
from playwright.sync_api import Browser, Page, expect

import noisyor_core
from benchmarks.browser import harness
from benchmarks.report import at_most, duration, row, size, table
from benchmarks.server import Server, watched_server
from benchmarks.stepping import NETWORK, our_steps
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table

T = TypeVar("T")

student = import_module("tests.browser.student")  # untyped, as all tests are

_PATIENCE_MS = 600_000
_UPLOADS_EVERY = 6


def at_once(pages: list[Page], work: Callable[[Page, int], T]) -> list[T]:
    """Playwright gives each event's handler a greenlet, so handlers that wait run side by side."""
    results: dict[int, T] = {}
    failures: dict[int, Exception] = {}

    def begin(page: Page, number: int) -> None:
        def handler(_: object) -> None:
            try:
                results[number] = work(page, number)
            except Exception as error:
                failures[number] = error

        page.once("console", handler)
        page.evaluate("setTimeout(() => console.log('begin'), 1000)")

    for number, page in enumerate(pages):
        begin(page, number)
    while len(results) + len(failures) < len(pages):
        pages[0].wait_for_timeout(500)
    if failures:
        raise ExceptionGroup(f"Students {sorted(failures)} failed.", list(failures.values()))
    return [results[number] for number in range(len(pages))]


def survey_table(seed: int) -> bytes:
    network = noisyor_core.random(
        20, 100, fan_in=3, eta="0.1..0.7", p_off="0.8..0.97", leak="0..0.02", seed=seed
    )
    return dump_table(noisyor_core.sample(network, 16_000, seed), network.outputs)


def _learn_large_table(page: Page, number: int) -> None:
    harness.go_to(page, "Your data")
    student.upload(page, survey_table(number))
    expect(page.get_by_text("16,000 rows of 100 outputs")).to_be_visible()
    expect(page.locator(".cause").nth(10)).to_be_attached()


def _lesson(page: Page, number: int) -> list[list[str]]:
    student.student_journey(page, student.name_of(number))
    wiring = student.draw_own(page, number)
    if number % _UPLOADS_EVERY == 0:
        _learn_large_table(page, number)
        student.upload_own(page, number)
    return wiring


def teach(browser: Browser, server: Server, students: int) -> float:
    """Fails on any error or any sight of another's work. Gives a step's time, with all present."""
    start, cpu = perf_counter(), server.cpu_seconds()
    with ExitStack() as room:
        pages = [
            room.enter_context(harness.watched_page(browser, server.url)) for _ in range(students)
        ]
        for page in pages:
            page.set_default_timeout(_PATIENCE_MS)
        wirings = at_once(pages, _lesson)
        at_once(
            pages, lambda page, n: student.check_own(page, n, wirings[n], n % _UPLOADS_EVERY == 0)
        )
        seconds, cpu = perf_counter() - start, server.cpu_seconds() - cpu
        step = median(our_steps(browser, server.url, Scenario(NETWORK)))
    memory = server.peak_megabytes, server.megabytes_after_leaving()
    row(students, duration(seconds), duration(cpu / students), duration(step), *map(size, memory))
    return step


@click.command(help=__doc__)
@click.option("--students", default=30, type=click.IntRange(2, 42))
def main(students: int) -> None:
    expect.set_options(timeout=_PATIENCE_MS)
    heads = "Lesson", "Server's CPU a student", "A step, with all connected"
    table("A class on one server", "Students", *heads, "Peak memory", "After they leave")
    with watched_server() as server, harness.chromium() as browser:
        alone, together = (teach(browser, server, count) for count in (1, students))
    step = at_most(together / alone, 1.2)
    print(f"\nNo errors, and no one saw another's work. A step takes {step} of one student's.")


if __name__ == "__main__":
    main()
