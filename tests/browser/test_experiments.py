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
from tests.browser.shell import choose


def runs_done(page):
    status = page.get_by_text(re.compile(r"of [\d,]+ runs$")).inner_text()
    return int(re.search(r"([\d,]+) of", status)[1].replace(",", ""))


def test_a_researcher_stops_a_sweep_repeats_it_and_replays_a_failure(page):
    visit(page, "experiments?sweep=" + quote("rows.runs=50000&rows.rows=100,300"))
    expect(page.get_by_text("Nine runs in ten")).to_be_visible()
    go_to(page, "Network")
    go_to(page, "Experiments")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    settle(page)
    done = runs_done(page)

    page.get_by_role("button", name="Download", exact=False).filter(has_text="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="The table as CSV").click()
    text = download.value.path().read_text()
    first = next(csv.DictReader(text.splitlines()))
    assert int(first["runs"]) == done
    assert CliRunner().invoke(noisyor, shlex.split(first["command"])[1:]).stdout == text
    page.keyboard.press("Escape")

    page.locator("[data-series='Likelihood, aided'] path").first.click(force=True)
    expect(page.get_by_role("combobox", name="Curve and point")).to_have_value(
        "Likelihood, aided: 100 rows"
    )
    page.get_by_role("button", name="Open its first wrong decision").click()
    expect(page.get_by_text("First wrong decision", exact=True)).to_be_visible()
    assert "rows=100" in page.url
    assert "aided=true" in page.url

    go_to(page, "Experiments")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    assert runs_done(page) == done


def test_settings_survive_a_refresh_and_the_figure_can_be_saved(page):
    visit(page, "experiments?sweep=" + quote("rows.runs=1&size.runs=2"))
    page.get_by_text("SEQs against size").click()
    page.get_by_role("textbox", name="Sizes, in outputs").fill("3,9")
    page.keyboard.press("Enter")
    expect(page.get_by_text("SEQs on 9 outputs")).to_be_visible()
    page.reload()
    expect(page.get_by_text("SEQs on 9 outputs")).to_be_visible()
    expect(page.get_by_text("Finished: 2 of 2 runs")).to_be_visible()

    page.get_by_role("checkbox", name="Simple learner").press("Space")
    expect(page.locator("[data-series='Simple learner']")).to_have_count(0)
    figure = ElementTree.parse(saved(page, "cost of SEQs", "SVG"))
    assert len(figure.findall(".//*[@data-series='Block learner']")) == 4


def test_choosing_a_target_does_not_rebuild_the_boxes_below_it(page):
    visit(page, "experiments?sweep=" + quote("rows.runs=1"))
    runs = page.get_by_role("textbox", name="Runs").element_handle()
    choose(page, "Target", "The triangle")
    expect(page.get_by_role("textbox", name="Inputs")).to_have_count(0)
    assert runs.evaluate("(box) => box.isConnected")
