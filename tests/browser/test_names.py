"""Names that look like markup, formulas or spreadsheet code, through every page and file."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from noisyor_core import Network
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.browser.figures import saved, saved_rows, text_of
from tests.browser.gestures import open_table
from tests.browser.harness import go_to, visit
from tests.browser.shell import saved_file

INPUTS = ["<b>in</b>", "@a, *b*", "$c_d$ \\e"]
OUTPUTS = ["=1+1", "<b>out</b>", "$x_1$ _y_", '-é "à" l\'o']
ETA = [[0.25, 0.25, 1, 1], [1, 0.25, 0.25, 1], [1, 1, 0.25, 0.25]]
NETWORK = Network(ETA, 0.6, inputs=INPUTS, outputs=OUTPUTS)
IN_CSV = ["'=1+1", "<b>out</b>", "$x_1$ _y_", "'-é \"à\" l'o"]


def assert_text(page, selector, names):
    """These names stand letter for letter in what the selector finds, and none became markup."""
    for name in names:
        # A space may be one that does not break, and the Markdown escape adds word joiners.
        spelled = "\u2060?".join(r"\s" if letter == " " else re.escape(letter) for letter in name)
        pattern = re.compile(spelled.replace("/", r"\/"))
        expect(page.locator(selector).filter(has_text=pattern).first).to_be_visible()
    markup = page.locator("b, strong, em, i").filter(has_text=re.compile("^(in|out|b|y)$"))
    expect(markup).to_have_count(0)


def assert_saved(page, figure):
    """The figure draws every output's name, and no cell of its numbers starts a formula."""
    drawn = text_of(saved(page, figure, "SVG"))
    assert all(name in drawn for name in OUTPUTS), drawn
    cells = {cell for row in saved_rows(page, figure) for cell in row}
    assert cells >= set(IN_CSV)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_names_stay_text_in_every_page_formula_and_file(page):
    scenario = Scenario(NETWORK, rows=5000, subset=(0, 1, 2, 3), step=999, rival=NETWORK)
    query = scenario_to_query(scenario)
    visit(page, f"?{urlencode(query)}")

    go_to(page, "Network")
    assert_text(page, ".handle", INPUTS + OUTPUTS)
    page.get_by_role("button", name="Blocks").click()
    assert_text(page, ".blocks button", INPUTS)
    assert_saved(page, "network")
    open_table(page)
    assert_saved(page, "weights")

    go_to(page, "Sample")
    assert_text(page, ".picker button", OUTPUTS)
    assert_text(page, ".equation th", INPUTS)
    assert_text(page, ".strip text", OUTPUTS)
    assert_saved(page, "draws")
    table = saved_file(page, "rows as CSV")

    go_to(page, "Learn")
    assert_text(page, ".learned .name", INPUTS)
    assert_saved(page, "learned network")

    go_to(page, "Exercises")
    assert_text(page, ".diagram .name", OUTPUTS[:2])

    go_to(page, "Polynomials")
    assert_text(page, ".picker button", OUTPUTS)
    assert_text(page, ".factor small", INPUTS)
    assert_saved(page, "two networks")

    go_to(page, "Good biases")
    assert_text(page, ".why", OUTPUTS[1:3])

    go_to(page, "Your data")
    file = {"name": "<b>in</b>.csv", "mimeType": "text/csv"}
    content = table.path().read_bytes()
    page.locator("input[type=file]").set_input_files(file | {"buffer": content})
    assert_text(page, ".link-line", OUTPUTS)
    assert_saved(page, "causes")
