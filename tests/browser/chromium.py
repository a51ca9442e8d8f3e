"""Find a Chromium for the browser tests, or install one. They are never skipped."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]


def find_or_install(playwright):
    """The path of Chromium or Chrome from PATH, or else of Playwright's own."""
    own = playwright.chromium.executable_path
    if not _on_path() and not Path(own).exists():
        if _is_root_on_debian():
            # The system's package brings the libraries that a bare machine lacks.
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            install = ["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]
            subprocess.run(install, check=True, env=quiet, stdout=subprocess.DEVNULL)
        else:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return _on_path() or own


def _on_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def _is_root_on_debian():
    is_root_with_apt = shutil.which("apt-get") and os.geteuid() == 0
    return is_root_with_apt and platform.freedesktop_os_release()["ID"] == "debian"


if __name__ == "__main__":
    with sync_playwright() as started:
        print("Browser tests will use", find_or_install(started))
