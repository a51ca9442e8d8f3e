"""Sample: the frequencies of many draws against Equation 4, and how one draw comes about."""

from functools import partial

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table
from noisyor_core.model.numbers import counted
from noisyor_core.views.sample.frequencies import frequencies_view
from noisyor_core.views.sample.story import story_view
from pages.ui import controls, files, state
from pages.ui.component import show_view
from pages.ui.server.capacity import large_job

HEADLINES = {
    "Many draws": "Over many draws, frequencies settle on exact chances",
    "One draw": "Causes flip, edges fire or fail, effects light",
}


def draws_file(scenario: Scenario) -> bytes:
    with large_job(2 * scenario.rows * scenario.network.n_outputs):
        return dump_table(state.draws(scenario), scenario.network.outputs)


scenario = state.current()
part = st.session_state.get("sample_part", "Many draws")
files.offer(f"{counted(scenario.rows, 'row')} as CSV", "draws.csv", partial(draws_file, scenario))

with st.container(key="headline", horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.subheader(HEADLINES[part])
    controls.synced(
        st.segmented_control,
        "Show",
        "sample_shown",
        part,
        lambda chosen: st.session_state.update(sample_part=chosen),
        options=list(HEADLINES),
        required=True,
        label_visibility="collapsed",
    )
    st.button("Learn from them →", type="primary", on_click=state.open_page, args=("learn",))

with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
    controls.example_picker(width=210)
    controls.rows(width=115)
    controls.p_off(width=320)
    with st.popover("Leak and seed"):
        controls.leak(width=300)
        controls.seed(width=300)
        st.caption("A leak lights outputs with no cause. A new seed flips new coins.", width=300)

if part == "One draw":
    show_view(story_view(scenario), "story")
elif not scenario.rows:
    raise InputError("There are no rows to count. Raise Rows above.")
else:
    show_view(
        frequencies_view(scenario.network, state.draws(scenario), scenario.subset, pickable=True),
        "frequencies",
        about=lambda: state.current().network.outputs,
        on_subset=lambda outputs: state.update(subset=outputs),
    )
