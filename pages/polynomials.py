"""Polynomials: compare two networks by Q_Y(p), the chance that the outputs in Y are all 0."""

import streamlit as st

from noisyor_core.views.gaps.formulas import polynomial_latex
from noisyor_core.views.gaps.pair import pair_frames, pair_of
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.gaps.rival import absent_weight, rival_buttons, rival_of
from pages.ui.gaps.view import band_of, pair_view, show_view

scenario = state.current()
network = scenario.network

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Can data tell your network from a rival?", width="stretch")
    with st.spinner("Finding the nearest rival", show_time=True):
        rival, notice = rival_of(scenario)
    rival_buttons(rival)
with st.container(key="notices"):
    if message := st.session_state.pop("twinless", notice):
        st.info(markdown(message))

with st.container(key="progress"), st.spinner("Comparing the polynomials", show_time=True):
    pair = pair_of(network, rival, absent_weight(scenario))
    subset = tuple(pair.shared.index(j) for j in scenario.subset if j in pair.shared)
    subset = subset or pair.widest(network.common_p_off)
    frames = pair_frames(pair, subset, network.common_p_off, band_of(scenario))

# Moving p must not swap the rival or the subset under the user's hand.
show_view(pair_view, "pair_view", frames, rival=rival, subset=[pair.shared[j] for j in subset])

with st.container(gap="xxsmall"):
    left, right = st.columns(2)
    left.latex(polynomial_latex(pair.ours, subset, "yours"))
    right.latex(polynomial_latex(pair.theirs, subset, "rival"))
    st.caption(
        "Equation 4 has a factor for each input that feeds Y: the input is off (p), or it is on "
        "(1 − p) and all its edges into Y fail (the fraction). Inputs of one block share a factor.",
        text_alignment="center",
    )
