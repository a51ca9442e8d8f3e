"""One step of the Learn page at 12 inputs and 16 outputs, against a rerun with a pyvis iframe."""

from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

import noisyor_core
from noisyor_core.formats.scenario import Scenario, scenario_to_query

NETWORK = noisyor_core.random(12, 16, fan_in=3, eta=0.25, seed=2027)

# The key goes down as a frame begins, and the message arrives once that frame is painted.
_OUR_STEPS = """async (count) => {
  const times = [];
  for (let n = 0; n < count; n++) {
    await new Promise((next) => setTimeout(next, 20));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    const { port1, port2 } = new MessageChannel();
    await new Promise((painted) => { port1.onmessage = painted; port2.postMessage(0); });
    times.push(performance.now() - start);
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
    times.push(performance.now() - start);
  }
  return times;
}"""


def main() -> None:
    harness = import_module("tests.browser.harness")  # untyped, as tests are
    with harness.chromium() as browser:
        with harness.running_app() as url, harness.watched_page(browser, url) as page:
            harness.visit(page, "learn?" + urlencode(scenario_to_query(Scenario(NETWORK))))
            page.locator(".player .sentence").wait_for()
            ours = page.evaluate(_OUR_STEPS, 400)
            assert page.locator(".player").get_attribute("data-step") == "400"
        baseline = Path(__file__).with_name("pyvis_rerun_app.py")
        with harness.running_script(baseline) as url, harness.watched_page(browser, url) as page:
            page.goto("/")
            page.frame_locator("iframe").locator("canvas").wait_for()
            theirs = page.evaluate(_RERUN_STEPS, 30)
    for name, times in [("The player", ours), ("A rerun with a pyvis iframe", theirs)]:
        print(f"{name}: median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms")
    print(f"A step is {median(theirs) / median(ours):.0f} times faster.")


if __name__ == "__main__":
    main()
