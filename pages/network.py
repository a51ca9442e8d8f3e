"""Network: draw one, randomise one, or pick an example."""

import streamlit as st

from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import example_name
from noisyor_core.limits import MAX_DRAWN_NODES
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.views.diagram import diagram_view, is_drawable
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.component import show_view
from pages.ui.network import editor, tools
from pages.ui.network.assumptions import show_assumptions

history = editor.take_edits()
scenario = state.current()
network = scenario.network

with st.container(key="headline", horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.subheader("Wire hidden causes to observed effects", width="content")
    st.space("stretch")
    if name := example_name(network):
        st.caption(EXAMPLES[name].lesson, width=720, text_alignment="right")

with st.container(horizontal=True, gap="xsmall"):
    controls.example_picker(label_visibility="collapsed", width=250)
    st.button("Blank", on_click=tools.start_blank, help="Start again. Undo brings this back.")
    with st.popover("Randomise"):
        tools.randomise_menu()
    with st.popover("Class"):
        st.caption("What the learner is told. The drawing is checked against it.", width=300)
        controls.class_controls()
    with st.popover("Bias p and leak"), st.container(width=300):
        controls.p_off()
        controls.leak()
    with st.popover("Open file"):
        tools.open_menu()
    with (menu := st.popover("Save", key="save", on_change="rerun")):
        if menu.open:
            tools.save_menu(scenario)
    with (menu := st.popover("Assumptions", key="assumptions", on_change="rerun")):
        if menu.open:
            st.caption("The paper's assumptions, and whether this network meets them.", width=560)
            show_assumptions(scenario)
    if st.button("Find a twin"):
        tools.twin_dialog(scenario)
    st.space("stretch")
    if st.button("Sample it →", type="primary"):
        state.open_page("sample")

if is_drawable(network):
    editor.show_editor()
else:
    show_view(diagram_view(network, height=400, absent=history.present.absent), "large")
    st.write(markdown(editor.class_check(scenario)["words"]))
    st.caption(f"Beyond {MAX_DRAWN_NODES} nodes a network is shown as its matrix, and not edited.")
if not fits_link(network):
    st.warning("This network is too large for a link, so a refresh would lose it. Save it.")
