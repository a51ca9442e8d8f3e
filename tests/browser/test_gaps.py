"""The Polynomials and Good biases pages, used with a mouse and a keyboard."""

import re
import time
from urllib.parse import urlencode

from playwright.sync_api import expect

from noisyor_core import Network
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.browser.harness import go_to, settle, visit

P_LABEL, ALPHA_LABEL = "p = Pr[input is off]", "α = least gap wanted"


def readout(page, name):
    return page.locator(f'[data-readout="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name)


def type_exact(page, label, text):
    page.get_by_label(f"Exact value of {label}").fill(text)
    page.keyboard.press("Enter")


def hover_at(page, p_off):
    """Move to this bias near the foot of the page's last plot."""
    area = page.locator("svg.plot .axes").last.locator("line").first.bounding_box()
    page.mouse.move(area["x"] + p_off * area["width"], area["y"] - 4)


def test_read_outs_follow_p_and_alpha_before_the_mouse_is_released(page):
    visit(page, "biases?network=chain")
    expect(readout(page, "gap")).to_have_text("0.0102")
    expect(readout(page, "ends")).to_have_text("[0.593508, 0.883906]")
    hover_at(page, 0.9)
    page.mouse.down()
    expect(readout(page, "gap")).to_have_text("0.009098")
    expect(readout(page, "good")).to_contain_text("not α-good")
    hover_at(page, 0.264)  # near enough to be drawn to the bad bias
    expect(readout(page, "why")).to_contain_text("A bad bias")
    assert "p_off" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("p_off=0.2612038"))

    page.locator(".alpha text").hover()
    page.mouse.down()
    page.mouse.move(400, page.locator(".axes text", has_text="0.0001").bounding_box()["y"] + 8)
    expect(page.locator(".plot .good .bar")).to_have_count(2)
    assert "band" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("band="))

    type_exact(page, ALPHA_LABEL, "0.02")
    button(page, "Network gap").click()
    expect(readout(page, "ends")).to_have_text("[0.271689, 0.901915]")
    type_exact(page, P_LABEL, "lots")
    expect(page.get_by_role("alert")).to_contain_text("must be a number from 0 to 1")
    expect(page.get_by_label(f"Exact value of {P_LABEL}")).to_have_value("0.261204")


def test_from_the_bad_bias_to_the_polynomials_the_learner_and_back(page):
    visit(page, "biases")
    button(page, "1/9").click()
    expect(readout(page, "rows")).to_have_text("infinitely many rows")
    button(page, "See their polynomials").click()
    expect(readout(page, "verdict")).to_have_text("Told apart, except at p = 1/9")
    expect(readout(page, "gap")).to_have_text("0")
    go_to(page, "Good biases")
    button(page, "Run the learner on this case").click()
    expect(page).to_have_url(re.compile("/learn"))
    expect(button(page, "Next split")).to_be_visible()
    page.keyboard.press("End")
    expect(page.get_by_text("Verdict: ambiguous")).to_be_visible()
    go_to(page, "Good biases")
    expect(page.get_by_text("The closest pair at p = 1/9")).to_be_visible()
    button(page, "Earlier networks").click()
    button(page, "Diseases and symptoms").click()
    expect(page).to_have_url(re.compile("network=diseases"))


def test_twins_a_class_too_large_and_the_map(page):
    visit(page, "biases?network=broken-tie")
    expect(page.get_by_text("This class has twins")).to_be_visible()
    expect(page.locator(".closest .diagram")).to_have_count(2)
    button(page, "Network gap").click()
    expect(page.get_by_text("Its other outputs break the tie")).to_be_visible()

    visit(page, "biases?fan_in=4&eta=0.25,0.5,0.75&class=per-input")
    expect(page.locator(".note")).to_contain_text("321,126,496 networks")
    button(page, "Show a bound").click()
    expect(page.locator(".note")).to_contain_text("An upper bound, not a gap")
    expect(page.locator(".plot .bound").first).to_be_visible()

    visit(page, "biases")
    page.get_by_text("Map of p and η").click()
    mark = page.locator(".scatterlayer .trace").last.locator(".point").nth(39)  # η = ½
    mark.click(force=True)
    expect(page.get_by_text("The closest pair at p = 0.261204")).to_be_visible()


def test_picking_outputs_and_rivals(page):
    visit(page, "polynomials")
    expect(readout(page, "verdict")).to_have_text("Told apart on these outputs")
    button(page, "Find a twin").click()
    expect(page.get_by_text("Your network has no twin")).to_be_visible()
    button(page, "Example pairs").click()
    page.get_by_text("Triangle and star: alike").click()
    expect(readout(page, "gap")).to_have_text("0.02596")
    expect(page.locator(".katex-mathml").first).to_contain_text(r"\tfrac{3375}{4096}p^{3}")
    button(page, "Y3").click()
    expect(page.get_by_text("for Y = {Y1, Y2}")).to_be_visible()
    expect(page.get_by_text("this Y 0", exact=True)).to_be_visible()

    page.get_by_label(P_LABEL, exact=True).focus()
    for _ in range(20):
        page.keyboard.press("ArrowRight")
    expect(readout(page, "gap")).to_have_text("0.0362")
    expect(page).to_have_url(re.compile(r"p_off=0\.6&"))

    button(page, "Edit the rival").click()
    button(page, "Start from a copy").click()
    expect(readout(page, "verdict")).to_have_text("Equivalent")
    settle(page)
    page.get_by_test_id("data-grid-canvas").dblclick(position={"x": 130, "y": 52}, force=True)
    page.locator("#portal textarea").fill("1/2")
    page.keyboard.press("Enter")
    expect(readout(page, "verdict")).to_have_text("Told apart")


def test_a_twin_is_found_and_names_stay_text(page):
    names = ["<b>$x_1$</b>", "a\\b{%"]
    network = Network([[0.25, 1], [0.5, 0.25], [1, 0.5]], inputs=[*names, "c"], outputs=names)
    query = urlencode(scenario_to_query(Scenario(network)))
    visit(page, f"polynomials?{query}")
    button(page, "Find a twin").click()
    expect(page).to_have_url(re.compile("rival="))
    expect(readout(page, "verdict")).to_have_text("Twins")
    expect(button(page, names[0])).to_be_visible()
    expect(page.locator(".katex")).to_have_count(2)
    expect(page.locator(".katex-error")).to_have_count(0)


def test_half_typed_text_outlasts_the_answer_to_an_earlier_move(page):
    visit(page, "biases?network=chain")
    box = page.get_by_label(f"Exact value of {ALPHA_LABEL}")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)  # so that the move is reported only after the typing
    page.get_by_role("slider", name=P_LABEL).press("ArrowRight")
    box.fill("0.02")
    page.clock.resume()
    expect(page).to_have_url(re.compile("p_off="))
    settle(page)
    box.press("Enter")
    expect(page).to_have_url(re.compile("band=0.02"))
