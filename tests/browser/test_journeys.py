"""A lecturer, a student and a researcher, each from start to end."""

import csv
import re
import shlex
from xml.etree import ElementTree

from click.testing import CliRunner
from playwright.sync_api import expect

from noisyor_core import Network
from noisyor_core.cli import noisyor
from noisyor_core.formats.network_file import dump_network
from tests.browser.figures import saved
from tests.browser.gestures import cell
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
from tests.browser.test_gaps import button, readout


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value


def step_until(page, key, pattern):
    while not re.search(pattern, said := sentence(page).inner_text()):
        before = step_of(page)
        page.keyboard.press(key)
        assert step_of(page) == before + 1, said


def test_a_lecturer(page, browser, app_url, tmp_path):
    visit(page, "sample?network=diseases")
    present(page)
    words = page.locator(".words")
    for key, stage in [("PageDown", "Each input"), (" ", "edge"), ("ArrowRight", "An output")]:
        page.keyboard.press(key)
        expect(words).to_contain_text(re.compile(rf"Draw 5\. .*{stage}"))
    press(page, "Hide the inputs")
    expect(page.locator(".input").first).to_be_hidden()
    page.keyboard.press(" ")  # steps, although the button has the focus
    expect(words).to_contain_text("Draw 6. All that the learner sees")

    present_page(page, "Learn")
    expect(sentence(page)).to_contain_text("The inputs are hidden")
    for step, key in enumerate(["ArrowRight", "PageDown", " ", "ArrowDown"], 1):
        page.keyboard.press(key)
        assert step_of(page) == step
    step_until(page, "PageDown", "How does block .*: NO")
    expect(page.locator(".refuting th")).to_have_text("✕ Fever, Aches")
    expect(page.locator(".refuting")).to_be_in_viewport(ratio=1)
    press(page, "Next split")
    expect(sentence(page)).to_contain_text("Block D splits")
    page.keyboard.press("PageUp")
    expect(sentence(page)).to_contain_text("Candidate 2 of 2: YES")
    press(page, "Target")
    expect(page.locator(".learned .edge.ghost")).not_to_have_count(0)

    for example, rows in [("Triangle at its bad bias", "20,000"), ("Twins", "500,000")]:
        choose(page, "Example", example)
        expect(sentence(page)).to_contain_text(f"from {rows} draws")
        page.keyboard.press("End")
        expect(page.locator(".verdict")).to_have_text("Verdict: ambiguous")
        expect(page.locator(".note figcaption")).to_have_text(["Learned", "Rival"])
        expect(page.locator(".note li").first).to_be_in_viewport(ratio=1)
    assert is_presenting(page)

    for key in ("Home", "o", "o"):
        page.keyboard.press(key)
    step, said, link = step_of(page), sentence(page).inner_text(), copied_link(page)
    assert said.startswith("Adding Y2")
    page.mouse.move(900, 400)
    downloaded(page, "Replay file").save_as(replay := tmp_path / "replay.html")
    with watched_page(browser, app_url) as theirs:
        theirs.goto(link)
        expect(sentence(theirs)).to_have_text(said)
        assert step_of(theirs) == step
        theirs.goto("about:blank")
        theirs.context.set_offline(True)
        theirs.goto(replay.as_uri())
        for _ in range(step):
            theirs.keyboard.press("PageDown")
        expect(sentence(theirs)).to_have_text(said)


def test_a_student(page):
    student_journey(page, "Cough")


def test_a_researcher(page, tmp_path, monkeypatch):
    triangle = [[0.5, 0.5, 1], [1, 0.5, 0.5], [0.5, 1, 0.5]]
    network = Network(triangle, p_off=0.6, outputs=["Pump", "Valve", "Alarm"])
    (file := tmp_path / "plant.json").write_text(dump_network(network), encoding="utf-8")
    visit(page, "network")
    button(page, "Open file").click()
    page.locator("input[type=file]").set_input_files(file)
    expect(cell(page, "X1", "Pump")).to_have_value("0.5")
    page.keyboard.press("Escape")
    button(page, "Assumptions").click()
    expect(page.get_by_text("The class has unique polynomials")).to_be_visible()
    expect(page.get_by_text("for any α up to 0.01.")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Find a twin").click()
    expect(page.get_by_role("dialog")).to_contain_text("No. Nothing else in its class")
    page.keyboard.press("Escape")

    go_to(page, "Good biases")
    button(page, "Network gap").click()
    expect(readout(page, "ends")).to_have_text("[0.593508, 0.883906]")
    expect(readout(page, "measure")).to_have_text("0.2904")
    expect(readout(page, "rows")).to_have_text(re.compile(r"^[\d,]+ rows$"))
    button(page, "0.2612").click()
    expect(readout(page, "why")).to_contain_text("same draws on {Pump, Valve, Alarm}")
    expect(page.locator(".closest .diagram")).to_have_count(2)
    expect(readout(page, "rows")).to_have_text("infinitely many rows")
    page.wait_for_url(lambda link: scenario_of(link).network.p_off < 0.3)

    go_to(page, "Experiments")
    choose(page, "Target", "Your own network")
    page.get_by_role("textbox", name="Runs").fill("5000")
    page.keyboard.press("Enter")
    progress = page.get_by_text(re.compile(r"^(Running|Stopped): [1-9][\d,]* of 5,000 runs"))
    expect(progress).to_contain_text("Running")
    press(page, "Stop")
    expect(progress).to_contain_text("Stopped")
    settle(page)
    kept = progress.inner_text()

    button(page, "Open its first wrong decision").click()
    expect(page.locator(".flag")).to_have_text("First wrong decision")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".flag")).to_have_count(0)
    step_until(page, "ArrowRight", "^Done")
    expect(sentence(page)).to_contain_text("this is not the target")

    go_to(page, "Experiments")
    expect(progress).to_have_text(kept)
    figure = ElementTree.parse(saved(page, "recovery", "SVG"))
    assert figure.findall(".//*[@data-series='Likelihood']")
    button(page, "Download").filter(has_text="Download").click()
    table = downloaded(page, "The table as CSV").path().read_text(encoding="utf-8")
    target = downloaded(page, "which the command reads")
    target.save_as(tmp_path / target.suggested_filename)
    monkeypatch.chdir(tmp_path)
    first = next(csv.DictReader(table.splitlines()))
    assert kept.startswith(f"Stopped: {int(first['runs']):,} of")
    assert CliRunner().invoke(noisyor, shlex.split(first["command"])[1:]).stdout == table
