"""Experiments: the paper's theorems, measured."""

import streamlit as st

from noisyor_core.views.experiments.words import QUESTIONS
from pages.ui.experiments import settings
from pages.ui.experiments.results import show_results

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader(QUESTIONS[settings.value("against")], anchor=False)
    settings.experiment_picker()

controls, results = st.columns([1, 3.9], gap="medium")
with controls.container(key="side"):
    settings.show_settings()
with results:
    show_results()
