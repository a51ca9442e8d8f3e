"""Marking outputs as seen, in a network that is too large to draw."""

from functools import partial

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.network.drawing import marks
from noisyor_core.views.network.inference import in_words, inferred
from noisyor_core.views.text import markdown
from pages.ui import controls, state

_OTHER = {"seen_on": "seen_off", "seen_off": "seen_on"}


def show_marking(scenario: Scenario) -> None:
    network = scenario.network
    for column, field in zip(st.columns(2), _OTHER, strict=True):
        controls.synced(
            column.multiselect,
            f"Outputs seen to be {field.removeprefix('seen_')}",
            field,
            [network.outputs[j] for j in getattr(scenario, field)],
            partial(_mark, field),
            set,
            options=network.outputs,
        )
    if seen := marks(scenario):
        try:
            with st.spinner("Working out the chances…"):
                found = inferred(network, tuple(seen.items()))
        except InputError as error:
            st.error(markdown(str(error)))
            return
        st.markdown(markdown(in_words(found)))
        names = sorted(network.inputs, key=found.inputs.__getitem__, reverse=True)
        st.dataframe({"Cause": names, "Pr[on]": [found.inputs[name] for name in names]}, height=220)


def _mark(field: str, names: list[str]) -> None:
    scenario = state.current()
    chosen = {j for j, name in enumerate(scenario.network.outputs) if name in names}
    state.update(**{field: chosen, _OTHER[field]: set(getattr(scenario, _OTHER[field])) - chosen})
