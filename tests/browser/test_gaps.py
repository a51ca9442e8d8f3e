"""The Polynomials and Good biases pages, used with a mouse and a keyboard."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from noisyor_core import Network, compare, example, gap
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.browser.figures import saved, text_of
from tests.browser.gestures import cell
from tests.browser.harness import settle, visit

P_LABEL, ALPHA_LABEL = "p = Pr[input is off]", "α = least gap wanted"


def words(page, dial):
    return page.locator(f'[data-words="{dial}"]')


def button(page, name):
    return page.get_by_role("button", name=name)


def verdict(page):
    return page.locator(".verdict strong")


def choose_rival(page, option):
    button(page, "Choose the rival").click()
    page.get_by_text(option).click()


def type_exact(page, label, text):
    page.get_by_label(f"Exact value of {label}").fill(text)
    page.keyboard.press("Enter")


def hover_at(page, share):
    """Move this far across the first plot, near its lowest grid line."""
    line = page.locator("svg.plot .axes line").first
    expect(line).to_be_attached()
    area = line.bounding_box()
    page.mouse.move(area["x"] + share * area["width"], area["y"] - 4)


def drag_level_to(page, tick):
    page.locator(".handle circle").hover()
    page.mouse.down()
    box = page.locator(".axes .end").get_by_text(tick, exact=True).bounding_box()
    page.mouse.move(400, box["y"] + box["height"] / 2)


def test_words_and_shading_follow_the_hand_before_it_lets_go(page):
    visit(page, "biases?network=chain&p_off=0.6123")
    drag_level_to(page, "10k")
    expect(words(page, "rows")).to_contain_text("With 10,000 rows, the good biases are [0.1")
    page.mouse.up()
    button(page, "Check by simulation").click()
    expect(page.locator("[data-series=Simulated] path")).to_have_count(7)
    expect(words(page, "rows")).to_contain_text("With 10,000 rows")
    figure = text_of(saved(page, "rows", "SVG"))
    assert "10,000 rows" in figure
    assert "Near a bad bias" not in figure

    page.get_by_text("Gaps", exact=True).click()
    expect(words(page, "band")).to_contain_text("[0.594, 0.884]")
    hover_at(page, 0.9)
    page.mouse.down()
    expect(words(page, "p_off")).to_contain_text("gap is 0.009098")
    expect(page).to_have_url(re.compile(r"p_off=0\.9"))  # new frames come, and the drag goes on
    hover_at(page, 0.264)  # near enough to be drawn to the bad bias
    expect(page.locator(".why")).to_contain_text("is a bad bias")
    page.mouse.up()
    expect(page).to_have_url(re.compile("p_off=0.2612038"))
    settle(page)
    drag_level_to(page, "0.0001")
    expect(page.locator("[data-spans] .bar")).to_have_count(2)
    page.mouse.up()

    page.get_by_role("slider", name=P_LABEL).press("ArrowRight")
    page.get_by_label(f"Exact value of {ALPHA_LABEL}").fill("0.02")
    expect(page).to_have_url(re.compile(r"p_off=0\.265"))  # half-typed text outlasts this answer
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"band=0\.02"))
    button(page, "Network gap").click()
    expect(words(page, "band")).to_contain_text("[0.272, 0.902]")
    type_exact(page, P_LABEL, "lots")
    expect(page.get_by_role("alert")).to_contain_text("p must be a number from 0 to 1")
    expect(page.get_by_label(f"Exact value of {P_LABEL}")).to_have_value("0.265")


def test_from_a_bad_bias_to_the_learner_and_to_the_polynomials(page):
    visit(page, "biases")
    button(page, "1/9").click()
    button(page, "Run the learner on this case").click()
    expect(page).to_have_url(re.compile("/learn.*rival="))

    visit(page, "biases")
    page.get_by_text("Every bad bias").click()
    curve = page.locator("[data-series='Fan-in 4 or more'] polyline").last
    expect(curve).to_be_visible()
    settle(page)
    page.evaluate(THREE_FRAMES)  # in which a new chart learns its width, and is drawn again
    page.mouse.click(*curve.evaluate(MIDDLE_OF_LINE))
    expect(page.get_by_text("With η = 0.5 these meet at p = 0.057772, 0.504786")).to_be_visible()
    expect(page.locator(".why")).to_contain_text("(p + (1−p)·1/16) (p + (1−p)·1/4)⁶ =")
    button(page, "See their polynomials").click()
    expect(verdict(page)).to_have_text("Told apart, except at p = 0.057772, 0.504786")
    expect(page.get_by_text("Magnified at p = 0.504786", exact=True)).to_be_visible()

    visit(page, "biases")
    page.get_by_text("Map of p and η").click()
    page.locator(".scatterlayer .trace").last.locator(".point").nth(39).click(force=True)  # η = ½
    expect(page.get_by_text("The closest pair at p = 0.261204")).to_be_visible()


THREE_FRAMES = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
MIDDLE_OF_LINE = """(line) => {
  const { x, y } = line.points[19].matrixTransform(line.getScreenCTM());
  return [x, y];
}"""


def test_picking_outputs_and_rivals(page):
    visit(page, "polynomials")
    expect(verdict(page)).to_have_text("Told apart on these outputs")
    choose_rival(page, "Find a twin")
    expect(page.get_by_text("Your network has no twin")).to_be_visible()
    choose_rival(page, "Triangle and star: alike")
    expect(words(page, "p_off")).to_contain_text("0.02596 apart")
    expect(page.locator(".factor.matched")).to_have_count(0)
    button(page, "Y3").click()
    expect(page.locator(".factor.matched")).to_have_count(4)
    expect(words(page, "p_off")).to_contain_text("exactly the same")
    page.get_by_text("Two biases").click()
    expect(page.get_by_text("vanishes only at p₁ = 0.1111, p₂ = 0.1111").first).to_be_visible()
    page.get_by_text("Two biases").click()

    button(page, "Edit the rival").click()
    button(page, "Start from a copy").click()
    expect(verdict(page)).to_have_text("Equivalent")
    settle(page)
    cell(page, "X1", "Y1").fill("1/2")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_have_text("Told apart")
    button(page, "Undo").click()
    expect(verdict(page)).to_have_text("Equivalent")


def test_a_twin_is_found_and_names_stay_text(page):
    names = ["<b>$x_1$</b>", "a\\b{%"]
    network = Network([[0.25, 1], [0.5, 0.25], [1, 0.5]], inputs=[*names, "c"], outputs=names)
    visit(page, f"polynomials?{urlencode(scenario_to_query(Scenario(network)))}")
    choose_rival(page, "Find a twin")
    expect(page).to_have_url(re.compile("rival="))
    expect(verdict(page)).to_have_text("Twins")
    expect(button(page, names[0])).to_be_visible()
    expect(page.locator(".factor small", has_text=names[0])).to_have_count(1)


def test_two_results_work_side_by_side_with_no_host_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    results = gap(network=example("triangle")), compare(example("triangle"), example("star"))
    page.set_content("".join(each._repr_html_() for each in results))
    button(page, "1/9").first.click()
    expect(words(page, "p_off").first).to_contain_text("a bad bias")
    expect(words(page, "p_off").last).to_contain_text("At p = 0.5")
    expect(button(page, "Run the learner")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
