"""Experiments: the paper's theorems, measured."""

import streamlit as st

from noisyor_core.views.experiments.words import QUESTIONS
from pages.ui import controls
from pages.ui.experiments import settings
from pages.ui.experiments.results import show_results

st.subheader(QUESTIONS[settings.value("against")], anchor=False)
with st.container(horizontal=True, vertical_alignment="center"):
    settings.experiment_picker()
    drawer = controls.drawer("Settings", "sweep_settings")
    if drawer.open:
        with drawer:
            settings.show_settings()
    progress_place = st.container(horizontal=True, vertical_alignment="center")
show_results(progress_place)
