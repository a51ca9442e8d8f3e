"""Networks and results in a notebook: the example as exported HTML, and live in JupyterLab."""

import os
import re
from secrets import token_hex

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.harness import ROOT, _serving
from tests.browser.player import step_of

HOSTILE = "<img src=x onerror=alert(1)></script>$a$"
TWO_VIEWS = [
    "from noisyor_core import Network, learn\n"
    f"net = Network([[0.5, 0.5]], inputs=[{HOSTILE!r}], outputs=['Fever', 'Rash'])\nnet",
    "learn(target=net).replay()",
]


def local_only(browser, allowed):
    page = browser.new_page(viewport={"width": 1280, "height": 1400})
    page.route(re.compile(f"^(?!{re.escape(allowed)}/)https?:"), lambda route: route.abort())
    return page


def test_the_example_notebook_runs_and_its_views_survive_an_export(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "examples/biases.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    (tmp_path / "biases.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")

    with local_only(browser, "http://127.0.0.1") as page:
        page.goto((tmp_path / "biases.html").as_uri())
        views = page.locator("[id^=noisyor-]")
        expect(views).to_have_count(6)
        for view in views.all():
            expect(view.locator("svg").first).to_be_attached()
        page.get_by_role("button", name="Step", exact=True).click()
        assert step_of(page) == 1
        expect(page.locator("[data-series^=Predicted]").last).to_be_attached()
        expect(page.get_by_text("the paper's learner and the free one")).to_be_visible()
        expect(page.locator(".gtitle")).to_have_text("The cost of nearing p = 1/9")


def test_two_views_work_on_one_page_of_jupyterlab(browser, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in TWO_VIEWS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "two.ipynb")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter"))
    env |= {"PYTHONPATH": str(ROOT), "JUPYTER_TOKEN": token_hex()}
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    lab = ["jupyterlab", "--no-browser", "--allow-root", "--log-level=ERROR", *offline, "--port"]

    with _serving(lab, cwd=tmp_path, env=env) as url, local_only(browser, url) as page:
        page.goto(f"{url}/lab/tree/two.ipynb?token={env['JUPYTER_TOKEN']}")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        network, replay = (page.locator("[id^=noisyor-]").nth(n) for n in (0, 1))
        expect(network.locator("svg").first).to_contain_text("<img", timeout=90_000)
        expect(page.locator("img[src=x]")).to_have_count(0)
        replay.get_by_role("button", name="Step", exact=True).click()
        page.keyboard.press("ArrowRight")
        expect(replay.locator(".player")).to_have_attribute("data-step", "2")
        expect(network.locator("svg").first).to_contain_text("Fever")
