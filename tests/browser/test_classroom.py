"""Two users of one server."""

from tests.browser.harness import visit, watched_page
from tests.browser.student import check_own, draw_own, upload_own


def test_neither_sees_the_drawing_or_the_table_of_the_other(page, browser, app_url):
    with watched_page(browser, app_url) as other:
        visit(page)
        visit(other)
        wirings = draw_own(page, 4), draw_own(other, 23)
        upload_own(page, 4)
        check_own(other, 23, wirings[1], has_table=False)
        check_own(page, 4, wirings[0], has_table=True)
