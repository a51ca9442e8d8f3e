"""The article in the app: going to a chapter, and opening a chapter's example on its page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from urllib.parse import parse_qsl

import streamlit as st

from noisyor_core.formats.scenario import scenario_from_query
from noisyor_core.views.article.chapters import Article
from noisyor_core.views.view import View
from pages.ui import state
from pages.ui.component import show_view

ARTICLE = Article()

_PARTS = (tuple(ARTICLE.names[:2]), tuple(ARTICLE.names[2:]))
"""The first is being read while the second is worked out and sent."""


def show_article() -> None:
    go = st.session_state.get("article_place")
    for n, view in enumerate(chapter_views()):
        data = view.data | {"go": go if go and go["chapter"] in _PARTS[n] else None}
        show_view(replace(view, data=data), f"article_{n}", on_open=open_link)


def chapter_views() -> Iterator[View]:
    return map(_view, _PARTS)


def follow_tour(page: str) -> None:
    """A link or a scenario file with `tour` opens that chapter, once."""
    if (place := state.current().tour) is None:
        return
    state.update(tour=None)
    with state.complaining():
        _mark_place(ARTICLE.chapter_at(place))
    if page:
        state.open_page("start")


def open_link(asked: dict[str, str]) -> None:
    """The network that an example replaces is set aside, and the article keeps its place."""
    page, _, query = asked["link"].partition("?")
    fields = dict(parse_qsl(query))
    _mark_place(fields.pop("tour", asked["chapter"]))
    state.open_page(page or "start", **(vars(scenario_from_query(fields)[0]) if fields else {}))


@cache
def _view(names: tuple[str, ...]) -> View:
    return ARTICLE.view(*map(ARTICLE.chapter, names))


def _mark_place(chapter: str) -> None:
    serial = st.session_state.get("article_place", {}).get("serial", 0) + 1
    st.session_state.article_place = {"chapter": chapter, "serial": serial}
