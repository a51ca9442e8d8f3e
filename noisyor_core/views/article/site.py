"""The article as static files. Every address in them is relative, and none is fetched by script."""

import re
from collections.abc import Mapping
from importlib.metadata import files
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment
from markupsafe import Markup

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario, dump_scenario
from noisyor_core.views.article.chapters import READER, Article, figures_in, frames_for, without
from noisyor_core.views.article.markup import Node, as_html, elements, tag
from noisyor_core.views.article.scenario_page import scenario_html
from noisyor_core.views.article.text import read
from noisyor_core.views.html import script_json, viewer_script
from noisyor_core.views.view import bundle

_FONTS = {
    "SourceSerifVariable-Roman": "serif",
    "SourceSerifVariable-Italic": "serif-italic",
    "SourceSansVF-Upright": "sans",
}


def site_files(article: Article, scenarios: Mapping[str, Scenario]) -> dict[str, bytes]:
    """Each file's content by its path. A scenario's page has its key as its title."""
    template = Environment(autoescape=True).from_string(bundle("article/page.html"))
    addresses = _addresses(list(scenarios))
    home = article.titles[article.names[0]]
    texts = {
        "article.css": READER.style + bundle("host/theme.css", "article/site.css"),
        "article.js": f"window.showArticle = ({viewer_script(READER)}).show;",
        "icon.svg": bundle("icon.svg"),
    }

    def add(path: str, title: str, *parts: Node, html: str = "", **more: Any) -> None:
        hidden = "alone" if more.get("chapter") else "in-app"
        # A chapter's figures follow it at once, so the first is live while the rest are loading.
        html += "".join(as_html(without(p, hidden)) + _script(frames_for(p)) for p in parts)
        more["body"] = Markup(html + _script(article.hints))
        up = "../" * path.count("/")
        texts[path] = template.render(more, title=title, home=home, up=up, others=addresses)

    chapters = list(map(article.chapter, article.names))
    add("index.html", home, *chapters)
    add("glossary.html", "Glossary", article.glossary_page("index.html#"))
    lesson = read(article.folder / "lesson.md", article.glossary)
    add("lesson.html", "Lesson plan", tag("section.opening", *lesson))
    for chapter in chapters:
        for name, figure in figures_in(elements(chapter)).items():
            if f"figures/{name}.html" in texts:
                raise InputError(f"The text shows the figure {name} twice, and it has one address.")
            title = figure[1]["data-title"]
            alone = tag("section", tag("h1.unseen", title), figure)
            add(f"figures/{name}.html", title, alone, chapter=f"figure-{name}")
    for title, scenario in scenarios.items():
        stem = addresses[title]
        add(f"scenarios/{stem}.html", title, html=scenario_html(title, scenario, f"{stem}.json"))
        texts[f"scenarios/{stem}.json"] = dump_scenario(scenario)
    sources = sorted([*article.folder.glob("*.md"), article.folder / "glossary.toml"])
    copies = {f"text/{path.name}": path.read_bytes() for path in sources}
    return {path: text.encode(errors="replace") for path, text in texts.items()} | copies | _fonts()


def zipped(content: Mapping[str, bytes]) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as folder:
        for path, each in content.items():
            folder.writestr(path, each)
    return archive.getvalue()


def _script(data: dict[str, Any]) -> str:
    call = f"showArticle({{ parentElement: document.body, data: {script_json(data)} }})"
    return f"<script>{call};</script>"


def _addresses(titles: list[str]) -> dict[str, str]:
    """Names that any web space and any disk can hold, and keep apart.

    >>> list(_addresses(["Week 3", "week/3", "発熱"]).values())
    ['week-3', 'week-3-2', 'scenario']
    """
    found: dict[str, str] = {}
    for title in titles:
        stem = re.sub(r"[^a-z0-9]+", "-", title.lower())[:60].strip("-") or "scenario"
        options = (stem, *(f"{stem}-{n}" for n in range(2, len(titles) + 2)))
        found[title] = next(each for each in options if each not in found.values())
    return found


def _fonts() -> dict[str, bytes]:
    """The app's own typefaces, which are under the Open Font License and come with Streamlit."""
    return {
        f"fonts/{_FONTS[family]}.woff2": path.read_binary()
        for path in files("streamlit") or ()
        if (family := path.name.partition(".")[0]) in _FONTS
    }
