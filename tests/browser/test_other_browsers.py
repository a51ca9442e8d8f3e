"""A smoke test in Firefox and WebKit: draw an edge, drag a dial, and step the learner."""

import shutil

import pytest

from tests.browser import others
from tests.browser.shell import scenario_of

RIGHT_ARROW = "\ue014"
IDLE = "find('[data-test-script-state=notRunning]:not([data-unanswered])').length"
# Found by hit tests alone, as WebKit's rectangles are wrong under the zoom of Present.
SPOT = """(() => {
  const [element] = find("%s");
  const hits = [];
  for (let x = 0; x < innerWidth; x += 9)
    for (let y = 0; y < innerHeight; y += 9)
      if (element.getRootNode().elementsFromPoint(x, y).includes(element)) hits.push([x, y]);
  return hits.length && [0, 1].map((n) => hits.reduce((sum, hit) => sum + hit[n], 0) / hits.length);
})()"""
# A script may not enter full screen, so this enlarges the views as Present does.
ENLARGE = """document.head.insertAdjacentHTML(
  "beforeend", "<style>.stBidiComponent:not(.st-key-tools *) { zoom: 1.2 }</style>")"""


def spot(browser, selector):
    browser.wait_for(f'find("{selector}").length && {IDLE}')
    return browser.wait_for(SPOT % selector)


@pytest.mark.parametrize(
    ("driven", "programs"),
    [(others.firefox, ["firefox-esr"]), (others.webkit, ["WebKitWebDriver", "xvfb-run"])],
    ids=["firefox", "webkit"],
)
def test_the_pages_follow_the_hand_when_enlarged(app_url, driven, programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"{' and '.join(missing)} not installed")
    with driven() as browser:
        browser.go(f"{app_url}/network?network=chain")
        browser.value(ENLARGE)
        browser.drag(
            *(spot(browser, f"[aria-label='{name}']") for name in ("Input X1", "Output Y3"))
        )
        link = browser.wait_for("location.search.includes('network=z') && location.href")
        network = scenario_of(link).network
        assert (network.eta.shape, network.eta[0, 2]) == ((4, 3), 0.5)

        browser.go(f"{app_url}/biases?p_off=0.9&rows=100")
        browser.value(ENLARGE)
        browser.drag(spot(browser, ".plot.draggable"))
        link = browser.wait_for("!location.search.includes('p_off=0.9') && location.href")
        # The picture's middle, which the labels of its left axis move a little.
        assert scenario_of(link).network.p_off == pytest.approx(0.46, abs=0.04)

        browser.go(f"{app_url}/learn")
        browser.wait_for("find('.player[data-step]').length")
        browser.press(RIGHT_ARROW)
        browser.wait_for("location.search.includes('step=1')")
        assert not browser.value("find('[data-testid=stException]').length")
