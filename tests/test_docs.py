"""The manual's commands, examples, links and pointers into the code."""

import pkgutil
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import noisyor_core
from noisyor_core.cli import noisyor
from noisyor_core.formats.scenario import parse_scenario
from noisyor_core.formats.table import dump_table

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

BLOCKS = [
    pytest.param(language, code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, (language, code) in enumerate(
        re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)
    )
    # "console" is for what starts a server or these very tests, and "text" for what is not code.
    # The test of the proxy runs the "nginx" block.
    if language not in ("console", "text", "nginx")
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that examples take for granted."""
    monkeypatch.chdir(tmp_path)
    network = noisyor_core.random(4, 5, seed=1)
    for name, each in {
        "net": network,
        "a": network,
        "b": noisyor_core.random(4, 5, seed=2),
    }.items():
        noisyor_core.save_network(each, f"{name}.json")
    draws = noisyor_core.sample(network, rows=5000, seed=1)
    Path("draws.csv").write_bytes(dump_table(draws, network.outputs))
    pd.DataFrame(draws[:20] + 1, columns=network.outputs).to_excel("survey.xlsx", index=False)


def run_command(line):
    program, *words = shlex.split(line, comments=True)
    assert program == "noisyor"
    result = CliRunner().invoke(noisyor, words, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert Path(words[words.index("-o") + 1]).read_bytes() if "-o" in words else result.stdout


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_every_example_runs(language, code):
    if language == "sh":
        for line in code.splitlines():
            run_command(line)
    elif language == "json":
        assert parse_scenario(code).network.n_outputs
    else:
        assert language == "python", "say which language a block is in"
        exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_maps_the_paper_to_real_functions_and_tests():
    readme = PAGES[0].read_text(encoding="utf-8")
    rows = re.findall(r"\| `([\w.]+)` \| `([\w/]+\.py)` \|", readme)
    assert {path.name for path in ROOT.glob("tests/paper/test_*.py")} <= {
        Path(t).name for _, t in rows
    }
    for function, test in rows:
        assert callable(pkgutil.resolve_name(f"noisyor_core.{function}"))
        assert (ROOT / "tests" / test).exists()
    assert all(f"docs/{page.name}" in readme for page in PAGES[1:])
