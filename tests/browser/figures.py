"""Saving figures through their control."""

import csv
from xml.etree import ElementTree


def saved(page, figure, kind):
    """The path of the "SVG", "PNG" or "CSV" file of the first figure of this name."""
    page.get_by_role("button", name=f"Save figure: {figure}", exact=True).first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name=kind, exact=True).click()
    assert download.value.suggested_filename.endswith(f".{kind.lower()}")
    return download.value.path()


def saved_rows(page, figure):
    with saved(page, figure, "CSV").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def text_of(svg_path):
    """What is drawn in letters, so not the tooltips."""
    texts = ElementTree.parse(svg_path).iterfind(".//{*}text")
    return "\n".join("".join(text.itertext()) for text in texts)
