"""Glossary: every word that the article and the pages use, and the manual."""

import streamlit as st

from noisyor_core.views.article.manual import manual_contents, manual_page
from pages.ui.article import ARTICLE, open_link
from pages.ui.component import show_view


def follow(asked: dict[str, str]) -> None:
    page, _, name = asked["link"].partition("?")
    if page == "manual":
        st.session_state.manual_page = name
    else:
        open_link(asked)


if name := st.session_state.get("manual_page"):
    view = ARTICLE.view(manual_page(name))
    view.data["go"] = {"chapter": "manual", "serial": 0}
else:
    view = ARTICLE.view(ARTICLE.glossary_page("app:?tour="), manual_contents())
show_view(view, f"glossary_{name or ''}", on_open=follow)
