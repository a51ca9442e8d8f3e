"""The app as it ships: built into a wheel, and run far from the checkout."""

import os
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.harness import ROOT, go_to, running_app, visit, watched_page
from tests.browser.player import sentence


def test_a_wheel_opens_the_full_app_anywhere(browser, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        [entry_points] = [name for name in archive.namelist() if name.endswith("entry_points.txt")]
        assert b"noisyor = noisyor_core.cli:main" in archive.read(entry_points)
    # The mark shows that the pages served are the wheel's, and not the checkout's.
    with (tmp_path / "site/noisyor_core/_app/assets/player/player.css").open("a") as styles:
        styles.write(".sentence { font-style: italic; }")

    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    away = {"cwd": tmp_path, "env": env, "check": True}
    subprocess.run([sys.executable, "-m", "noisyor_core", "site", "course"], **away)
    assert "Explaining away" in (tmp_path / "course/index.html").read_text("utf-8")
    shown = "import noisyor_core as n; assert MARK in n.learn(target=n.example('chain')).replay()"
    mark = "MARK = '.sentence { font-style: italic; }'"
    subprocess.run([sys.executable, "-c", f"{mark}; {shown}._repr_html_()"], **away)
    with running_app(cwd=tmp_path, env=env) as url, watched_page(browser, url) as page:
        visit(page, "network")
        expect(page.get_by_role("button", name="Input Flu", exact=True)).to_be_visible()
        go_to(page, "Learn")
        expect(sentence(page)).to_have_css("font-style", "italic")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 253, 252)")
