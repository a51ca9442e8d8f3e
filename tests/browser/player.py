"""Reading and driving the Learn page's player."""

import re

from playwright.sync_api import expect

from tests.browser.shell import saved_file


def sentence(page):
    return page.locator(".sentence")


def step_of(page):
    return int(page.locator(".player").get_attribute("data-step"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def linked_to_step(page, step):
    """Wait until the address bar has caught up with the player."""
    expect(page).to_have_url(re.compile(rf"[?&]step={step}(&|$)"))


def type_rows(page, rows):
    box = page.get_by_role("textbox", name="Rows")
    box.fill(str(rows))
    box.press("Enter")


def choose_oracle(page, words):
    page.get_by_role("button", name="Settings").click()
    page.get_by_text(words).click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def learned_edges(page):
    """The edges on screen, as a sorted list of each input's outputs."""
    edges = page.locator(".learned .edge:not(.ghost)")
    ends = edges.evaluate_all(
        "all => all.map(e => [e.children[1].getAttribute('x1'), e.children[0].textContent])"
    )
    children = {}
    for place, title in ends:
        children.setdefault(place, []).append(re.search("→ (.*) fails", title)[1])
    return sorted(map(sorted, children.values()))


def open_replay(page, folder):
    """Download this run's replay, and open it with the network cut."""

    saved_file(page, "Replay").save_as(folder / "replay.html")
    page.goto("about:blank")
    page.context.set_offline(True)
    page.goto((folder / "replay.html").as_uri())
