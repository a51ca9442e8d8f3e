"""Start: the problem, in one picture."""

import streamlit as st

from pages.ui import state
from pages.ui.diagram import show_diagram

st.title("Can you find the causes from their effects alone?")
show_diagram(state.current().network, "start", height=320)
