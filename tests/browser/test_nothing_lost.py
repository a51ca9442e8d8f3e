"""A drawing outlasts a click that replaces it, a refresh and a restart of the server."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.gestures import answered, cell, connect, draw
from tests.browser.harness import go_to, running_app, visit
from tests.browser.player import press
from tests.browser.shell import choose, scenario_of


def test_a_replaced_drawing_comes_back_on_any_page_and_after_a_refresh(page):
    visit(page, "network")
    draw(page, [[0], [0, 1]])
    drawing = scenario_of(page.url)

    for is_refreshed in (False, True):
        go_to(page, "Learn")
        choose(page, "Example", "Twins")
        expect(page).to_have_url(re.compile("network=twins"))
        if is_refreshed:
            page.reload()
        go_to(page, "Exercises")
        press(page, "Your network")
        press(page, "Your network: 2 inputs, 2 outputs, 3 edges")
        page.wait_for_url(lambda link: scenario_of(link) == drawing)
        expect(page.get_by_role("button", name="Earlier networks")).to_be_visible()


def test_the_first_edit_after_a_restart_is_made(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with running_app() as url:
            page.goto(f"{url}/network")
            draw(page, [[0], [1]])
        with running_app(port=urlsplit(url).port):
            # The new session has no history, which shows that it has taken over.
            expect(page.get_by_role("button", name="Undo")).to_be_disabled()
            connect(page, "X1", "Y2")
            answered(page)
            expect(cell(page, "X1", "Y2")).to_have_value("0.5")
            expect(cell(page, "X2", "Y2")).to_have_value("0.5")
