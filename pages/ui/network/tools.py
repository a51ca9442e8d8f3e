"""The Network page's menus: randomise, open, save, and look for a twin."""

from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from noisyor_core.analysis.twins import find_twin
from noisyor_core.api.export import export
from noisyor_core.errors import InputError
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.network_file import dump_network
from noisyor_core.formats.scenario import Scenario, dump_scenario, parse_scenario
from noisyor_core.limits import MAX_FAN_IN, MAX_INPUTS, MAX_OUTPUTS
from noisyor_core.model.network import Network
from noisyor_core.paper.classes import Kind, network_class
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.diagram import diagram_view
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.component import show_view
from pages.ui.controls import KINDS, on_edit


class Family(NamedTuple):
    """A class to randomise within: the options of `network_class` that it asks for or fixes."""

    asks: dict[str, str]
    fixes: dict[str, str]


FAMILIES = {
    "One weight": Family({"eta": "0.25"}, {}),
    "Plain OR": Family({}, {"eta": "0"}),
    KINDS[Kind.PER_OUTPUT]: Family({"eta": "0.25, 0.5"}, {"class_": Kind.PER_OUTPUT}),
    KINDS[Kind.PER_INPUT]: Family({"eta": "0.25, 0.5"}, {"class_": Kind.PER_INPUT}),
    KINDS[Kind.STRONG_WEAK]: Family({"eta": "0.25", "weak": "0.9"}, {"class_": Kind.STRONG_WEAK}),
    "Any of ℓ weights": Family({"eta": "0.25, 0.5"}, {}),
    "Multiples of β": Family({"beta": "1/4"}, {}),
}

_ASKED = {"eta": "Weight values η", "weak": "Weak weight ξ", "beta": "β"}
_OWN_FILES = {"network": "Network file", "scenario": "Scenario file, with all settings"}


def start_blank() -> None:
    """One input and one output, ready to be joined."""
    state.load(Network([[1]], state.current().network.common_p_off))


def randomise_menu() -> None:
    name = st.selectbox("Within the class", list(FAMILIES), key="family", persist_state="session")
    with st.container(horizontal=True):
        for label, key, most, usual in [
            ("Inputs", "random_inputs", MAX_INPUTS, 6),
            ("Outputs", "random_outputs", MAX_OUTPUTS, 8),
            ("Fan-in k", "random_fan_in", MAX_FAN_IN, 2),
        ]:
            st.number_input(label, 1, most, usual, key=key, width=90, persist_state="session")
    for option, text in FAMILIES[name].asks.items():
        st.text_input(_ASKED[option], text, key=f"{name} {option}", persist_state="session")
    st.button("New random network", type="primary", width="stretch", on_click=_randomise)


@state.complaining()
def _randomise() -> None:
    asked, now = st.session_state, state.current().network
    family = FAMILIES[asked.family]
    options = family.fixes | {option: asked[f"{asked.family} {option}"] for option in family.asks}
    chosen = network_class(asked.random_fan_in, inputs=asked.random_inputs, **options)  # type: ignore[arg-type]
    state.load(
        random_network(
            chosen, asked.random_inputs, asked.random_outputs, now.common_p_off, now.common_leak
        ),
        fan_in=chosen.fan_in,
        eta=chosen.weights,
        class_=options.get("class_"),
        weak=options.get("weak"),
    )


def open_menu() -> None:
    opening = on_edit("opened", st.session_state.get("opened"), _open)
    st.file_uploader("A network file or a scenario file", key="opened", on_change=opening)


def _open(file: UploadedFile | None) -> None:
    if file is not None:
        try:
            state.update(**vars(parse_scenario(file.getvalue())))
        except InputError as error:
            raise InputError(f"{file.name} was not opened. {error}") from None


def save_menu(scenario: Scenario) -> None:
    titles = _OWN_FILES | {name: each.title for name, each in FORMATS.items()}
    kind = st.radio("Save as", list(titles), format_func=titles.__getitem__, key="save_as")
    try:
        content, name, mime = _saved(scenario, kind)
    except InputError as error:
        st.error(markdown(str(error)))
    else:
        st.download_button(f"Download {name}", content, name, mime, type="primary", width="stretch")


def _saved(scenario: Scenario, kind: str) -> tuple[str, str, str]:
    if kind in FORMATS:
        return export(scenario.network, kind), f"network{FORMATS[kind].suffix}", FORMATS[kind].mime
    content = dump_scenario(scenario) if kind == "scenario" else dump_network(scenario.network)
    return content, f"{kind}.json", "application/json"


@st.dialog("Does this network have a twin?", width="large")
def twin_dialog(scenario: Scenario) -> None:
    st.write("A twin is wired differently, yet its outputs have the same distribution at every p.")
    try:
        chosen = scenario.network_class
        with st.spinner("Searching the class…"):
            twin = find_twin(scenario.network, chosen)
    except InputError as error:
        st.error(markdown(str(error)))
        return
    if twin is None:
        st.success(f"No. Nothing else in its class ({chosen}) has the same polynomials $Q_Y$.")
        if st.button("Open an example that has one"):
            state.load("twins")
            st.rerun()
        return
    st.warning(f"Yes, within its class ({chosen}). No number of rows can tell these two apart.")
    pair = {"This network": scenario.network, "Its twin": twin}
    for column, (title, network) in zip(st.columns(2, border=True), pair.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            show_view(
                diagram_view(network, absent=chosen.absent, keep_outputs=True, weights=True), title
            )
    if st.button("Compare their polynomials", type="primary"):
        state.open_page("polynomials", rival=twin)
