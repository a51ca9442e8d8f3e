"""Polynomials: compare two networks by Q_Y(p), the chance that the outputs in Y are all 0."""

import streamlit as st

from noisyor_core.analysis.matchup import pair_of
from noisyor_core.views.gaps.pair import pair_view
from noisyor_core.views.network.drawing import absent_weight
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.gaps.groups import show_two_biases
from pages.ui.gaps.rival import rival_buttons, rival_of
from pages.ui.gaps.view import alpha_of, has_one_p, show_live

scenario = state.current()
network = scenario.network


def make_equal() -> None:
    state.update(network=network.replace(p_off=network.tied().p_off))


with st.container(horizontal=True, vertical_alignment="center"):
    meaning = "A rival is another network on the same outputs. The nearest is shown at first."
    st.subheader("Can data tell your network from a rival?", help=meaning, width="stretch")
    with st.spinner("Finding the nearest rival", show_time=True):
        rival, notice = rival_of(scenario)
    is_map = st.toggle("Two biases", help="Give a group of inputs a bias of its own.")
    rival_buttons(rival)
with st.container():
    if message := st.session_state.pop("twinless", notice):
        st.info(markdown(message))
    if not has_one_p(scenario) and not is_map:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(
                "A polynomial in p needs one bias p for all inputs. Below, they all have the bias "
                "of the dial; your own unequal ones are kept."
            )
            st.button("Make the biases equal", on_click=make_equal)

with st.container(), st.spinner("Comparing the polynomials", show_time=True):
    pair = pair_of(network, rival)

if is_map:
    show_two_biases(pair)
else:
    view = pair_view(network, rival, scenario.subset, alpha_of(scenario), absent_weight(scenario))
    subset = [each["number"] for each in view.data["pair"]["outputs"] if each["picked"]]
    # Moving p must not swap the rival or the subset under the user's hand.
    pinned = {"rival": rival, "subset": subset}

    def picked(outputs: list[int]) -> None:
        pinned["subset"] = outputs
        state.update(**pinned)

    show_live(view, "pair_view", pinned=pinned, on_picked=picked)
