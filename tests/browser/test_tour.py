"""The tour, presenting and Copy link."""

from playwright.sync_api import expect

from pages.ui.tour.stops import STOPS
from tests.browser.gestures import answered, cell, connect
from tests.browser.harness import go_to, visit
from tests.browser.player import press, sentence
from tests.browser.shell import (
    at_stop,
    choose,
    copied_link,
    is_presenting,
    present,
    present_page,
    scenario_of,
)
from tests.browser.test_gaps import hover_at, readout


def next_stop(page, title):
    """Turn to the next stop, whose subject must lie wholly between the bar and the bottom."""
    number = 1 + [stop.title for stop in STOPS].index(title)
    if number > 1:
        page.keyboard.press("PageDown")
    at_stop(page, number)
    subject = page.locator(STOPS[number - 1].points_at).first
    expect(subject).to_have_css("outline-style", "solid")
    expect(subject).to_be_in_viewport(ratio=0.99)
    bar = page.locator(".tour").bounding_box()
    assert subject.bounding_box()["y"] >= bar["y"] + bar["height"]


def test_every_stop_shows_what_it_says_and_the_drawing_comes_back(page):
    visit(page, "network?network=chain&seed=7")
    connect(page, "X1", "Y3")
    answered(page)
    own = scenario_of(page.url)
    go_to(page, "Start")
    page.get_by_role("button", name="Take the tour").click()

    next_stop(page, "Hidden causes")
    expect(page.locator(".words")).to_contain_text("All that the learner sees")
    press(page, "Hide the inputs")
    expect(page.locator(".input")).to_have_count(4)
    expect(page.locator(".input").first).to_be_visible()
    press(page, "Hide the inputs")

    next_stop(page, "One draw")
    expect(page.locator(".words")).to_contain_text("Each input is off with chance p")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".words")).to_contain_text("An output is on if")
    expect(page.locator("[data-state=failed]")).to_have_count(1)

    next_stop(page, "What can be known")
    expect(sentence(page)).to_contain_text("4 inputs from 44 SEQs, exactly the target")

    next_stop(page, "Blocks")
    expect(page.locator(".blocks .list b")).to_have_text(["Flu", "Cold, Hay fever", "Measles"])
    connect(page, "Cold", "Aches")
    expect(page.locator(".blocks .list b")).to_have_count(4)

    next_stop(page, "Names")
    expect(page.locator(".blocks .steps")).to_contain_text("feed Red eyes: Hay fever")

    next_stop(page, "An SEQ")
    expect(sentence(page)).to_contain_text("How does block D = S(Fever) feed Aches?")
    expect(page.locator(".candidate b")).to_have_text(["NO", "untried"])
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)

    next_stop(page, "A split")
    expect(sentence(page)).to_contain_text("splits: 1 of its 2 inputs feeds Aches")
    press(page, "Next split")
    expect(sentence(page)).to_contain_text("splits: 1 of its 2 inputs feeds Cough")

    next_stop(page, "Counting gives Q_Y")
    page.locator(".st-key-subset").get_by_text("Cough").click()
    expect(page.get_by_text("Y = {Fever, Aches, Cough} is off in")).to_be_in_viewport()

    next_stop(page, "Twins")
    expect(readout(page, "verdict")).to_have_text("Twins")

    next_stop(page, "A bad bias")
    expect(readout(page, "gap")).to_have_text("0")

    page.reload()
    at_stop(page, 10)
    next_stop(page, "Enough rows")
    expect(sentence(page)).to_contain_text("this is not the target")
    choose(page, "Rows", "250 rows")
    expect(sentence(page)).to_contain_text("exactly the target")
    expect(page.locator(".verdict")).to_have_text("Verdict: undecided")
    choose(page, "Rows", "500 rows")
    expect(page.locator(".verdict")).to_have_text("Verdict: certified")

    press(page, "Finish")
    expect(cell(page, "X1", "Y3")).to_have_value("0.5")
    expect(page.locator(".tour")).to_have_count(0)
    assert scenario_of(page.url) == own


def test_a_bare_link_sets_up_its_stop_and_the_keyboard_keeps_its_place(page):
    visit(page, "?tour=5")
    at_stop(page, 5)
    onward = page.get_by_role("button", name="Next", exact=True)
    onward.focus()
    for number in (6, 7):
        page.keyboard.press("Enter")
        at_stop(page, number)
        expect(onward).to_be_focused()
    go_to(page, "Network")
    press(page, "Back to this stop's page")
    expect(sentence(page)).to_contain_text("splits")
    press(page, "Leave the tour")
    expect(cell(page, "Flu", "Fever")).to_be_visible()
    assert scenario_of(page.url).tour is None


def test_presenting_grows_the_type_and_the_mouse_still_lands(page):
    visit(page, "learn?network=chain")
    usual = sentence(page).locator("span").bounding_box()["height"]
    present(page)
    assert sentence(page).locator("span").bounding_box()["height"] >= 1.15 * usual
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)

    present_page(page, "Network")
    connect(page, "X1", "Y3")
    expect(cell(page, "X1", "Y3")).to_have_value("0.5")
    press(page, "↶ Undo")
    answered(page)
    present_page(page, "Good biases")
    hover_at(page, 0.9)
    page.mouse.down()
    page.mouse.up()
    expect(readout(page, "gap")).to_have_text("0.009098")
    assert is_presenting(page)

    page.keyboard.press("f")
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_in_viewport()
    assert not is_presenting(page)


def test_copy_link_owns_up_to_a_table_and_to_a_missing_clipboard(page):
    visit(page, "data")
    copied_link(page)
    expect(page.locator(".notice")).to_contain_text("It cannot carry a table")

    go_to(page, "Sample")
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    press(page, "Copy link")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(page.url)
