"""Saving figures through the page's Save control."""

import csv
from xml.etree import ElementTree

from playwright.sync_api import expect


def open_save_menu(page):
    page.get_by_role("button", name="Save", exact=True).first.click()


def saved(page, figure, kind, width="As on screen"):
    """The path of the "SVG", "PNG", "PDF" or "CSV" file of the figure of this name."""
    expect(page.locator(f"[data-figure='{figure}'], .js-plotly-plot").first).to_be_attached()
    open_save_menu(page)
    page.get_by_label("Width of a saved figure").select_option(width)
    with page.expect_download() as download:
        page.get_by_role("button", name=f"{figure} as {kind}", exact=True).click()
    assert download.value.suggested_filename.endswith(f".{kind.lower()}")
    return download.value.path()


def saved_rows(page, figure):
    with saved(page, figure, "CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def text_of(svg_path):
    """What is drawn in letters, so not the tooltips."""
    texts = ElementTree.parse(svg_path).iterfind(".//{*}text")
    return "\n".join("".join(text.itertext()) for text in texts)
