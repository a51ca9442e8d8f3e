"""A drawing outlasts a click that replaces it, a refresh and a restart of the server."""

import re
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.gestures import answered, cell, connect, draw
from tests.browser.harness import go_to, running_app, settle, visit
from tests.browser.player import linked_to_step, press, step_of
from tests.browser.shell import choose, scenario_of


def test_a_replaced_drawing_comes_back_on_any_page_and_after_a_refresh(page):
    visit(page, "network")
    draw(page, [[0], [0, 1]])
    drawing = scenario_of(page.url)

    for is_refreshed in (False, True):
        go_to(page, "Learn")
        choose(page, "Example", "Twins")
        expect(page).to_have_url(re.compile("network=twins"))
        expect(page.get_by_role("button", name="Your network")).to_be_visible()
        if is_refreshed:
            page.reload()
        go_to(page, "Exercises")
        press(page, "Your network")
        press(page, "Your network: 2 inputs, 2 outputs, 3 edges")
        page.wait_for_url(lambda link: scenario_of(link) == drawing)
        expect(page.get_by_role("button", name="Earlier networks")).to_be_visible()


def test_steps_taken_just_before_leaving_are_kept(page):
    visit(page, "learn?step=2")
    page.locator(".player[data-step='2']").wait_for()
    page.evaluate("""() => {
      for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      document.querySelector("[data-testid=stHeader] a[href$='/sample']").click();
    }""")
    expect(page).to_have_title(re.compile("^Sample"))
    expect(page.locator(".player")).to_have_count(0)
    go_to(page, "Learn")
    linked_to_step(page, 5)
    assert step_of(page) == 5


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


def test_a_step_reported_while_the_next_page_is_being_made_does_not_blank_it(page):
    requests, is_held = [], False

    def relay(browser_end):
        server = browser_end.connect_to_server()
        browser_end.on_message(
            lambda sent: (
                requests.append(partial(server.send, sent)) if is_held else server.send(sent)
            )
        )

    page.route_web_socket("**/stream", relay)
    visit(page, "learn?oracle=exact&rows=60000000")  # so that Sample takes a while
    page.locator(".player[data-step]").wait_for()
    is_held = True
    page.keyboard.press("ArrowRight")
    while not requests:
        page.wait_for_timeout(20)
    is_held = False
    page.get_by_test_id("stHeader").get_by_role("link", name="Sample").click()
    expect(page).to_have_title(re.compile("^Sample"))
    requests.pop()()
    expect(page.locator(".strip")).to_be_attached()
    page.wait_for_timeout(500)
    assert page.locator(".strip").count()
    assert "/sample" in page.url


def test_the_echo_of_a_used_uploader_leaves_the_table_on_show(page):
    requests = []

    def relay(browser_end):
        server = browser_end.connect_to_server()

        def forward(sent):
            requests.append((server, sent))
            server.send(sent)

        browser_end.on_message(forward)

    page.route_web_socket("**/stream", relay)
    visit(page, "data")
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,0\n0,1\n0,0\n"}
    page.locator("input[type=file]").set_input_files(table)
    expect(page.get_by_text("3 rows of 2 outputs")).to_be_visible()
    settle(page)
    server, upload = next(
        each for each in requests if b"uploader-0" in each[1] and b"mine.csv" in each[1]
    )
    server.send(upload)
    page.wait_for_timeout(1000)
    settle(page)
    expect(page.get_by_text("3 rows of 2 outputs")).to_be_visible()
