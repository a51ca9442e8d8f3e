import csv
import re
import shlex
from urllib.parse import quote
from xml.etree import ElementTree

from click.testing import CliRunner
from playwright.sync_api import expect

from noisyor_core.cli import noisyor
from tests.browser.figures import saved
from tests.browser.harness import go_to, settle, visit
from tests.browser.shell import choose, saved_file


def runs_done(page):
    status = page.get_by_text(re.compile(r"of [\d,]+ runs, on")).inner_text()
    return int(re.search(r"([\d,]+) of", status)[1].replace(",", ""))


def test_a_researcher_stops_a_sweep_repeats_it_and_replays_a_failure(page):
    visit(page, "experiments?sweep=" + quote("rows.runs=50000&rows.rows=100,300"))
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("Nine runs in ten")).to_be_visible()
    go_to(page, "Network")
    go_to(page, "Experiments")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run more")).to_be_visible()
    expect(page.get_by_text("Running:")).to_have_count(0)
    settle(page)
    done = runs_done(page)

    text = saved_file(page, "The whole table").path().read_text("utf-8-sig")
    first = next(csv.DictReader(text.splitlines()))
    assert int(first["runs"]) == done
    assert CliRunner().invoke(noisyor, shlex.split(first["command"])[1:]).stdout == text

    # At 100 rows the two curves may share a point, depending on how many runs were made.
    page.locator("[data-series='Likelihood'] path").last.click(force=True)
    point = page.get_by_role("combobox", name="Curve and point")
    expect(point).to_have_value("Likelihood: 300 rows")
    page.get_by_role("button", name="Open its first wrong decision").click()
    expect(page).to_have_url(re.compile(r"/learn\?.*rows=300.*step=-?\d"))

    go_to(page, "Experiments")
    expect(page.get_by_role("button", name="Run more")).to_be_visible()
    assert runs_done(page) == done


def test_run_takes_what_was_just_typed_and_the_figure_can_be_saved(page):
    visit(page, "experiments?sweep=" + quote("rows.runs=1&size.runs=20"))
    choose(page, "Experiment", "Questions against size")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("textbox", name="Sizes, in outputs").fill("3,9")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("questions on 9 outputs")).to_be_visible()
    assert "sizes%3D3%2C9" in page.url

    page.get_by_role("checkbox", name="Simple learner").press("Space")
    expect(page.locator("[data-series='Simple learner']")).to_have_count(0)
    figure = ElementTree.parse(saved(page, "cost of SEQs", "SVG"))
    assert len(figure.findall(".//*[@data-series='Block learner']")) == 2
