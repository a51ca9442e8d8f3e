"""Install the project into .venv, then open the app or run the tests. It needs only Python.

python3 scripts/run.py [OPTIONS OF noisyor]
python3 scripts/run.py test [OPTIONS OF pytest]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install once for each version of pyproject.toml, so that later starts need no network."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{digest[:16]}"
    if not stamp.exists():
        print("Installing into .venv; this takes a minute or two, once.", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, check=True)
        stamp.touch()


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install("[test,lint]")
        subprocess.run([PYTHON, "-m", "tests.browser.chromium"], cwd=ROOT, check=True)
        pytest = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        subprocess.run([*pytest, *arguments[1:]], cwd=ROOT, check=True)
    else:
        install("")
        subprocess.run([PYTHON, "-m", "noisyor_core", *arguments], check=True)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked the version yet
        sys.exit("Noisy-OR Explorer needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
