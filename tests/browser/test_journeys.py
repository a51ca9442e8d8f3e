"""A lecturer, a student and a researcher, each from start to end."""

import re

import pytest
from playwright.sync_api import expect

from noisyor_core import Network
from noisyor_core.formats.network_file import dump_network
from tests.browser.harness import go_to, settle, visit, watched_page
from tests.browser.player import press, sentence, step_of
from tests.browser.shell import (
    choose,
    copied_link,
    is_presenting,
    present,
    present_page,
    scenario_of,
)
from tests.browser.student import student_journey
from tests.browser.test_gaps import button, words


def step_until(page, key, pattern):
    while not re.search(pattern, said := sentence(page).inner_text()):
        before = step_of(page)
        page.keyboard.press(key)
        assert step_of(page) == before + 1, said


def test_a_lecturer(page, browser, app_url):
    visit(page, "sample?network=diseases")
    page.get_by_text("One draw", exact=True).click()
    told = page.locator(".words")
    expect(told).to_contain_text("Draw 4.")
    present(page)
    for key, stage in [("PageDown", "Each input"), (" ", "edge"), ("ArrowRight", "An output")]:
        page.keyboard.press(key)
        expect(told).to_contain_text(re.compile(rf"Draw 5\. .*{stage}"))
    press(page, "Hide the inputs")
    expect(page.locator(".input").first).to_be_hidden()
    page.keyboard.press(" ")  # steps, although the button has the focus
    expect(told).to_contain_text("Draw 6. All that the learner sees")

    present_page(page, "Learn")
    expect(sentence(page)).to_contain_text("The inputs are hidden")
    for step, key in enumerate(["ArrowRight", "PageDown", " ", "ArrowDown"], 1):
        page.keyboard.press(key)
        assert step_of(page) == step
    step_until(page, "PageDown", "How does block .*: NO")
    expect(page.locator(".refuting")).to_be_in_viewport(ratio=1)
    press(page, "Next split")
    expect(sentence(page)).to_contain_text("splits")
    menus = page.get_by_role("listbox").or_(page.get_by_role("dialog"))
    for opener in page.get_by_role("combobox", name="Example"), button(page, "Settings"):
        opener.click()
        expect(menus).to_be_visible()
        page.keyboard.press("Escape")
        expect(menus).to_have_count(0)
        before = step_of(page)
        page.keyboard.press("PageDown")
        assert step_of(page) == before + 1
    press(page, "Show the target")
    expect(page.locator(".learned .edge.ghost")).not_to_have_count(0)

    for example, rows in [("Triangle at its bad bias", "20,000"), ("Twins", "500,000")]:
        choose(page, "Example", example)
        expect(sentence(page)).to_contain_text(f"from {rows} draws")
        page.keyboard.press("End")
        expect(page.locator(".verdict")).to_have_text("Verdict: ambiguous")
    assert is_presenting(page)

    for key in ("Home", "o", "o"):
        page.keyboard.press(key)
    step, said, link = step_of(page), sentence(page).inner_text(), copied_link(page)
    assert said.startswith("Adding Y2")
    with watched_page(browser, app_url) as theirs:
        theirs.goto(link)
        expect(sentence(theirs)).to_have_text(said)
        assert step_of(theirs) == step


def test_only_an_f_on_its_own_presents(page):
    page.clock.install()
    visit(page, "sample")
    page.evaluate(
        "() => { asked = 0; document.documentElement.requestFullscreen = () => asked++; }"
    )
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    for typed, asked in ("Big fire", 0), ("fever", 0), ("of", 0), ("f", 1):
        page.keyboard.type(typed)
        page.clock.run_for(1000)
        assert page.evaluate("asked") == asked, typed


def test_a_student(page):
    student_journey(page, "Cough")


def test_a_researcher(page, tmp_path):
    triangle = [[0.5, 0.5, 1], [1, 0.5, 0.5], [0.5, 1, 0.5]]
    network = Network(triangle, p_off=0.6, outputs=["Pump", "Valve", "Alarm"])
    (file := tmp_path / "plant.json").write_text(dump_network(network), encoding="utf-8")
    visit(page, "network")
    button(page, "Open file").click()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("button", name="Output Pump")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Assumptions").click()
    expect(page.get_by_text("No two networks of the class give the same draws")).to_be_visible()
    expect(page.get_by_text("the gap to the closest rival is 0.01")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Find a twin").click()
    expect(page.get_by_text("Your network has no twin")).to_be_visible()

    go_to(page, "Good biases")
    page.get_by_text("Gaps", exact=True).click()
    button(page, "Network gap").click()
    expect(words(page, "band")).to_contain_text("[0.594, 0.884]")
    button(page, "0.2612").click()
    expect(page.locator(".why")).to_contain_text("is a bad bias")
    button(page, "Run the learner on this case").click()
    expect(page).to_have_title(re.compile("^Learn"))
    settle(page)
    press(page, "Last step")
    expect(page.locator(".verdict")).to_have_text("Verdict: ambiguous")
    assert scenario_of(copied_link(page)).network.p_off == pytest.approx(0.2612, abs=1e-4)
