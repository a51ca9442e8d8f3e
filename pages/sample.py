"""Sample: one draw, then many, then their frequencies against Equation 4."""

from functools import partial

import streamlit as st

from noisyor_core.certify.summary import output_set
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table
from noisyor_core.model.distribution import q
from noisyor_core.model.numbers import counted
from noisyor_core.views.diagram import diagram_view, is_drawable
from noisyor_core.views.sample import frequencies
from noisyor_core.views.sample.story import show_story
from noisyor_core.views.text import equation_4, markdown
from pages.ui import controls, files, state
from pages.ui.component import show_view
from pages.ui.server.capacity import large_job

MOST_PILLS = 24


def draws_file(scenario: Scenario) -> bytes:
    with large_job(2 * scenario.rows * scenario.network.n_outputs):
        return dump_table(state.draws(scenario), scenario.network.outputs)


scenario = state.current()
network = scenario.network
files.offer(f"{counted(scenario.rows, 'row')} as CSV", "draws.csv", partial(draws_file, scenario))

with st.container(key="headline", horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.subheader("Causes flip, edges fire or fail, effects light")
    if st.button("Learn from them →", type="primary"):
        state.open_page("learn")

settings = [controls.example_picker, controls.p_off, controls.leak, controls.rows, controls.seed]
for column, control in zip(st.columns([5, 5, 4, 5, 3], gap="medium"), settings, strict=True):
    with column:
        control()

if is_drawable(network):
    show_story(scenario, "story")
else:
    show_view(diagram_view(network), "large")

settling = st.container(key="settling")
settling.subheader("Over many draws, frequencies settle on $Q_Y$")
if not scenario.rows:
    raise InputError("There are no rows to count. Raise Rows above.")
with st.spinner("Drawing…"):
    draws = state.draws(scenario)
chosen = scenario.subset or frequencies.telling_pair(network)
few = network.n_outputs <= MOST_PILLS
with settling:
    controls.synced(
        st.pills if few else st.multiselect,
        "Pick a set Y of outputs. $Q_Y$ is the chance that all of them are off in a draw.",
        "subset",
        list(chosen),
        lambda outputs: state.update(subset=outputs or chosen),
        options=range(network.n_outputs),
        format_func=lambda j: markdown(network.outputs[j]) if few else network.outputs[j],
        **({"selection_mode": "multi"} if few else {}),
    )

    hits, chance = frequencies.all_off(draws, chosen), q(network, chosen)
    curve, formula = st.columns([5, 6], gap="medium")
    with curve:
        frequencies.show_settling(hits, chance)
    with formula:
        names = markdown(output_set(chosen, network.outputs))
        st.markdown(
            f"All of Y = {names} is off in {hits.sum():,} of "
            f"{counted(len(hits), 'row')}, a share of **{hits.mean():.4g}**. Equation 4 gives the "
            "exact chance, with one factor for each input: either it is off (chance $p$), or it "
            "is on and each of its edges into Y fails (chance $η$)."
        )
        st.latex(equation_4(network, chosen))

frequencies.show_strip(draws, network.outputs, chosen)
del draws, hits  # the widgets' callbacks keep this page's names alive as long as the session
