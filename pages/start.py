"""Start: the problem in one moving picture, and the way on."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.diagram import is_drawable
from noisyor_core.views.sample.story import show_story
from pages.ui import state
from pages.ui.tour.bar import start_tour
from pages.ui.tour.stops import STOPS

WAYS_ON = {
    "network": ("Draw a network", "Wire causes to effects with the mouse."),
    "sample": ("Sample it", "See what the draws give away."),
    "learn": ("Watch it being learned", "Step through the algorithm."),
}

scenario = state.current()

st.header("Can you find hidden causes from their effects alone?")
st.markdown(
    "In a **noisy-OR network**, hidden causes (the *inputs*) switch on at random, and each may "
    "set off its effects (the *outputs*) or fail to. You see only the effects. Kearns and Mansour "
    "(1998) showed how to recover from them the exact wiring, and even the number of causes."
)
show_story(scenario if is_drawable(scenario.network) else Scenario(), "showreel", showreel=True)

tour, *others = st.columns([3, 2, 2, 2])
with tour.container(gap="xxsmall"):
    if st.button("Take the tour →", type="primary", width="stretch"):
        start_tour()
    st.caption(
        f"The whole paper in {len(STOPS)} short stops. No background needed.",
        text_alignment="center",
    )
for column, (page, (title, words)) in zip(others, WAYS_ON.items(), strict=True):
    with column.container(gap="xxsmall"):
        if st.button(title, width="stretch"):
            state.open_page(page)
        st.caption(words, text_alignment="center")
