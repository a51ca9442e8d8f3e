"""The class gap against a KD-tree search, and how quickly its two pages answer.

Our time starts from empty caches and includes finding the contests. The KD-tree is given the
listed class for free, and only its tables, trees and queries are timed.
"""

from importlib import import_module
from statistics import median
from time import perf_counter, process_time

import numpy as np
from playwright.sync_api import Page
from scipy.spatial import KDTree

from noisyor_core.analysis.enumeration import networks
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.model.classes import NetworkClass
from noisyor_core.model.distribution import silence, subset_products
from noisyor_core.model.network import Floats

BIASES = (np.arange(250) + 0.5) / 250
MOVES = 60

# From each pointer move to the end of the frame that shows it.
_WATCH_FRAMES = """() => {
  window.redraws = [];
  addEventListener("pointermove", ({ timeStamp }) => requestAnimationFrame(() =>
    setTimeout(() => redraws.push(performance.now() - timeStamp))), true);
}"""


def by_kd_tree(etas: Floats) -> Floats:
    products, gaps = subset_products(etas), []
    for p_off in BIASES:
        points = silence(products, p_off).prod(axis=1)[:, 1:]
        distances, _ = KDTree(points).query(points, k=[2], p=np.inf)  # not the point itself
        gaps.append(np.min(distances))
    return np.array(gaps)


def against_kd_tree() -> None:
    chosen, start = NetworkClass(fan_in=3, weights=(0.5,)), process_time()
    ours = class_curve(chosen)(BIASES)
    our_time = process_time() - start
    etas = np.array([[*rows, *[(1,) * 4] * (12 - len(rows))] for rows in networks(chosen, 4)])
    start = process_time()
    theirs = by_kd_tree(etas)
    their_time = process_time() - start
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-15)
    print(
        f"k = 3 at {len(BIASES)} biases: {our_time * 1000:.0f} ms, against {their_time:.1f} s for "
        f"a KD-tree over {len(etas):,} networks: {their_time / our_time:,.0f} times faster"
    )


def drag(page: Page, handle: str, step: tuple[float, float]) -> list[float]:
    """Milliseconds to redraw after each move."""
    box = page.locator(handle).last.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("redraws.length = 0")
    for n in range(1, MOVES + 1):
        page.mouse.move(x + n * step[0], y + n * step[1])
        page.wait_for_function(f"redraws.length >= {n}")
    times = page.evaluate("redraws")
    page.mouse.up()
    page.wait_for_timeout(1000)
    return times


def type_weight(page: Page, text: str, done: str, sign: str) -> float:
    """Milliseconds from Enter until the script `done` holds of the element `sign`."""
    page.get_by_role("textbox", name="Weight values η").fill(text)
    element, start = page.locator(sign).element_handle(), perf_counter()
    page.keyboard.press("Enter")
    page.wait_for_function(done, arg=element)
    elapsed = perf_counter() - start
    page.wait_for_timeout(500)
    return 1000 * elapsed


def new_curves(page: Page) -> None:
    """Type a weight never seen before, then the same with a 0 after it, which the rerun removes."""
    page.get_by_role("button", name="Network and class").click()
    fresh, ordinary = [], []
    for weight in (n / 100 for n in range(31, 40)):
        drawn = f"(root) => root.textContent.includes('η = {weight} (')"
        fresh.append(type_weight(page, f"{weight}", drawn, ".root:has(.biases)"))
        tidied = f"(box) => box.value === '{weight}'"
        ordinary.append(type_weight(page, f"{weight}0", tidied, ".st-key-eta input"))
    print(
        f"a new k = 2 class is drawn after {median(fresh):.0f} ms; a rerun that computes nothing "
        f"takes {median(ordinary):.0f} ms: {median(fresh) / median(ordinary):.1f} times as long"
    )


def in_the_browser() -> None:
    harness = import_module("tests.browser.harness")  # untyped, as tests are
    with (
        harness.running_app() as url,
        harness.chromium() as browser,
        harness.watched_page(browser, url) as page,
    ):
        for path in "polynomials", "biases":
            harness.visit(page, path)
            page.evaluate(_WATCH_FRAMES)
            for name, handle, step in (
                ("p", ".cursor path", (-7, 0)),
                ("α", ".alpha text", (0, 0.7)),
            ):
                times = drag(page, handle, step)
                print(
                    f"dragging {name} on {path}: median {median(times):.0f} ms, "
                    f"95th percentile {np.percentile(times, 95):.0f} ms"
                )
        # A network with no edge lies in every class, so both gaps are computed anew.
        harness.visit(page, "network")
        page.get_by_role("button", name="Blank").click()
        harness.go_to(page, "Good biases")
        new_curves(page)


def main() -> None:
    against_kd_tree()
    in_the_browser()


if __name__ == "__main__":
    main()
