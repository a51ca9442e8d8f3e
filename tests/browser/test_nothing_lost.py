"""The user's last action wins: on a slow line, across pages, and through a restart."""

import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from noisyor_core import example, sample
from tests.browser.gestures import answered, cell, connect, draw
from tests.browser.harness import go_to, running_app, settle, visit
from tests.browser.player import press, step_of
from tests.browser.shell import choose, copied_link, saved_file, scenario_of

# Answers reach the page `lag` ms late, and in order.
SLOW_LINE = """{
  const listen = WebSocket.prototype.addEventListener;
  let line = Promise.resolve();
  WebSocket.prototype.addEventListener = function (type, hear) {
    const late = (event) => {
      window.heard = true;
      const due = new Promise((resolve) => setTimeout(resolve, window.lag));
      line = line.then(() => due).then(() => hear(event));
    };
    listen.call(this, type, type === "message" ? late : hear);
  };
}"""


def slow_visit(page, path, lag):
    page.add_init_script(SLOW_LINE)
    visit(page, path)
    assert page.evaluate("lag => (window.lag = lag, window.heard)", lag)


@pytest.mark.parametrize("lag", [0, 300])
def test_type_then_click_at_once(page, lag):
    slow_visit(page, "sample", lag)
    rows = page.get_by_label("Rows", exact=True)

    def type_rows(count, pause):
        rows.fill(str(count))
        if pause is not None:
            rows.press("Enter")
            page.wait_for_timeout(pause)  # the user's own pause: any must do

    for count, pause in enumerate([None, 0, 40, 150], 11):
        type_rows(count, pause)
        table = np.loadtxt(saved_file(page, "rows as CSV").path(), delimiter=",", skiprows=1)
        assert np.array_equal(table, sample(example("diseases"), count, seed=1))
        type_rows(count + 10, pause)
        assert scenario_of(copied_link(page)).rows == count + 10
    type_rows(77, None)
    go_to(page, "Learn")
    assert scenario_of(page.url).rows == 77


def test_an_example_brings_its_rows_whatever_else_is_on_its_way(page):
    slow_visit(page, "learn?network=chain", 300)
    for title, rows in [("Triangle at its bad bias", 20_000), ("Twins", 500_000)]:
        choose(page, "Example", title)
        # Each of these makes a request that carries the rows from before.
        page.keyboard.press("ArrowRight")
        assert scenario_of(copied_link(page)).rows == rows
        settle(page)
        assert scenario_of(copied_link(page)).rows == rows


def test_steps_and_weights_reach_the_link_and_the_next_page(page):
    slow_visit(page, "learn?step=2", 100)
    page.locator(".player[data-step='2']").wait_for()
    page.evaluate("""() => {
      for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      document.querySelector("[data-testid=stHeader] a[href$='/network']").click();
    }""")
    expect(page).to_have_title(re.compile("^Network"))
    go_to(page, "Learn")
    page.locator(".player[data-step]").wait_for()
    assert step_of(page) == 5

    go_to(page, "Network")
    for weight in 0.5, 0.75:
        cell(page, "Flu", "Fever").fill(str(weight))
        assert weight in scenario_of(copied_link(page)).network.weights


@pytest.mark.parametrize("pause", [0, 4, 12, 100])
def test_an_action_sent_before_the_next_page_arrives_is_made_and_keeps_that_page(page, pause):
    slow_visit(page, "sample", 500)
    leave = page.get_by_role("button", name="Learn from them →").element_handle()
    page.locator("[data-output='5']").evaluate(
        """(output, [leave, pause]) => {
            const pick = () => output.dispatchEvent(new MouseEvent("click", { bubbles: true }));
            leave.click();
            if (pause) setTimeout(pick, pause);
            else pick();
        }""",
        [leave, pause],
    )
    page.wait_for_url(lambda link: len(scenario_of(link).subset) == 3)
    settle(page)
    expect(page.locator(".player")).to_be_visible()
    assert urlsplit(page.url).path == "/learn"


def test_a_replaced_drawing_comes_back_on_any_page_and_after_a_refresh(page):
    visit(page, "network")
    draw(page, [[0], [0, 1]])
    drawing = scenario_of(page.url)

    for is_refreshed in (False, True):
        go_to(page, "Sample")
        choose(page, "Example", "Twins")
        expect(page).to_have_url(re.compile("network=twins"))
        expect(page.get_by_role("button", name="Your network")).to_be_visible()
        if is_refreshed:
            page.reload()
        press(page, "Your network")
        page.get_by_role("button", name="2 inputs, 2 outputs, 3 edges X1, X2 → Y1, Y2").click()
        page.wait_for_url(lambda link: scenario_of(link) == drawing)
        expect(page.get_by_role("button", name="Earlier networks")).to_be_visible()


def test_an_edge_drawn_while_the_server_is_down_is_made_when_it_is_back(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with running_app() as url:
            page.goto(f"{url}/network")
            draw(page, [[0], [1]])
            connection = page.get_by_test_id("stApp")
        expect(connection).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        connect(page, "X1", "Y2")
        expect(page.get_by_text("The server has not answered.")).to_be_visible()
        with running_app(port=urlsplit(url).port):
            page.wait_for_url(lambda link: scenario_of(link).network.eta[0, 1] < 1, timeout=90_000)
            answered(page)
            expect(page.get_by_text("The server has not answered.")).to_have_count(0)
