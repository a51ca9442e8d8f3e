"""The Your data page, as a user meets it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from noisyor_core import example, sample
from noisyor_core.formats.table import dump_table
from tests.browser.harness import go_to, visit, watched_page

NAMES = ["<b>Fever</b>", "$x_1$", "Sneezing", "Red eyes", "Rash", "Secret ache"]


def upload(page, content, name="ward.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def verdict(page):
    return page.get_by_test_id("stAlert")


def test_each_example_shows_its_verdict_and_its_picture(page):
    visit(page, "data")
    expect(verdict(page)).to_contain_text("Certified")
    expect(page.locator(".diagram .input")).to_have_count(4)
    expect(page.get_by_text("95% interval")).to_have_count(3)

    page.get_by_text("Only 250 patients").click()
    expect(verdict(page)).to_contain_text("Undecided")
    expect(page.locator(".edge.doubted").first).to_be_attached()
    expect(page.get_by_role("listitem").filter(has_text="rows would tell").first).to_be_visible()

    page.get_by_text("Two explanations").click()
    expect(verdict(page)).to_contain_text("Ambiguous")
    expect(page.locator(".diagram .input")).to_have_count(4 + 1)

    page.get_by_text("break a rule").click()
    expect(verdict(page)).to_contain_text("more weights")
    expect(page.get_by_text("Observed: both on")).to_be_visible()


def test_an_upload_is_learned_kept_private_and_stepped_through(page, browser, app_url):
    visit(page, "data")
    upload(page, dump_table(sample(example("diseases"), 3_000, seed=2), NAMES))
    expect(page.get_by_text("3,000 rows of 6 outputs")).to_be_visible()
    expect(page.locator(".diagram .output", has_text="<b>Fever</b>")).to_be_visible()

    bias = page.get_by_role("textbox", name="input is off")
    bias.fill("seven")
    bias.press("Enter")
    expect(verdict(page)).to_contain_text("must be a number from 0 to 1")
    bias.fill("0.7")
    bias.press("Enter")
    expect(page.get_by_text("95% interval")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the network").click()
    network = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))
    assert (network["outputs"], network["p_off"], len(network["inputs"])) == (NAMES, 0.7, 4)

    page.get_by_role("button", name="Step through it").click()
    expect(page.get_by_text("ward.csv").first).to_be_visible()
    expect(page).to_have_title("Learn · Noisy-OR Explorer")
    with watched_page(browser, app_url) as stranger:
        visit(stranger, page.url.removeprefix(f"{app_url}/"))
        expect(stranger.get_by_text("ward.csv")).to_have_count(0)
        go_to(stranger, "Your data")
        expect(stranger.get_by_text("4,000 rows of 6 outputs")).to_be_visible()
        expect(stranger.get_by_text("ward.csv")).to_have_count(0)

    go_to(page, "Your data")
    expect(page.get_by_text("3,000 rows of 6 outputs")).to_be_visible()
    expect(bias).to_have_value("0.7")
    page.get_by_role("button", name="Remove this table").click()
    expect(page.get_by_text("ward.csv")).to_have_count(0)


def test_the_reader_asks_and_never_guesses(page):
    visit(page, "data")
    upload(page, b"a,b\n1,2\n2,\n1,1\n2,2\n")
    page.get_by_role("button", name="2 means on").click()
    page.get_by_role("button", name="Leave out rows with a blank").click()
    expect(page.get_by_text("3 rows of 2 outputs")).to_be_visible()
    expect(verdict(page)).to_contain_text("Undecided")

    upload(page, b"a,b\n", "empty.csv")
    expect(verdict(page)).to_contain_text("nothing yet to learn from")
