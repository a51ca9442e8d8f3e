"""The article in the app: stored tours, chapters' examples, the download and the manual."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from noisyor_core import Network, example
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.article.manual import manual_page
from noisyor_core.views.article.markup import as_html
from noisyor_core.views.view import ASSETS
from tests.pages.app import act, saved, shown, started

OWN = Scenario(Network([[0.5, 0.5, 1], [1, 0.5, 0.5]], inputs=["Rain", "Wind"]), seed=7)


@pytest.mark.parametrize(
    ("tour", "chapter"),
    [(1, "opening"), (6, "learner"), (9, "polynomials"), (99, "rows"), ("biases", "biases")],
)
def test_a_stored_tour_opens_its_chapter_from_any_page_and_keeps_the_rest(tour, chapter):
    app = started(OWN.replace(tour=tour), "learn")
    places = [shown(app, f"article_{n}")["go"] for n in range(2)]
    assert [place["chapter"] for place in places if place] == [chapter]
    assert app.session_state.scenario == OWN


def test_an_unknown_chapter_is_named():
    app = started(Scenario(tour="appendix"))
    assert "appendix" in app.error[0].value


def test_an_example_sets_the_users_network_aside():
    link = {"link": "biases?network=triangle", "chapter": "biases"}
    app = act(started(OWN), "article_1", "open", link)
    assert app.session_state.scenario == Scenario(example("triangle"))
    assert [each.scenario for each in app.session_state.earlier] == [OWN]


def test_the_download_is_the_site_with_the_users_network():
    archive = ZipFile(BytesIO(saved(started(OWN), "noisyor-site-with-network.zip")))
    assert {"index.html", "lesson.html", "figures/twins.html"} < set(archive.namelist())
    assert b"Rain" in archive.read("scenarios/our-network.html")


def test_the_glossary_leads_to_the_manual():
    app = started(Scenario(), "glossary")
    html = shown(app, "glossary_")["html"]
    assert 'href="app:?tour=biases"' in html
    assert 'href="app:manual?teaching"' in html
    act(app, "glossary_", "open", {"link": "manual?teaching", "chapter": "manual"})
    assert "<h1>Teaching a course</h1>" in shown(app, "glossary_teaching")["html"]


def test_every_page_of_the_manual_can_be_shown_and_links_to_no_missing_file():
    for path in (ASSETS.parent / "docs").glob("*.md"):
        html = as_html(manual_page(path.stem))
        assert "<h1>" in html
        assert not re.search(r'<a href="(?!app:|https?:)|<img', html), path.name
