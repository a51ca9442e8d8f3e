"""Network: draw one, randomise one, or pick an example, and ask it what caused what is seen."""

import streamlit as st

from noisyor_core.analysis.wording import TWINS
from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import example_name
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.views.diagram import is_drawable
from pages.ui import controls, state
from pages.ui.gaps.rival import open_twin
from pages.ui.network import tools
from pages.ui.network.assumptions import show_assumptions
from pages.ui.network.editor import show_editor
from pages.ui.network.large import show_marking
from pages.ui.network.randomise import randomise_menu

scenario = state.current()
network = scenario.network
tools.offer_files(scenario)

with st.container(key="headline", horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.subheader("Wire hidden causes to observed effects", width="content")
    st.space("stretch")
    if name := example_name(network):
        st.caption(EXAMPLES[name].lesson, width=720, text_alignment="right")

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    controls.example_picker(label_visibility="collapsed", width=250)
    st.button("Blank", on_click=tools.start_blank, help="Start again. Undo brings this back.")
    with st.popover("Randomise"):
        randomise_menu()
    with st.popover("Open file"):
        controls.uploader("A scenario file or a network file", "opened", tools.open_file)
    st.space("stretch")
    controls.p_off(width=420)

show_editor()
if not is_drawable(network):
    show_marking(scenario)

with st.container(horizontal=True, gap="xsmall"):
    with st.popover("Leak"), st.container(width=300):
        controls.leak()
    with st.popover("What the learner is told"):
        st.caption("Its class: the family of networks that it is to expect.", width=300)
        controls.class_controls()
    with (menu := controls.drawer("Assumptions", "Assumptions")), st.container(width=640):
        if menu.open:
            show_assumptions(scenario)
    st.button("Find a twin", on_click=open_twin, help=TWINS)
    st.space("stretch")
    st.button("Sample it →", type="primary", on_click=state.open_page, args=("sample",))

if not fits_link(network):
    st.warning("This network is too large for a link, so a refresh would lose it. Save it.")
