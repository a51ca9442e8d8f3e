"""Good biases: the class gap and the network gap across p, and the pairs that set them."""

import streamlit as st

from noisyor_core.views.gaps.biases import bias_frames, gaps_of
from noisyor_core.views.gaps.gap_map import gap_map
from pages.ui import controls, state
from pages.ui.chart import show_chart
from pages.ui.gaps.cases import downloads, open_case, take_point
from pages.ui.gaps.view import band_of, biases_view, show_view

CURVES, MAP = "Across p", "Map of p and η"

scenario = state.current()
network = scenario.network
st.session_state.setdefault("bias_view", CURVES)

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Which biases let data tell networks apart?", width="stretch")
    shown = st.segmented_control(
        "View", [CURVES, MAP], key="bias_view", required=True, label_visibility="collapsed"
    )
    with st.popover("Network and class"):
        controls.example_picker()
        controls.class_controls()
        controls.leak()
    extras = st.container(horizontal=True, width="content")
network_class = scenario.network_class

if shown == MAP:
    with st.container(key="progress"), st.spinner("Mapping the class gap", show_time=True):
        figure = gap_map(network_class, network.common_leak)

    def clicked() -> None:
        if points := st.session_state.gap_map.selection.points:
            take_point(points[-1]["x"], points[-1]["y"])
            st.session_state.bias_view = CURVES

    about = f"networks with fan-in at most {network_class.fan_in} whose edges share one weight η"
    show_chart(
        figure, "gap_map", f"The class gap of {about}.", on_select=clicked, selection_mode="points"
    )
    curve = " On the crosses, p = η^1.5/(1 + η^1.5), the triangle and the star are alike."
    st.markdown(
        f"The class gap of {about}: bright is easy, dark is hard."
        + (curve if network_class.fan_in in (2, 3) and network_class.absent == 1 else "")
        + " **Click a point** to give your edges that η and meet the closest pair there."
    )
else:
    progress, alpha = st.container(key="progress"), band_of(scenario)
    with progress, st.spinner("Searching the class", show_time=True):
        gaps = gaps_of(network, network_class)
        frames = bias_frames(
            gaps, network.common_p_off, alpha, st.session_state.get("bounded") == gaps
        )
    with extras:
        downloads(gaps, alpha)
    asked = show_view(biases_view, "biases_view", frames)
    if asked and asked["page"] == "bound":
        with state.complaining(), progress, st.spinner("Running the learner", show_time=True):
            bias_frames(gaps, network.common_p_off, alpha, with_bound=True)
            st.session_state.bounded = gaps
        st.rerun()
    elif asked:
        open_case(gaps, **asked)
