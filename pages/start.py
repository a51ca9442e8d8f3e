"""Start: the problem in one moving picture, and the way on."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from pages.ui import state
from pages.ui.diagram import is_drawable
from pages.ui.story import show_story

WAYS_ON = {
    "network": ("Draw a network", "Wire causes to effects with the mouse, or randomise."),
    "sample": ("Sample it", "See the draws, and the frequencies that betray the wiring."),
    "learn": ("Watch it being learned", "Step through the algorithm, one question at a time."),
}

scenario = state.current()

st.header("Can you find hidden causes from their effects alone?")
st.markdown(
    "In a **noisy-OR network**, hidden causes switch on at random, and each may set off its "
    "effects or fail to. You see only the effects. Kearns and Mansour (1998) showed how to recover "
    "from them the exact wiring, and even the number of causes."
)
show_story(scenario if is_drawable(scenario.network) else Scenario(), "showreel", showreel=True)

for column, (page, (title, words)) in zip(st.columns(3), WAYS_ON.items(), strict=True):
    with column.container(gap="xxsmall"):
        if st.button(
            f"{title} →", type="primary" if page == "learn" else "secondary", width="stretch"
        ):
            state.open_page(page)
        st.caption(words, text_alignment="center")
