"""The names that the server answers to, and the manual's configuration for nginx."""

import re
import shutil
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from noisyor_core import random
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.browser.harness import ROOT, free_port, visit, wait_until_listening, watched_page
from tests.browser.shell import saved_file

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.mark.parametrize(
    ("name", "statuses"),
    [("localhost", [200, 101]), ("other.example", [403, 403])],
)
def test_the_server_answers_only_to_its_own_names(app_url, name, statuses):
    for (path, headers), status in zip(
        [("/", {}), ("/_stcore/stream", SOCKET)], statuses, strict=True
    ):
        connection = HTTPConnection(urlsplit(app_url).netloc)
        connection.request("GET", path, headers={"Host": name} | headers)
        assert connection.getresponse().status == status
        connection.close()


@pytest.fixture
def proxy_url(app_url, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not installed")
    (server,) = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text("utf-8"), re.S
    )
    port = free_port()
    server = server.replace("listen 80", f"listen 127.0.0.1:{port}")
    server = server.replace("http://127.0.0.1:8501", app_url)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} {server} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until_listening(proxy, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            proxy.terminate()


def test_behind_nginx_a_long_link_opens_and_files_go_both_ways(browser, proxy_url):
    link = urlencode(scenario_to_query(Scenario(random(900, 900, seed=1), rows=3)))
    assert len(link) > 8 * 2**10  # nginx's own limit
    with watched_page(browser, proxy_url) as page:
        visit(page, f"sample?{link}")
        assert saved_file(page, "rows as CSV").path().read_text().count("Y") == 900
        visit(page, "data")
        table = b"a,b\n" + b"1,0\n0,1\n0,0\n1,1\n" * 125_000
        upload = {"name": "large.csv", "mimeType": "text/csv", "buffer": table}
        page.locator("input[type=file]").set_input_files(upload)
        expect(page.get_by_text("500,000 rows").first).to_be_visible()
