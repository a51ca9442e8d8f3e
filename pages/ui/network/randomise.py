"""The Randomise menu.

Every field is a text box. A number box keeps a bad value to itself, and the button would then go
ahead with the value before.
"""

from typing import Any, NamedTuple

import streamlit as st

from noisyor_core.api.random import random, random_class
from noisyor_core.errors import InputError
from noisyor_core.limits import MAX_FAN_IN, MAX_WEIGHTS
from noisyor_core.model.numbers import probability, whole_number
from noisyor_core.paper.classes import Kind
from noisyor_core.views.diagram import is_drawable
from noisyor_core.views.layout import tidied
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.controls import KINDS


class Family(NamedTuple):
    """A kind of network: the options of `random` that it asks for, and those that it fixes."""

    asks: dict[str, str]
    fixes: dict[str, str]


FAMILIES = {
    "One weight": Family({"weight": "0.25"}, {}),
    "Plain OR": Family({}, {"eta": "0"}),
    KINDS[Kind.PER_OUTPUT]: Family({"eta": "0.25, 0.5"}, {"class_": Kind.PER_OUTPUT}),
    KINDS[Kind.PER_INPUT]: Family({"eta": "0.25, 0.5"}, {"class_": Kind.PER_INPUT}),
    KINDS[Kind.STRONG_WEAK]: Family({"eta": "0.25", "weak": "0.9"}, {"class_": Kind.STRONG_WEAK}),
    "Any of a few weights": Family({"eta": "0.25, 0.5"}, {}),
    "Multiples of β": Family({"beta": "1/4"}, {}),
    "Every number its own": Family({"eta": "0.1..0.7", "p_off": "0.6..0.9", "leak": "0..0.03"}, {}),
}

_SIZES = {"inputs": "6", "outputs": "8", "fan_in": "2"}
_NOT_OF_THE_CLASS = {"outputs", "p_off", "leak"}
_LABELS = {
    "inputs": "Inputs",
    "outputs": "Outputs",
    "fan_in": "Most parents",
    "weight": "Weight η",
    "eta": "Weights η",
    "weak": "Weak weight ξ",
    "beta": "β",
    "p_off": "Biases p",
    "leak": "Leaks",
}


def randomise_menu() -> None:
    name = st.selectbox("Kind of network", list(FAMILIES), key="family", persist_state="session")
    for prefix, fields in ("random", _SIZES), (name, FAMILIES[name].asks):
        with st.container(horizontal=True):
            for option, usual in fields.items():
                key = f"{prefix} {option}"
                st.text_input(_LABELS[option], usual, key=key, width=100, persist_state="session")
    st.button("New random network", type="primary", width="stretch", on_click=_randomise)
    if refusal := st.session_state.pop("random_refusal", None):
        st.error(markdown(refusal), width=340)


def _randomise() -> None:
    asked = st.session_state
    family = FAMILIES[asked.family]
    options = {option: asked[f"{asked.family} {option}"] for option in family.asks}
    try:
        sizes = {size: _count(asked[f"random {size}"], _LABELS[size]) for size in _SIZES}
        _load(sizes | family.fixes | options)
    except InputError as error:
        asked.random_refusal = str(error)


def _count(text: str, label: str) -> int:
    is_digits = text.strip().isdecimal() and len(text) < 20
    return whole_number(int(text) if is_digits else text, label, least=1)


def _load(options: dict[str, Any]) -> None:
    if "weight" in options:
        options["eta"] = probability(options.pop("weight"), "The one weight")
    now = state.current().network.tied()
    options = {"p_off": now.common_p_off, "leak": now.common_leak} | options
    network = random(**options)
    chosen = random_class(**{name: options[name] for name in options.keys() - _NOT_OF_THE_CLASS})
    if is_drawable(network):
        network = tidied(network, chosen.absent).replace(inputs=None, outputs=None)
    told = {"class_": options.get("class_"), "weak": options.get("weak")}
    if chosen.fan_in <= MAX_FAN_IN and len(chosen.weights) <= MAX_WEIGHTS:
        told |= {"fan_in": chosen.fan_in, "eta": chosen.weights}
    state.load(network, seen_on=(), seen_off=(), **told)
