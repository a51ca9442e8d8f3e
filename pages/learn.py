"""Learn: step through the learner as it rebuilds the network."""

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.learn import costs
from noisyor_core.views.learn.runs import told_class
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.component import show_view
from pages.ui.learn import toolbar
from pages.ui.learn.player import show_player
from pages.ui.upload import forget_upload, uploaded


def is_to_run(scenario: Scenario) -> bool:
    """A network that is not as the paper assumes is run only when asked for, or linked to."""

    def anyway() -> None:
        st.session_state.run_anyway = scenario.network

    if scenario.step:
        anyway()
    if st.session_state.get("run_anyway") == scenario.network:
        return True
    chosen, fault = told_class(scenario)
    if not fault:
        return scenario.oracle == "exact" or not controls.needs_one_p("The paper's learner", anyway)
    st.info(
        markdown(
            f"This network is outside the class. {fault} You can run the learner on its draws "
            f"anyway, and see it err. It will assume {chosen}."
        )
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Run it anyway", type="primary", on_click=anyway)
        st.page_link("network.py", label="Change the network or its class →")
    return False


def show_costs() -> None:
    st.markdown(
        "**Why blocks matter.** Without them, the simple learner asks about the whole network so "
        "far, so each new output doubles the frequencies that draws must supply. The block "
        f"learner's SEQs stay small. Here both rebuild one network of {costs.INPUTS} inputs and "
        f"{costs.OUTPUTS} outputs, each output with at most {costs.FAN_IN} parents."
    )
    show_view(costs.costs_view(), "costs")
    st.button("Step through this network", on_click=take_the_large_network)


def take_the_large_network() -> None:
    state.load(costs.NETWORK, algorithm="block", oracle="exact")


scenario, upload = state.current(), uploaded()
with (bar := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
    if upload:
        st.markdown(f"Your table, **{markdown(upload.name)}**", width="content")
        st.button("Back to the network", on_click=forget_upload)
    else:
        toolbar.show_choices(scenario)
if upload:
    show_player()
elif scenario.algorithm == "both":
    show_costs()
elif is_to_run(scenario):
    show_player()
    with bar:
        toolbar.show_rows_needed(scenario)
