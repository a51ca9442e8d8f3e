"""The real app in a real browser, for tests and for pictures.

`python -m tests.browser.harness FOLDER "learn?step=3" network` saves a light and a dark
screenshot of each page.
"""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_or_install

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_MS = 30_000

_IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]:not([data-unanswered])'
# Opened at a page's own path, Streamlit first looks for its server under that path.
_PATH_PROBE = re.compile(r"/\w+/_stcore/(health|host-config)$")

expect.set_options(timeout=PATIENCE_MS)


def running_app(*options, **process):
    """Start the app on a free loopback port, and give its address."""
    return _serving(["noisyor_core", "--no-browser", *options, "--port"], **process)


def running_script(path):
    """The same for a plain Streamlit script, under the app's settings."""
    return _serving(["streamlit", "run", path, "--server.headless=true", "--server.port"])


@contextmanager
def _serving(arguments_before_port, cwd=ROOT, env=None, port=0):
    port = port or free_port()
    command = [sys.executable, "-m", *arguments_before_port, str(port)]
    with subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until_listening(server, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()  # lets it end its sweeps' workers
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            server.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_listening(server, port):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{server.args} did not start.")


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_or_install(playwright)) as browser,
    ):
        yield browser


@contextmanager
def watched_page(browser, app_url, **options):
    """A 1280×720 page that reaches only the app, and fails on leaving if anything went wrong."""
    options = {"viewport": {"width": 1280, "height": 720}} | options
    faults = []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error" and not _PATH_PROBE.search(message.location["url"]):
            faults.append(f"console: {message.text} ({message.location['url'][:100]})")

    with browser.new_context(base_url=app_url, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile(f"^(?!{re.escape(app_url)}/)https?:"), block)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(f"script: {error.stack or error}"))
        yield page
        faults += _exceptions(page)
    assert not faults, "\n".join(faults)


def visit(page, path=""):
    """Open a page, such as "learn?network=chain", and wait until it has run."""
    page.goto(f"/{path}")
    page.locator(".st-key-tools .buttons").wait_for(state="attached")
    settle(page)


def go_to(page, title):
    """Change page by the navigation bar."""
    page.get_by_test_id("stHeader").get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(re.compile(f"^{title} ·"))
    settle(page)


def settle(page):
    """Wait until Streamlit is idle. To wait for the effect of a click, `expect` that effect."""
    page.locator(_IDLE).wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    assert not _exceptions(page)


def _exceptions(page):
    return page.get_by_test_id("stException").all_inner_texts()


def _save_screenshots(folder, *paths):
    with running_app() as url, chromium() as browser:
        for scheme in ("light", "dark"):
            with watched_page(browser, url, color_scheme=scheme) as page:
                for path in paths:
                    name = re.sub(r"\W+", "-", path)[:60] or "start"
                    try:
                        visit(page, path)
                        page.wait_for_timeout(1500)
                    finally:
                        page.screenshot(path=Path(folder, f"{name}-{scheme}.png"))


if __name__ == "__main__":
    _save_screenshots(*sys.argv[1:])
