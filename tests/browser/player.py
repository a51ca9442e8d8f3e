"""Reading and driving the Learn page's player."""

import re

from playwright.sync_api import expect


def sentence(page):
    return page.locator(".player .sentence")


def step_of(page):
    return int(page.locator(".player").get_attribute("data-step"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def linked_to_step(page, step):
    """Wait until the address bar has caught up with the player."""
    expect(page).to_have_url(re.compile(rf"[?&]step={step}(&|$)"))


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

    def is_check(response):
        """Streamlit fetches the file a second time, and complains if that is cut short."""
        return response.request.resource_type == "fetch" and "/media/" in response.url

    with page.expect_download() as download, page.expect_response(is_check):
        page.get_by_role("button", name="Replay").click()
    download.value.save_as(folder / "replay.html")
    page.goto("about:blank")
    page.context.set_offline(True)
    page.goto((folder / "replay.html").as_uri())
