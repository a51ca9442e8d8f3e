"""The Your data page, as a user meets it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from noisyor_core import example, sample
from noisyor_core.formats.table import dump_table
from noisyor_core.model.random_networks import random_free_network
from tests.browser.harness import go_to, settle, visit, watched_page
from tests.browser.shell import saved_file

NAMES = ["<b>Fever</b>", "$x_1$", "Sneezing", "Red eyes", "Rash", "Secret ache"]


def upload(page, content, name="ward.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def show(page, part):
    page.get_by_role("radio", name=part, exact=True).click()


def test_causes_are_named_and_explain_a_row(page):
    visit(page, "data")
    expect(page.get_by_test_id("stAlert")).to_contain_text("free learner found 5 hidden causes")
    page.get_by_role("textbox", name="Name of cause 1").fill("Flu")
    page.get_by_role("textbox", name="Name of cause 2").fill("<i>Cold")
    saved = Path(saved_file(page, "Learned network").path()).read_text(encoding="utf-8")
    assert [each["name"] for each in json.loads(saved)["inputs"][:2]] == ["Flu", "<i>Cold"]

    third = page.get_by_role("textbox", name="Name of cause 3")
    third.fill("Flu")
    third.press("Enter")
    expect(page.get_by_text("2 inputs are named")).to_be_visible()
    expect(third).to_have_value("Cause 3")

    show(page, "Explain a row")
    page.get_by_role("textbox", name="Row", exact=True).fill("3,999")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Row 3999:")).to_be_visible()
    page.locator(".row-list button").last.click()
    expect(page.get_by_text("Row 4001:")).to_be_visible()
    expect(page.locator(".chance-line", has_text="<i>Cold")).to_be_visible()


def test_an_upload_is_learned_kept_private_and_stepped_through(page, browser, app_url):
    visit(page, "data")
    upload(page, dump_table(sample(example("diseases"), 3_000, seed=2), NAMES))
    expect(page.locator(".link-line", has_text="<b>Fever</b>").first).to_be_visible()
    expect(page.get_by_test_id("stAlert")).to_contain_text("Certified")

    show(page, "The search")
    page.get_by_role("button", name="Step through it").click()
    expect(page).to_have_title("Learn · Noisy-OR Explorer")
    expect(page.get_by_text("ward.csv").first).to_be_visible()
    with watched_page(browser, app_url) as stranger:
        visit(stranger, page.url.removeprefix(f"{app_url}/"))
        expect(stranger.get_by_text("ward.csv")).to_have_count(0)
        go_to(stranger, "Your data")
        expect(stranger.get_by_text("4,000 rows of 11 outputs")).to_be_visible()
        expect(stranger.get_by_text("ward.csv")).to_have_count(0)

    go_to(page, "Your data")
    expect(page.get_by_text("3,000 rows of 6 outputs")).to_be_visible()
    page.get_by_role("button", name="Remove this table").click()
    expect(page.get_by_text("ward.csv")).to_have_count(0)


def test_the_reader_asks_and_a_long_search_stops(page):
    visit(page, "data")
    upload(page, b"a,b,c\n1,2,0\n2,,1\n1,1,0\n2,2,7\n2,1,1\n")
    page.get_by_role("button", name="Leave out c").click()
    page.get_by_role("button", name="2 means on").click()
    expect(page.get_by_text("5 rows of 2 outputs, with 1 unknown cell")).to_be_visible()

    network = random_free_network(200, 600, seed=0)
    upload(page, dump_table(sample(network, 8_000, seed=0), network.outputs), "second.csv")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("radio", name="second.csv")).to_be_checked()
    page.get_by_role("button", name="Stop the search").click()
    expect(page.get_by_role("button", name="Search again")).to_be_visible()
    settle(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)
