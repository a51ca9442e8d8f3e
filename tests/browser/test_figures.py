import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from noisyor_core import example, gap
from tests.browser.figures import saved, saved_rows, text_of
from tests.browser.harness import go_to, visit, watched_page
from tests.browser.player import open_replay


def test_figures_saved_from_the_dark_theme_stand_alone_on_white(browser, app_url):
    with watched_page(browser, app_url, color_scheme="dark") as page:
        visit(page, "biases?network=chain")
        assert_stands_alone(page, "rows", "p = Pr[input is off]")
        _, *rows = saved_rows(page, "rows")
        predicted = [
            (float(x), float(y)) for name, _, x, _, y, *_ in rows if y and name == rows[0][0]
        ]
        biases, drawn = zip(*predicted[50:-50:40], strict=True)
        exact = gap(network=example("chain"), at=biases).at
        columns = ([at[key] for at in exact] for key in ("rows", "rows_by_likelihood"))
        assert any(drawn == pytest.approx(column, rel=0.02) for column in columns)

        go_to(page, "Sample")
        assert_stands_alone(page, "frequencies", "Rows so far")


def assert_stands_alone(page, figure, *words):
    path = saved(page, figure, "SVG")
    assert all(each in text_of(path) for each in words)
    assert not re.search(r"var\(|currentColor|class=|foreignObject", path.read_text("utf-8"))
    with Image.open(saved(page, figure, "PNG")) as picture:
        greys = np.asarray(picture.convert("L"))
    assert np.median(greys) > 200
    assert greys.min() < 60


def test_a_figure_for_a_paper_has_its_width_type_to_suit_and_no_controls(page):
    visit(page, "biases")
    for width, mm, points in ("Column (85 mm, 8 pt)", 85, 8), ("Slide (339 mm, 18 pt)", 339, 18):
        picture = ElementTree.parse(saved(page, "rows", "SVG", width)).getroot()
        assert picture.get("width") == f"{mm}mm"
        points_a_unit = mm / 25.4 * 72 / float(picture.get("viewBox").split()[2])
        sizes = [
            float(t.get("font-size").removesuffix("px")) for t in picture.iterfind(".//{*}text")
        ]
        assert np.median(sizes) * points_a_unit == pytest.approx(points, rel=0.1)
        assert picture.find(".//{*}circle") is None  # the handle's knob, and the cursor's dots
    pdf = saved(page, "rows", "PDF", "Column (85 mm, 8 pt)").read_bytes()
    assert float(re.search(rb"/MediaBox \[0 0 ([\d.]+)", pdf)[1]) == pytest.approx(241, abs=0.5)


def test_a_replay_saves_figures_by_keyboard_with_no_server(page, tmp_path):
    visit(page, "learn?network=chain&oracle=exact")
    open_replay(page, tmp_path)
    page.keyboard.press("End")

    control = page.get_by_role("button", name="Save", exact=True)
    control.press("Enter")
    expect(control).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="SVG")).to_have_count(0)
    with page.expect_download() as download:
        for key in ("Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    assert download.value.suggested_filename == "learned-network.svg"
    expect(control).to_be_focused()

    assert saved(page, "learned network", "CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    _, *edges = saved_rows(page, "learned network")
    network = example("chain")
    expected = [network.outputs[j] for j in np.nonzero(network.eta != 1)[1]]
    assert sorted(output for _, output, _ in edges) == sorted(expected)
