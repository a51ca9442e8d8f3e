"""One step of the Learn page at 12 inputs and 16 outputs, against a rerun with a pyvis iframe."""

from statistics import median, quantiles

from playwright.sync_api import Browser

import noisyor_core
from benchmarks.actions import PAGES
from benchmarks.browser import first_paint, harness, link, running_baseline, timed_page
from benchmarks.report import at_least, duration, row, table, within
from benchmarks.sizes import TENFOLD
from noisyor_core.formats.scenario import Scenario

NETWORK = noisyor_core.random(12, 16, fan_in=3, eta=0.25, seed=2027)
STEPS = 200

# The key goes down as a frame begins, so the wait for that frame is not counted.
_OUR_STEPS = """async (count) => {
  const times = [];
  for (let n = 0; n < count; n++) {
    await new Promise((next) => setTimeout(next, 20));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    times.push(((await stopwatch.painted()) - start) / 1000);
  }
  return times;
}"""

_RERUN_STEPS = """async (count) => {
  const times = [];
  for (let step = 1; step <= count; step++) {
    await new Promise((next) => setTimeout(next, 200));
    const start = performance.now();
    document.querySelector("[data-testid=stButton] button").click();
    await new Promise((drawn, late) => {
      window.onmessage = ({ data }) => data === step && drawn();
      setTimeout(late, 30000, "The iframe was not drawn.");
    });
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""


def our_steps(browser: Browser, url: str, scenario: Scenario) -> list[float]:
    with timed_page(browser, url) as page:
        first_paint(page, link("learn", scenario), PAGES["Learn"])
        page.wait_for_timeout(2000)
        seconds = page.evaluate(_OUR_STEPS, STEPS)
        assert page.locator(".player").get_attribute("data-step") == str(STEPS)
        return seconds


def rerun_steps(browser: Browser) -> list[float]:
    with running_baseline("pyvis_steps") as url, timed_page(browser, url) as page:
        page.goto("/")
        page.frame_locator("iframe").locator("canvas").wait_for()
        return page.evaluate(_RERUN_STEPS, 15)


def main() -> None:
    with harness.chromium() as browser:
        with harness.running_app() as url:
            ours, large = (our_steps(browser, url, each) for each in (Scenario(NETWORK), TENFOLD))
        theirs = rerun_steps(browser)
    table("A step on the Learn page", "", "Median", "95th percentile", "Times faster than pyvis")
    slowest = [duration(quantiles(each, n=20)[-1]) for each in (ours, large, theirs)]
    faster = at_least(median(theirs) / median(ours), 20)
    row("12 inputs, 16 outputs", within(median(ours), 0.016), slowest[0], faster)
    row("40 inputs, 60 outputs", duration(median(large)), slowest[1], "")
    row("A rerun with a pyvis iframe, 12 by 16", duration(median(theirs)), slowest[2], "")


if __name__ == "__main__":
    main()
