"""`site`: whole, relative, small, and harmless to what is in the folder already."""

import re
import shutil
from html import unescape
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from noisyor_core import InputError, Network, example, site
from noisyor_core.cli import noisyor
from noisyor_core.formats.scenario import Scenario, dump_scenario, parse_scenario

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return site(tmp_path_factory.mktemp("site")).parent


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_link_works_inside_the_folder_and_nothing_is_loaded_from_outside(built):
    assert sum(map(len, contents(built).values())) < 5_000_000
    checked = 0
    for page in [*built.rglob("*.html"), built / "article.css"]:
        text = page.read_text(encoding="utf-8")
        found = re.findall(r'<(\w+)[^<>]* (?:href|src)="([^"]*)"|url\((fonts[^)]*)\)', text)
        for element, address, font in found:
            link = urlsplit(unescape(address or font))
            if link.scheme:
                assert (element, link.scheme) == ("a", "https"), address
                continue
            target = (page.parent / link.path if link.path else page).resolve()
            assert target.is_relative_to(built), address
            content = target.read_bytes()
            assert not link.fragment or f'id="{link.fragment}"'.encode() in content, address
            checked += 1
    assert checked > 100


def test_the_command_adds_a_page_for_each_file_and_can_be_run_again(folder, tmp_path):
    scenario = Scenario(example("chain"), rows=300)
    (tmp_path / "week_3.json").write_text(dump_scenario(scenario))
    (folder / "notes.txt").write_text("mine")
    for _ in range(2):
        result = CliRunner().invoke(noisyor, ["site", str(folder), str(tmp_path / "week_3.json")])
        assert result.exit_code == 0, result.output
    page = (folder / "scenarios/week-3.html").read_text(encoding="utf-8")
    assert "<h1>Week 3</h1>" in page
    assert "Kearns and Yishay Mansour" in page
    assert "cannot be shown" not in page
    assert parse_scenario((folder / "scenarios/week-3.json").read_bytes()) == scenario
    assert "scenarios/week-3.html" in (folder / "index.html").read_text(encoding="utf-8")
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", "figures", "fonts/sans.woff2"])
def test_a_file_of_anothers_stops_all_writing(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"Nothing was written.*{name}"):
        site(tmp_path)
    assert contents(tmp_path) == {tmp_path / name: b"mine"}


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "index.html").symlink_to(tmp_path / "elsewhere.html")
    with pytest.raises(InputError, match="Nothing was written"):
        site(tmp_path)
    assert not (tmp_path / "elsewhere.html").exists()


def test_an_edited_chapter_is_used_when_asked_and_never_lost(folder):
    chapter = folder / "text/03-puzzle.md"
    chapter.write_text("## Mine\n\nFlu: {{ chance(diseases, 'Flu') | percent }}.\n")
    site(folder, text=folder / "text")
    assert "Flu: 30%." in (folder / "index.html").read_text(encoding="utf-8")
    before = contents(folder)
    with pytest.raises(InputError, match=r"text/03-puzzle\.md"):
        site(folder)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{ nothing }}", "'nothing' is undefined"),
        ("::: figure absent Title\nWords.\n:::", "a figure must be one of"),
        ("::: sidebar\nWords.\n:::", "a block is one of"),
        ("::: question\nNo answers.\n:::", "a question needs"),
        ("::: question\nWhy?\n\n- [x] No reason\n:::", "a question needs"),
        ("::: proof lemma-3-1 Title\nNo steps.\n:::", "a proof needs"),
        ("::: proof lemma-3-1 Title\n1. One step.\n:::", "must have 5 steps"),
        ("$x^$", "formula"),
    ],
)
def test_a_fault_in_the_text_names_its_file_and_its_cause(folder, text, cause):
    (folder / "text/00-opening.md").write_text(text)
    with pytest.raises(InputError, match=rf"00-opening\.md.*{cause}"):
        site(folder, text=folder / "text")


def test_names_and_titles_stay_text_and_unequal_biases_still_get_a_page(folder):
    network = Network([[0.5, 0.5], [1, 0.5]], [0.5, 0.9], inputs=[HOSTILE, "{{ 7 * 7 }}"])
    site(folder, {f"../{HOSTILE}": network})
    [page] = (folder / "scenarios").glob("*.html")
    for text in (path.read_text(encoding="utf-8") for path in (page, folder / "index.html")):
        assert "<img" not in text
        assert "&lt;img" in text
    assert "{{ 7 * 7 }}" in page.read_text(encoding="utf-8")


def test_bad_arguments_are_named(tmp_path):
    (tmp_path / "broken.json").write_text("{")
    for arguments, cause in [
        ((tmp_path / "out", tmp_path / "broken.json"), "broken.json"),
        ((tmp_path / "out", [3]), "not the name of a file"),
        ((tmp_path / "out", [example("chain")] * 101), "scenarios in one site"),
        ((tmp_path / "out", (), tmp_path), "holds no chapter"),
        ((tmp_path / "broken.json",), "is a file"),
        ((None,), "not the name of a folder"),
    ]:
        with pytest.raises(InputError, match=cause):
            site(*arguments)
    assert not (tmp_path / "out").exists()
