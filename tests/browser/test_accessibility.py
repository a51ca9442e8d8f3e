"""The pages on a tablet, light and dark: contrast, names, room and touch."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.gestures import answered, cell, centre, node
from tests.browser.harness import visit, watched_page

WIDE, UPRIGHT = {"width": 1180, "height": 820}, {"width": 820, "height": 1180}
PAPERS = {"light": "rgb(253, 253, 252)", "dark": "rgb(18, 21, 30)"}
FIGURES = ".diagram, .plot, .canvas canvas, .cause"
PAGES = [
    "network",
    "sample",
    "learn?step=22",
    "exercises",
    "polynomials",
    "biases",
    "experiments",
    "data",
]

_SIDEWAYS = """all => all
    .filter(each => !each.matches(".scroller"))
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .filter(each => /auto|scroll/.test(getComputedStyle(each).overflowX))
    .map(each => each.className)"""
_UNSAVED = """all => all
    .filter(each => !each.closest(":has(> .saver)"))
    .map(each => each.getAttribute("class"))"""


@pytest.fixture
def tablet(browser, app_url):
    options = {"viewport": WIDE, "has_touch": True, "reduced_motion": "reduce"}
    with watched_page(browser, app_url, **options) as page:
        yield page


def serious_faults(page):
    return [
        f"{fault['id']}: {place['html']}"
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
        for place in fault["nodes"]
    ]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_has_no_serious_fault_and_saves_each_figure(tablet, path):
    visit(tablet, path)
    expect(tablet.locator(FIGURES).first).to_be_visible()
    assert not tablet.locator(FIGURES).evaluate_all(_UNSAVED)
    for scheme, size in ("light", WIDE), ("dark", UPRIGHT):
        tablet.set_viewport_size(size)
        tablet.emulate_media(color_scheme=scheme)
        expect(tablet.get_by_test_id("stApp")).to_have_css("background-color", PAPERS[scheme])
        assert not serious_faults(tablet), scheme
        assert not tablet.locator("div, section, span").evaluate_all(_SIDEWAYS), size


def test_a_finger_draws_an_edge_even_if_it_sets_off_sideways(tablet):
    visit(tablet, "network")
    (x, y), end = centre(node(tablet, "Input Flu")), centre(node(tablet, "Output Rash"))
    screen = tablet.context.new_cdp_session(tablet)
    moves = [("touchMove", point) for point in [(x + 30, y), (x + 90, y + 9), end]]
    for kind, point in [("touchStart", (x, y)), *moves, ("touchEnd", None)]:
        points = [{"x": point[0], "y": point[1]}] if point else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    answered(tablet)
    expect(cell(tablet, "Flu", "Rash")).to_have_value("0.25")
