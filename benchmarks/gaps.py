"""The class gap against a KD-tree search, and how quickly its two pages answer.

Our time starts from empty caches and includes finding the contests. The KD-tree is given the
listed class for free, and only its tables, trees and queries are timed.
"""

from collections.abc import Iterable
from functools import partial
from statistics import median
from time import process_time

import numpy as np
from playwright.sync_api import Page
from scipy.spatial import KDTree

from benchmarks.actions import PAGES, arrive, switch
from benchmarks.browser import answer_to, button, first_paint, gestures, harness, link, timed_page
from benchmarks.measuring import timed
from benchmarks.report import at_least, at_most, duration, row, table, within
from benchmarks.sizes import DEFAULT
from noisyor_core.analysis.enumeration import networks
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.distribution import silence, subset_products
from noisyor_core.model.network import Floats, Network
from noisyor_core.paper.classes import NetworkClass

BIASES = (np.arange(250) + 0.5) / 250
MOVES = 30
TRIED = [n / 100 for n in range(31, 40)]
EXACT_P = "Exact value of p"

# From each pointer move to the end of the frame that shows it.
_WATCH_FRAMES = """() => {
  window.redraws = [];
  addEventListener("pointermove", ({ timeStamp }) => requestAnimationFrame(async () =>
    redraws.push(((await stopwatch.painted()) - timeStamp) / 1000)), true);
}"""


def by_kd_tree(etas: Floats) -> Floats:
    products, gaps = subset_products(etas), []
    for p_off in BIASES:
        points = silence(products, p_off).prod(axis=1)[:, 1:]
        distances, _ = KDTree(points).query(points, k=[2], p=np.inf)  # not the point itself
        gaps.append(np.min(distances))
    return np.array(gaps)


def against_kd_tree() -> None:
    chosen = NetworkClass(fan_in=3, weights=(0.5,))
    ours, our_time = timed(lambda: class_curve(chosen)(BIASES), process_time)
    etas = np.array([[*rows, *[(1,) * 4] * (12 - len(rows))] for rows in networks(chosen, 4)])
    theirs, their_time = timed(lambda: by_kd_tree(etas), process_time)
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-15)
    row(
        f"The class gap for k = 3 at {len(BIASES)} biases",
        duration(our_time),
        f"a KD-tree over {len(etas):,} networks: {duration(their_time)}",
        f"faster by {at_least(their_time / our_time, 10)}",
    )


def drag(page: Page, handle: str, step: tuple[float, float]) -> list[float]:
    """Seconds to redraw after each move."""
    x, y = gestures.centre(page.locator(handle).last)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("redraws.length = 0")
    for n in range(1, MOVES + 1):
        page.mouse.move(x + n * step[0], y + n * step[1])
        page.wait_for_function(f"redraws.length >= {n}")
    seconds = page.evaluate("redraws")
    page.mouse.up()
    page.wait_for_timeout(1000)
    return seconds


def dragging(page: Page) -> None:
    page.evaluate(_WATCH_FRAMES)
    for title, name, handle, step in [
        ("Polynomials", "p", ".cursor path", (-8, 0)),
        ("Good biases", "p", ".cursor path", (8, 0)),
        ("Good biases", "the rows", ".handle circle", (0, 2)),
    ]:
        if name == "p":
            switch(page, title)
        slowest = float(np.percentile(drag(page, handle, step), 95))
        row(f"Dragging {name} on {title}, 95th percentile", within(slowest, 0.05), "", "")


def typed(page: Page, label: str, numbers: Iterable[float]) -> list[float]:
    """Seconds for Good biases to answer each."""
    box, seconds = page.get_by_role("textbox", name=label), []
    for number in numbers:
        box.fill(str(number))
        seconds.append(answer_to(page, partial(box.press, "Enter"), PAGES["Good biases"]).seconds)
    return seconds


def new_rows(page: Page) -> None:
    """A p off the grid has the whole curve computed and drawn anew. One on it needs nothing new."""
    idle = typed(page, EXACT_P, TRIED)
    fresh = typed(page, EXACT_P, (round(p + 0.0012, 4) for p in TRIED))
    added("The default network's rows at every bias, on Good biases", fresh, idle)


def new_gaps(page: Page) -> None:
    # A network with no edge lies in every class, so both gaps are computed anew for each weight.
    first_paint(page, link("biases", Scenario(Network(np.ones((2, 3))))), ".gaps")
    answer_to(page, page.get_by_text("Gaps", exact=True).click, PAGES["Good biases"])
    idle = typed(page, EXACT_P, TRIED)
    button(page, "Network and class")()
    fresh = typed(page, "Weight values η", TRIED)
    assert f"η = {TRIED[-1]} come" in page.locator(".biases").inner_text()
    added("A new class with k = 2 on Good biases", fresh, idle)


def added(title: str, fresh: list[float], idle: list[float]) -> None:
    row(
        title,
        duration(median(fresh)),
        f"a rerun of that page with no new curve: {duration(median(idle))}",
        f"the new curves add {at_most(median(fresh) / median(idle) - 1, 1)}",
    )


def main() -> None:
    table("Gaps", "", "Ours", "Baseline", "Ratio")
    against_kd_tree()
    with (
        harness.chromium() as browser,
        harness.running_app() as url,
        timed_page(browser, url) as page,
    ):
        arrive(page, DEFAULT)
        dragging(page)
        new_rows(page)
        new_gaps(page)


if __name__ == "__main__":
    main()
