"""Each action on the pages, at the default size and at ten times that, in a real browser.

The baseline is a rerun of a page with one Plotly chart. Each size has a new server, and a browser
with an empty cache that has read the article for ten seconds.
"""

import resource
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from benchmarks import actions
from benchmarks.actions import Answers
from benchmarks.browser import (
    CHART,
    Answer,
    baseline_rerun_seconds,
    first_paint,
    harness,
    running_baseline,
    timed_page,
)
from benchmarks.measuring import alone, peak_megabytes
from benchmarks.report import at_most, duration, judged, row, size, table, times
from benchmarks.sizes import DEFAULT, TENFOLD, described
from noisyor_core.formats.scenario import Scenario

LAPS = 5
WITHIN_TWO_RERUNS = ("Switch to", "A new seed", "Draw an edge", "Undo", "Randomise")


class Visit(NamedTuple):
    first: dict[str, Answer]
    """The first switch to each page."""
    usual: dict[str, Answer]
    server_megabytes: float


def middle(answers: Answers) -> dict[str, Answer]:
    tries = defaultdict(list)
    for title, answer in answers:
        tries[title].append(answer)
    return {
        title: sorted(each, key=lambda answer: answer.seconds)[len(each) // 2]
        for title, each in tries.items()
    }


def visit(scenario: Scenario) -> Visit:
    with harness.chromium() as browser:
        with harness.running_app() as url, timed_page(browser, url) as page:
            actions.arrive(page, scenario)
            first = middle(actions.switches(page))
            usual = chain(
                *(actions.switches(page) for _ in range(LAPS)),
                actions.new_seeds(page),
                actions.edits(page, scenario),
                actions.exports(page),
                actions.uploads(page, scenario),
                actions.randomising(page, scenario),
            )
            answers = middle(usual)
        return Visit(first, answers, peak_megabytes(resource.RUSAGE_CHILDREN))


def baseline() -> tuple[float, float]:
    """Its rerun in seconds, and its server's peak memory."""
    with harness.chromium() as browser:
        with running_baseline("one_chart") as url, timed_page(browser, url) as page:
            first_paint(page, "", CHART)
            seconds = baseline_rerun_seconds(page, 21)
        return seconds, peak_megabytes(resource.RUSAGE_CHILDREN)


def plain_switches() -> tuple[dict[str, Answer], dict[str, Answer]]:
    """Streamlit's own cost of a change of page: the first time, and usually."""
    signs = {"widgets": ".stSlider", "chart": CHART}
    with (
        harness.chromium() as browser,
        running_baseline("plain_pages") as url,
        timed_page(browser, url) as page,
    ):
        first_paint(page, "", CHART)
        page.wait_for_timeout(3000)
        laps = [
            (f"Plain Streamlit: switch to {name}", actions.follow_menu(page, name, sign))
            for name, sign in [*signs.items()] * (1 + LAPS)
        ]
    return dict(laps[:1]), middle(iter(laps[len(signs) :]))


def floor_rows(answers: dict[str, Answer], rerun: float) -> None:
    for title, (seconds, *_) in answers.items():
        row(f"*{title}*", duration(seconds), times(seconds / rerun), "")


def never_frozen(answer: Answer) -> str:
    seconds, progress, _ = answer
    if seconds > 1 and progress is not None:
        figure = f"{duration(seconds)}, progress after {duration(progress)}"
        return judged(figure, "≤ 1 s", progress <= 1)
    return judged(duration(seconds), "≤ 1 s", seconds <= 1)


def main() -> None:
    rerun, megabytes = alone(baseline)
    plain_first, plain_usual = alone(plain_switches)
    small, large = alone(visit, DEFAULT), alone(visit, TENFOLD)
    ratio = f"÷ the baseline's rerun ({duration(rerun)})"
    heads = described(DEFAULT), ratio, described(TENFOLD)
    table("On the pages", "", *heads)
    floor_rows(plain_usual, rerun)
    for title, (seconds, *_) in small.usual.items():
        share = seconds / rerun
        shown = at_most(share, 2) if title.startswith(WITHIN_TWO_RERUNS) else times(share)
        row(title, duration(seconds), shown, never_frozen(large.usual[title]))
    peaks = small.server_megabytes, large.server_megabytes
    row("The server's peak memory", size(peaks[0]), f"baseline: {size(megabytes)}", size(peaks[1]))

    table("The first visit to each page, on a new server", "", *heads)
    floor_rows(plain_first, rerun)
    for title, (seconds, *_) in small.first.items():
        row(title, duration(seconds), at_most(seconds / rerun, 2), never_frozen(large.first[title]))


if __name__ == "__main__":
    main()
