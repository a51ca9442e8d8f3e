import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from noisyor_core.model.distribution import q
from noisyor_core.model.examples import example
from tests.browser.figures import saved, saved_rows, text_of
from tests.browser.harness import go_to, visit, watched_page
from tests.browser.player import open_replay


def test_figures_saved_from_the_dark_theme_stand_alone_on_white(browser, app_url):
    with watched_page(browser, app_url, color_scheme="dark") as page:
        visit(page, "polynomials?network=chain")
        assert_stands_alone(page, "polynomials", "the rival", "p = Pr[input is off]")
        (_, *rows), network = saved_rows(page, "polynomials"), example("chain")
        title = page.locator(".chart .title").first.text_content()
        subset = [network.outputs.index(name) for name in re.findall(r"Y\d", title)]
        for p_off, yours, _ in rows[::40]:
            exact = q(network.replace(p_off=float(p_off)), subset)
            assert float(yours) == pytest.approx(exact, rel=1e-4)

        go_to(page, "Sample")
        assert_stands_alone(page, "frequencies", "Observed", "Rows so far")


def assert_stands_alone(page, figure, *words):
    path = saved(page, figure, "SVG")
    assert all(each in text_of(path) for each in words)
    assert not re.search(r"var\(|currentColor|class=|foreignObject", path.read_text("utf-8"))
    inks = {text.get("fill") for text in ElementTree.parse(path).iterfind(".//{*}text")}
    assert all(int(level) < 128 for ink in inks for level in re.findall(r"\d+", ink)[:3])
    with Image.open(saved(page, figure, "PNG")) as picture:
        greys = np.asarray(picture.convert("L"))
    assert np.median(greys) == 255
    assert greys.min() < 60


def test_a_replay_saves_figures_by_keyboard_with_no_server(page, tmp_path):
    visit(page, "learn?network=chain&oracle=exact")
    open_replay(page, tmp_path)
    page.keyboard.press("End")

    control = page.get_by_role("button", name="Save figure: learned network")
    control.press("Enter")
    expect(control).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="SVG")).to_have_count(0)
    with page.expect_download() as download:
        for key in ("Enter", "Tab", "Enter"):
            page.keyboard.press(key)
    assert download.value.suggested_filename == "learned-network.svg"
    expect(control).to_be_focused()

    assert_stands_alone(page, "blocks", "S(Y1)")
    _, *edges = saved_rows(page, "learned network")
    network = example("chain")
    expected = [network.outputs[j] for j in np.nonzero(network.eta != 1)[1]]
    assert sorted(output for _, output, _ in edges) == sorted(expected)
