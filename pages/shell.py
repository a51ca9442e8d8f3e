"""What surrounds every page: the navigation, the link, the tools, and plain error messages."""

from functools import partial

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.views.text import markdown
from noisyor_core.views.view import ASSETS, bundle
from pages.ui import state
from pages.ui.article import follow_tour
from pages.ui.component import answer_actions, take_actions
from pages.ui.files import withdraw_offers
from pages.ui.server.capacity import LARGE_NETWORK_CELLS, taking_turns
from pages.ui.server.private import followed_by, uninterrupted
from pages.ui.server.start_up import prepare_other_pages, wait_for_imports
from pages.ui.shell_tools import show_tools

PAGES = {
    "start": "Article",
    "network": "Network",
    "sample": "Sample",
    "learn": "Learn",
    "exercises": "Exercises",
    "polynomials": "Polynomials",
    "biases": "Good biases",
    "experiments": "Experiments",
    "data": "Your data",
    "glossary": "Glossary",
}

wait_for_imports()
with uninterrupted():
    pages = [st.Page(f"{n}.py", title=title, default=n == "start") for n, title in PAGES.items()]
    page = st.navigation(pages, position="top")
    take_actions()
    follow_tour(page.url_path)
    state.write_link()
    complaints = state.complaints(page.url_path)
st.set_page_config(f"{page.title} · Noisy-OR Explorer", ASSETS / "icon.svg", layout="wide")
st.logo(ASSETS / "icon.svg", size="large")
with st.container(key="shell"):
    st.html(
        f"<style>{bundle('shell/shell.css')}</style><script>{bundle('shell/shell.js')}</script>",
        unsafe_allow_javascript=True,
    )
with st.container(key="floating"):
    answer_actions()
tools_place = st.container(key="tools_place")
# Always one element, so that a message coming or going does not rebuild the page below it.
with st.container(key="complaints"):
    for complaint in complaints:
        st.error(markdown(complaint))

withdraw_offers()
with followed_by(partial(show_tools, page.url_path, tools_place)):
    try:
        with taking_turns(state.current().network.eta.size > LARGE_NETWORK_CELLS):
            page.run()
        if not page.url_path:
            prepare_other_pages()
    except InputError as error:
        st.error(markdown(str(error)))
        if page.url_path != "network":
            st.page_link("network.py", label="Change the network or its class →")
