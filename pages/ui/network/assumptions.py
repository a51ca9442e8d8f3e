"""Which of the paper's assumptions the network meets, and its twin if it has one."""

import streamlit as st

from noisyor_core.analysis.twins import find_twin
from noisyor_core.analysis.wording import NO_TWIN, TWINS
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.diagram import diagram_view
from noisyor_core.views.network.assumptions import checks
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.component import show_view


def show_assumptions(scenario: Scenario) -> None:
    st.caption("The paper's assumptions, and whether this network meets them.")
    with st.spinner("Checking…"):
        for is_met, sentence in checks(scenario):
            st.markdown(f"{':green[**✓**]' if is_met else ':red[**✕**]'} {markdown(sentence)}")
    if not scenario.network.is_tied:
        st.button("Make them equal", on_click=_make_equal)


def _make_equal() -> None:
    state.update(network=state.current().network.tied())


def _open_twins() -> None:
    state.load("twins")


def show_twin(scenario: Scenario) -> None:
    st.caption(TWINS)
    if controls.needs_one_p("The search for a twin"):
        return
    try:
        chosen = scenario.network_class
        with st.spinner("Searching the class…"):
            twin = find_twin(scenario.network, chosen)
    except InputError as error:
        st.error(markdown(str(error)))
        return
    if twin is None:
        st.success(NO_TWIN)
        st.button("Open an example that has one", on_click=_open_twins)
        return
    pair = {"This network": scenario.network, "Its twin": twin}
    for column, (title, network) in zip(st.columns(2), pair.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            show_view(diagram_view(network, absent=chosen.absent, weights=True, width=300), title)
    st.button(
        "Compare their polynomials",
        type="primary",
        on_click=lambda: state.open_page("polynomials", rival=twin),
    )
