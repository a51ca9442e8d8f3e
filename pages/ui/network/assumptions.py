"""Which of the paper's assumptions the network meets."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.network.assumptions import checks
from noisyor_core.views.text import markdown
from pages.ui import state


def show_assumptions(scenario: Scenario) -> None:
    st.caption("The paper's assumptions, and whether this network meets them.")
    with st.spinner("Checking…"):
        for is_met, sentence in checks(scenario):
            st.markdown(f"{':green[**✓**]' if is_met else ':red[**✕**]'} {markdown(sentence)}")
    if not scenario.network.is_tied:
        st.button("Make them equal", on_click=_make_equal)


def _make_equal() -> None:
    state.update(network=state.current().network.tied())
