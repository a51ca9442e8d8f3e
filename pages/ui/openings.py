"""What each page needs when it first opens, for loading while the article is being read."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.exercises import desk
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.gaps.pair import pair_view
from noisyor_core.views.gaps.rows import rows_view
from noisyor_core.views.learn.needs import rows_needed
from noisyor_core.views.learn.runs import traced_run
from pages.ui.data.sources import opening_findings
from pages.ui.experiments.jobs import opening_sweep
from pages.ui.gaps.rival import rival_of
from pages.ui.network.editor import load_library


def work_out_openings() -> None:
    """Fill the caches, and load the libraries that are imported late."""
    scenario = Scenario()
    traced_run(scenario)
    rows_needed(scenario.run.replace(rows=0, seed=0))
    desk.exercise_in_hand(scenario, Notebook(scenario))
    pair_view(scenario.network, rival_of(scenario)[0])
    rows_view(scenario.network, scenario.network_class, scenario.rows)
    opening_findings()
    opening_sweep()


def load_widgets() -> None:
    """One of each kind, unseen. A kind's first use fetches its script, and holds its page up."""
    with st.container(key="unseen"):
        st.selectbox("Unseen", ())
        for widget in st.radio, st.segmented_control:
            widget("Unseen", ["Unseen"])
        for field in st.button, st.slider, st.text_input, st.number_input, st.toggle:
            field("Unseen")
        st.file_uploader("Unseen")
        st.menu_button("Unseen", ["Unseen"])
        st.progress(0)
        load_library()
