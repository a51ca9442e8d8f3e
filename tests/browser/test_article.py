"""The article as a reader meets it, from a disk and in the app. Outside requests are blocked."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from noisyor_core import example, site
from noisyor_core.views.article.figures import FIGURES
from tests.browser.figures import saved_rows
from tests.browser.harness import go_to, settle, visit, watched_page

PHONE = {"width": 390, "height": 800}

# Moves every control of every figure, and lists the figures in which something never changed.
_STILL = """figures => figures.filter((figure) => {
    const picture = () => figure.querySelector(".picture").innerHTML;
    const moves = (act) => { const before = picture(); act(); return picture() !== before; };
    const click = (each) => each.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const slide = (each) => {
        each.value = each.value === each.max ? 0 : each.max;
        each.dispatchEvent(new Event("input"));
    };
    const all = (selector) => [...figure.querySelectorAll(selector)];
    const buttons = all("button.primary, [aria-pressed=false], [data-dial]");
    const tried = [
        ...buttons.map((each) => moves(() => click(each))),
        ...all("input").map((each) => moves(() => slide(each))),
    ];
    return !tried.length || tried.includes(false) || /NaN|undefined/.test(picture());
}).map((figure) => figure.id)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("web") / "a course" / "week 3"
    return site(place, {"The chain": example("chain")}).parent


@pytest.fixture
def offline(browser, folder):
    with watched_page(browser, folder.as_uri(), reduced_motion="reduce") as page:
        yield page


def serious_faults(page):
    found = Axe().run(page, options={"preload": False})  # it cannot fetch styles from a disk
    return [
        f"{fault['id']}: {place['html']}"
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
        for place in fault["nodes"]
    ]


def read_by_keyboard(page):
    page.locator("#figure-evidence").get_by_role("button", name="Fever").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#figure-evidence .input").first).to_contain_text("61%")
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#figure-evidence .input").first).to_contain_text("35%")
    expect(page.locator("#figure-evidence .input").last).to_contain_text("100%")

    proof = page.locator("#figure-lemma-3-1")
    proof.get_by_role("button", name="Next").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(proof.locator("[aria-current=step]")).to_contain_text("Take a stranger")
    expect(proof.locator(".says")).to_contain_text("4 → 3.")

    page.locator("#figure-crossing").get_by_role("slider").press("Home")
    for _ in range(11):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#figure-crossing .says")).to_contain_text("No table can tell them apart")

    page.locator("#polynomials summary").first.press("Enter")
    expect(page.locator("#polynomials details[open]")).to_contain_text("Not so.")

    page.locator("#rows [data-term=oracle]").first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("a helper who knows the target")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    page.locator("#rows [data-symbol=α]").last.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("The smallest gap")


def test_from_a_disk_it_works_by_keyboard_on_a_phone_in_the_dark_and_in_print(offline, folder):
    offline.goto((folder / "index.html").as_uri())
    read_by_keyboard(offline)
    assert not serious_faults(offline)
    offline.set_viewport_size(PHONE)
    offline.emulate_media(color_scheme="dark")
    expect(offline.locator("body")).to_have_css("background-color", "rgb(18, 21, 30)")
    assert offline.locator("figure").count() == len(FIGURES)
    assert not offline.locator("figure:has(.picture)").evaluate_all(_STILL)
    offline.locator("#figure-search").get_by_role("button", name="Step").click()
    expect(offline.locator("#figure-search")).to_contain_text("A cause is born")
    offline.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    assert not serious_faults(offline)
    offline.emulate_media(media="print")
    expect(offline.locator(".steps > li:visible")).to_have_count(20)
    expect(offline.locator(".control:visible")).to_have_count(0)


def test_the_lesson_leads_to_a_figure_alone_and_a_scenario_has_its_page(offline, folder):
    offline.goto((folder / "lesson.html").as_uri())
    offline.get_by_role("link", name="Theorem 4.2").click()
    offline.get_by_role("button", name="Next").wait_for()
    offline.keyboard.press("PageDown")
    expect(offline.locator(".says")).to_contain_text("The red stretches")
    offline.get_by_role("link", name="Finding hidden causes").click()
    expect(offline.locator("#figure-theorem-4-2")).to_be_in_viewport()
    offline.get_by_role("link", name="The chain").click()
    expect(offline.locator(".view:has(svg)")).to_have_count(4)
    assert not serious_faults(offline)


def test_in_the_app_a_stored_tour_opens_its_chapter_and_an_example_its_page(page):
    visit(page, "learn?tour=10&network=chain")
    expect(page.get_by_role("heading", name="Good and bad biases")).to_be_in_viewport()
    read_by_keyboard(page)
    assert not serious_faults(page)
    assert ["Flu", "35%", "input chance"] in saved_rows(page, "Reasoning back to the causes")
    page.get_by_role("link", name="Blocks and names").click()
    expect(page.get_by_role("heading", name="Blocks and names")).to_be_in_viewport()
    page.get_by_role("link", name="Step through the whole run").click()
    expect(page).to_have_url(re.compile(r"/learn\?.*oracle=exact"))
    settle(page)
    go_to(page, "Article")
    expect(page.get_by_role("heading", name="The learner")).to_be_in_viewport()
