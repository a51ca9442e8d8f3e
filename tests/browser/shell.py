"""Driving what is on every page: Present, Copy link and Save."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from noisyor_core.formats.scenario import scenario_from_query
from tests.browser.harness import go_to


def is_presenting(page):
    return page.evaluate("document.fullscreenElement === document.documentElement")


def present(page):
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.get_by_role("button", name="Stop presenting")).to_be_attached()


def show_menu(page):
    """While presenting, the menu waits above the top edge."""
    page.mouse.move(900, 1)


def present_page(page, title):
    show_menu(page)
    go_to(page, title)
    page.mouse.move(900, 400)


def copied_link(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    show_menu(page)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def scenario_of(link):
    scenario, faults = scenario_from_query(dict(parse_qsl(urlsplit(link).query)))
    assert not faults
    return scenario


def choose(page, label, option):
    """Pick from a select box with the mouse."""
    box = page.get_by_role("combobox", name=label)
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def saved_file(page, label):
    """The download of the file that the Save menu lists under this label."""
    show_menu(page)
    page.get_by_role("button", name="Save", exact=True).first.click()
    with page.expect_download() as download:
        page.locator(".save-menu .file").filter(has_text=label).click()
    return download.value
