"""Two users of one server."""

import os
import time

import psutil
from playwright.sync_api import expect

from tests.browser.harness import running_app, visit, watched_page
from tests.browser.student import check_own, draw_own, upload_own
from tests.browser.test_your_data import upload


def test_neither_sees_the_drawing_or_the_table_of_the_other(page, browser, app_url):
    with watched_page(browser, app_url) as other:
        visit(page)
        visit(other)
        wirings = draw_own(page, 4), draw_own(other, 23)
        upload_own(page, 4)
        check_own(other, 23, wirings[1], has_table=False)
        check_own(page, 4, wirings[0], has_table=True)


def test_a_bad_upload_is_named_and_a_good_one_may_follow(page):
    visit(page, "data")
    upload(page, b"A,B\n1,0\n1,0,1,1\n")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("Row 3 has 4 cells")
    upload_own(page, 1)


def test_memory_comes_back_when_a_user_leaves(browser):
    with running_app(env=os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as url:
        port = url.rpartition(":")[2]
        server = next(each for each in psutil.Process().children() if port in each.cmdline())
        with watched_page(browser, url) as page:
            visit(page, "sample?rows=25000000")
            page.wait_for_timeout(5000)  # the server must have met the session on a round
            in_use = server.memory_info().rss
        deadline = time.monotonic() + 60
        while server.memory_info().rss > in_use - 100e6:
            assert time.monotonic() < deadline
            time.sleep(0.2)
