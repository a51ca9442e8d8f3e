import pytest

from tests.browser.harness import chromium, running_app, watched_page


@pytest.fixture(scope="session")
def app_url():
    with running_app() as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, app_url):
    with watched_page(browser, app_url) as watched:
        yield watched
