"""The largest jobs, by one user and by a whole class, beside a user who only asks for new seeds.

Only uploads need a browser. The other sessions speak to the server directly, so the times are
the server's own. Each job is watched for a fixed time, and then its users leave.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click
from playwright.sync_api import Page
from websockets.sync.client import ClientConnection

import noisyor_core
from benchmarks.browser import harness, link, timed_page
from benchmarks.classroom import survey_table
from benchmarks.report import duration, row, size, table, times
from benchmarks.server import Server, open_link, until_finished, watched_server
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table
from noisyor_core.limits import MAX_CELLS, MAX_FILE_BYTES

Outcomes = Iterator[str]
"""For each user, how far the page has come. It is read when the time is up."""
Job = Callable[[Server, int], AbstractContextManager[Outcomes]]

_PATIENCE_SECONDS = 300
_PAUSE_SECONDS = 0.2
_UNFINISHED = "working or waiting"
_seeds = count(2)


def _most_rows(user: int) -> str:
    return link("sample", Scenario(rows=MAX_CELLS // Scenario().network.n_outputs, seed=user))


def _largest_sweep(user: int) -> str:
    settings = f"against=rows&rows.rows=1000000&rows.runs=3000&inputs=40&outputs=60&seed={user}"
    return link("experiments", Scenario(sweep=settings))


def _hardest_gap(user: int) -> str:
    weights = [0.11, 0.23, 0.41 + user / 100]
    network = noisyor_core.random(700, 1000, fan_in=3, eta=weights, class_="per-output", seed=user)
    return link("biases", Scenario(network, class_="per-output"))


def _widest_run(user: int) -> str:
    network = noisyor_core.random(1000, 1500, fan_in=3, eta=0.25, seed=user)
    return link("learn", Scenario(network, rows=64_000, aided=True))


def _outcome(error: str) -> str:
    assert not error or "too little memory" in error, f"This job is not allowed: {error}"
    return "refused" if error else "shown"


def _session_outcome(session: ClientConnection) -> str:
    try:
        return _outcome(until_finished(session, patience=0))
    except TimeoutError:
        return _UNFINISHED


def _page_outcome(page: Page) -> str:
    if error := "".join(page.get_by_test_id("stAlertContentError").all_inner_texts()):
        return _outcome(error)
    has_verdict = page.get_by_text("Remove this table").count() and page.locator(".cause").count()
    return "shown" if has_verdict else _UNFINISHED


@contextmanager
def _following(link_of: Callable[[int], str], server: Server, users: int) -> Iterator[Outcomes]:
    links = [link_of(user) for user in range(users)]
    with ExitStack() as room:
        sessions = [room.enter_context(server.session()) for _ in links]
        for session, each in zip(sessions, links, strict=True):
            open_link(session, each)
        yield map(_session_outcome, sessions)


def _largest_table() -> bytes:
    network = noisyor_core.random(12, 16, fan_in=3, eta=0.25, seed=1)
    draws = noisyor_core.sample(network, int(0.95 * MAX_FILE_BYTES) // (2 * 16), seed=1)
    return dump_table(draws, network.outputs)


@contextmanager
def _uploading(table_of: Callable[[], bytes], server: Server, users: int) -> Iterator[Outcomes]:
    with TemporaryDirectory() as folder, harness.chromium() as browser, ExitStack() as room:
        (file := Path(folder, "draws.csv")).write_bytes(table_of())
        pages = [room.enter_context(timed_page(browser, server.url)) for _ in range(users)]
        for page in pages:
            page.set_default_timeout(1000 * _PATIENCE_SECONDS)
            harness.visit(page, "data")
        for page in pages:
            page.locator("input[type=file]").set_input_files(file)
        yield map(_page_outcome, pages)


JOBS: dict[str, Job] = {
    "rows": partial(_following, _most_rows),
    "upload": partial(_uploading, _largest_table),
    "table": partial(_uploading, partial(survey_table, 1)),
    "sweep": partial(_following, _largest_sweep),
    "gap": partial(_following, _hardest_gap),
    "run": partial(_following, _widest_run),
}


def answers(server: Server, seconds: float) -> list[float]:
    """How long a new user waits for the Learn page, each time with a seed that is not cached."""
    waits, end = list[float](), perf_counter() + seconds
    while perf_counter() < end:
        start = perf_counter()
        with server.session() as session:
            open_link(session, f"learn?seed={next(_seeds)}")
            assert not until_finished(session, _PATIENCE_SECONDS)
        waits.append(perf_counter() - start)
        sleep(_PAUSE_SECONDS)
    return waits


@click.command(help=__doc__)
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--users", multiple=True, default=[1, 30], type=click.IntRange(1, 42))
@click.option("--seconds", default=15, help="How long each job is watched.")
def main(jobs: tuple[str, ...], users: tuple[int, ...], seconds: int) -> None:
    heads = "Another's wait", "Against a quiet server", "Longest", "Peak memory", "After they leave"
    table("Large jobs", "Job", "Users", *heads)
    for name in jobs or JOBS:
        for number in users:
            with watched_server() as server:
                answers(server, 0.1)  # loads the libraries
                quiet = median(answers(server, 3))
                with JOBS[name](server, number) as outcomes:
                    waits = answers(server, seconds)
                    ends = ", ".join(f"{n} {end}" for end, n in Counter(outcomes).items())
                wait, left = median(waits), server.megabytes_after_leaving()
                timings = duration(wait), times(wait / quiet), duration(max(waits))
                row(name, ends, *timings, size(server.peak_megabytes), size(left))


if __name__ == "__main__":
    main()
