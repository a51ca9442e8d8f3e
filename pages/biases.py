"""Good biases: what each p costs in rows, the gaps behind that, and the biases that are bad."""

from typing import Any

import streamlit as st

from noisyor_core.formats.network_file import dump_network
from noisyor_core.views.gaps.bad_biases import bad_biases_view
from noisyor_core.views.gaps.maps import class_map
from pages.ui import controls, files, state
from pages.ui.chart import show_chart
from pages.ui.gaps.cases import gap_command, open_case, take_point
from pages.ui.gaps.on_request import show_gaps, show_rows
from pages.ui.gaps.view import alpha_of, show_live

ROWS, GAPS, BAD, MAP = VIEWS = "Rows needed", "Gaps", "Every bad bias", "Map of p and η"

scenario = state.current()
network, shown = scenario.network.tied(), st.session_state.get("bias_view", ROWS)


def choose(view: str) -> None:
    st.session_state.bias_view = view


def clicked() -> None:
    if points := st.session_state.gap_map.selection.points:
        with state.complaining():
            take_point(points[-1]["x"], points[-1]["y"])
        choose(GAPS)


with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Which biases are good?", width="stretch")
    hidden: dict[str, Any] = {"required": True, "label_visibility": "collapsed"}
    controls.synced(st.segmented_control, "View", "biases", shown, choose, options=VIEWS, **hidden)
    with (settings := st.popover("Network and class")):
        controls.example_picker()
        controls.class_controls()
        controls.leak()
if shown == BAD:
    show_live(bad_biases_view(*network.weights[:1]), "bad_view", on_opened=open_case)
    st.stop()
if shown != MAP and controls.needs_one_p("The paper's learner"):
    st.stop()

chosen = scenario.network_class
files.offer("The network", "net.json", lambda: dump_network(network))
command = gap_command(chosen, network.common_p_off, network.common_leak, alpha_of(scenario))
settings.caption("This repeats the numbers. Without --network it gives the class gap.")
settings.code(f"{command} --network net.json", language="bash", wrap_lines=True)

with st.container().spinner("Searching for the closest networks", show_time=True):
    if shown == ROWS:
        show_rows(network, chosen)
    elif shown == GAPS:
        show_gaps(network, chosen)
    else:
        about = f"networks with fan-in at most {chosen.fan_in} whose edges share one weight η"
        figure = class_map(chosen, network.common_leak)
        st.markdown(
            f"How close any two {about} come: bright is easy to learn, and dark is hard. "
            "**Click a point** to give your edges that η and meet the closest pair there."
        )
        alt = f"The class gap of {about}."
        show_chart(figure, "gap_map", alt, on_select=clicked, selection_mode="points")
