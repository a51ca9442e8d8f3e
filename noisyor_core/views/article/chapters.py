"""The article's chapters, and any run of them as a view."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from noisyor_core.errors import InputError, one_of
from noisyor_core.model.numbers import counted
from noisyor_core.views.article.figures import FIGURES, figure_data, steps_of
from noisyor_core.views.article.glossary import TEXT, Glossary, Term
from noisyor_core.views.article.markup import Node, as_html, descendants, elements, formula, tag
from noisyor_core.views.article.text import markdown, read
from noisyor_core.views.curves import PLOTTER
from noisyor_core.views.html import viewer_script
from noisyor_core.views.search import VIEWER as SEARCH
from noisyor_core.views.view import View, Viewer

_STOPS = "opening causes puzzle blocks blocks learner learner clue polynomials biases rows"
"""The chapter for each stop of the tour that the article replaced. Stored links name them."""


class _Reader(Viewer):
    """It carries the viewers of the figures that are views of their own."""

    @cached_property
    def script(self) -> str:
        guests = f"const GUESTS = {{ {SEARCH.name}: {viewer_script(SEARCH)} }};"
        return f"{guests}\n{super().script}"


READER = _Reader(
    "article",
    *PLOTTER,
    "host/mount.js",
    "figures/diagram.js",
    "figures/diagram.css",
    *(f"article/{name}.js" for name in ("frames", "figure", "terms", "article")),
    *(f"article/{name}.css" for name in ("article", "figure")),
)


class Article:
    """The text in a folder: a file such as 03-puzzle.md for each chapter, and glossary.toml."""

    def __init__(self, folder: Path = TEXT) -> None:
        self.folder = folder
        self._files = {path.stem[3:]: path for path in sorted(folder.glob("[0-9][0-9]-*.md"))}
        if not self._files:
            raise InputError(f"{folder} holds no chapter. Their names are like 01-causes.md.")
        self.names = list(self._files)
        self.glossary = Glossary(folder)
        self.chapter = cache(self._chapter)

    @cached_property
    def titles(self) -> dict[str, str]:
        """Read apart from the chapters, so that the contents need no figure worked out."""
        texts = {name: path.read_text("utf-8-sig", "replace") for name, path in self._files.items()}
        found = {name: re.search(r"^#+ (.+)", text, re.M) for name, text in texts.items()}
        return {name: heading[1] if heading else name for name, heading in found.items()}

    def chapter_at(self, place: int | str) -> str:
        """The chapter that a link's `tour` stands for."""
        if isinstance(place, str):
            return one_of(self.names, place, "The chapter")
        stops = _STOPS.split()
        return stops[min(max(place, 1), len(stops)) - 1]

    def _chapter(self, name: str) -> Node:
        parts, number = read(self._files[name], self.glossary), self.names.index(name)
        for figure, node in figures_in(parts).items():
            _check_figure(figure, node, f"In {self._files[name].name}")
        if number:
            return tag("section", tag("p.kicker", f"Chapter {number}"), *parts, id=name)
        links = (tag("li", tag("a", self.titles[n], href=f"#{n}")) for n in self.names[1:])
        contents = tag("nav.contents", tag("ol", *links), aria_label="Chapters")
        return tag("section.opening", *parts, contents, id=name)

    def glossary_page(self, address: str) -> Node:
        """Every term by the alphabet. `address` with a chapter's name after it opens that."""
        entries, terms = [], sorted(self.glossary.terms, key=lambda term: term.key)
        links = (part for term in terms for part in (tag("a", term.name, href=f"#{term.key}"), " "))
        index = tag("nav", *links, aria_label="Terms")
        for term in terms:
            title = self.titles.get(term.chapter)
            link = title and tag("a", title, href=address + term.chapter)
            entries += [
                tag("dt", *_heading(term), id=term.key),
                tag("dd", *markdown(term.meaning), link),
            ]
        manual = tag("p.back.in-app", tag("a", "Go to the manual", href="#manual"))
        return tag("section.glossary", tag("h1", "Glossary"), manual, index, tag("dl", *entries))

    @cached_property
    def hints(self) -> dict[str, Any]:
        """What article.js needs for terms and symbols to explain themselves."""
        terms = {
            term.key: tag("div", tag("b", *_heading(term)), *markdown(term.meaning))
            for term in self.glossary.terms
            if term.chapter
        }
        symbols = {symbol: term.key for symbol, term in self.glossary.by_symbol.items()}
        return {"terms": terms, "symbols": symbols}

    def view(self, *parts: Node) -> View:
        """For the app."""
        html = "".join(as_html(without(part, "in-site")) for part in parts)
        data = {"html": html} | frames_for(*parts) | self.hints
        return View(READER, data, self.titles[self.names[0]])


def frames_for(*sections: Node) -> dict[str, Any]:
    """What article.js needs to bring the figures in these sections to life."""
    names = (name for each in sections for name in figures_in(elements(each)))
    return {"figures": {name: figure_data(name) for name in names}}


def figures_in(parts: Sequence[Node]) -> dict[str, Node]:
    return {part[1]["id"].removeprefix("figure-"): part for part in parts if part[0] == "figure"}


def without(node: Node, kind: str) -> Node:
    """A copy that lacks the nodes of this class."""
    kept = (
        each if isinstance(each, str) else without(each, kind)
        for each in node[2:]
        if isinstance(each, str) or kind not in each[1].get("class", "").split()
    )
    return [*node[:2], *kept]


def _check_figure(name: str, node: Node, where: str) -> None:
    one_of(FIGURES, name, f"{where}, a figure")
    for listed in (each for each in descendants(node) if each[1].get("class") == "steps"):
        if len(elements(listed)) != (count := steps_of(name)):
            raise InputError(f"{where}, the proof {name} must have {counted(count, 'step')}.")


def _heading(term: Term) -> list[Node | str]:
    return [f"{term.name}, ", formula(term.symbol)] if term.symbol else [term.name]
