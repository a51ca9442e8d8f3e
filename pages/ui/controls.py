"""Widgets that show a field of the scenario and change it. Each stands at most once on a page."""

import re
import reprlib
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import MAX_WHOLE, example_name
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import counted, written
from noisyor_core.paper.classes import Kind, network_class
from pages.ui import state
from pages.ui.widgets import drawer as drawer
from pages.ui.widgets import synced as synced
from pages.ui.widgets import uploader as uploader

P_LABEL = "p = Pr[input is off]"

KINDS = {
    Kind.ANY: "Any edge, any of the weights",
    Kind.PER_OUTPUT: "One weight per output",
    Kind.PER_INPUT: "One weight per input",
    Kind.STRONG_WEAK: "Strong and weak",
}

_TIMES = {"": 1, "k": 10**3, "m": 10**6}


def bound(widget: Callable[..., Any], label: str, field: str, **options: Any) -> None:
    """A Streamlit widget for one field of the scenario."""
    shown = getattr(state.current(), field)
    synced(widget, label, field, shown, lambda value: state.update(**{field: value}), **options)


def p_off(**options: Any) -> None:
    meaning = "The paper's bias: the chance that each hidden input is 0 in a draw."
    _chance(P_LABEL, "p_off", state.current().network.biases, help=meaning, **options)


def leak(**options: Any) -> None:
    meaning = "The chance that an output fires with no cause. 0 in the paper."
    _chance("Leak", "leak", state.current().network.leaks, help=meaning, **options)


def _chance(label: str, field: str, values: Floats, **options: Any) -> None:
    """One dial for a layer. Where the nodes differ it rests at their mean, and says so."""
    shown = getattr(state.current().network.tied(), field)
    if len(set(values)) > 1:
        label += f" ({values.min():.3g} to {values.max():.3g}; moving this makes them equal)"
    synced(
        st.slider,
        label,
        field,
        shown if isinstance(shown, float) else float(values[0]),
        lambda value: state.update(**{field: value}),
        min_value=0.0,
        max_value=1.0,
        step=0.01,
        format="%.3g",
        **options,
    )


def needs_one_p(what: str, anyway: Callable[[], None] | None = None) -> bool:
    """Whether the biases or leaks are unequal. If so it says so, and offers to make them equal.

    `what` begins the sentence. `anyway` is what a second button, "Run it anyway", does.
    """
    network = state.current().network
    if network.is_tied:
        return False
    layers = {
        "biases": ("one bias p for all inputs", network.biases),
        "leaks": ("one leak for all outputs", network.leaks),
    }
    unequal = {
        plural: f"{needed} (here they run from {values.min():.3g} to {values.max():.3g})"
        for plural, (needed, values) in layers.items()
        if len(set(values)) > 1
    }

    def make_equal() -> None:
        state.update(network=network.tied())

    st.info(f"{what} needs {' and '.join(unequal.values())}.")
    with st.container(horizontal=True):
        st.button(
            f"Make the {' and '.join(unequal)} equal",
            type="primary",
            on_click=make_equal,
            help="Each becomes their mean. ↩ at the top brings this network back.",
        )
        if anyway:
            st.button("Run it anyway", on_click=anyway)
    return True


def seed(**options: Any) -> None:
    meaning = "Picks the coin flips. Another seed gives other draws, and the same one the same."
    bound(
        st.number_input,
        "Seed",
        "seed",
        min_value=0,
        max_value=MAX_WHOLE,
        step=1,
        help=meaning,
        **options,
    )


def rows(**options: Any) -> None:
    synced(
        st.text_input,
        "Rows",
        "rows",
        counted(state.current().rows, "row"),
        lambda text: state.update(rows=typed_rows(text)),
        typed_rows,
        help="The number of draws: type any. More rows extend the same sequence.",
        autocomplete="off",
        **options,
    )


def typed_rows(text: str) -> int:
    """A number of rows as people type it.

    >>> [typed_rows(text) for text in ("5000", "5,000 rows", "5 000", "5e3", "2.5k", "1M")]
    [5000, 5000, 5000, 5000, 2500, 1000000]
    """
    plain = re.sub(r"(?<=\d)[,. _'](?=\d{3}\b(?! *[km]))", "", text.strip().lower())
    typed = re.fullmatch(r"(\d{1,30}(?:\.\d+)?(?:e\d\d?)?) *([km]?) *(?:rows?)?", plain)
    if not typed or (number := Fraction(typed[1]) * _TIMES[typed[2]]).denominator != 1:
        raise InputError(f"Rows must be a whole number, such as 5,000, not {reprlib.repr(text)}.")
    return int(number)


def example_picker(**options: Any) -> None:
    synced(
        st.selectbox,
        "Example",
        "example",
        example_name(state.current().network),
        lambda name: name and state.load(name),
        options=list(EXAMPLES),
        format_func=lambda name: EXAMPLES[name].title,
        placeholder="Your own network",
        **options,
    )


def class_controls() -> None:
    """The class that the learner is told. What is left empty follows the network."""
    scenario = state.current()
    synced(
        st.selectbox,
        "Class",
        "class_",
        Kind(scenario.class_ or Kind.ANY),
        lambda kind: state.update(class_=None if kind == Kind.ANY else kind, weak=None),
        options=list(KINDS),
        format_func=KINDS.get,
        help="How the weight values may be spread over the edges (Section 4.1).",
    )
    synced(
        st.selectbox,
        "Fan-in k",
        "fan_in",
        scenario.fan_in or 0,
        lambda k: state.update(fan_in=k or None),
        options=range(MAX_FAN_IN + 1),
        format_func=lambda k: f"At most {k}" if k else "The network's own",
        help="The most parents that one output may have.",
    )
    _typed(
        "Weight values η",
        "eta",
        ", ".join(map(written, scenario.eta or ())),
        "The chances that an edge fails, such as 1/4, 1/2. A plain OR has only 0.",
    )
    synced(
        st.text_input,
        "Or all multiples of β",
        "beta",
        "",
        lambda beta: beta.strip() and state.update(eta=network_class(1, beta=beta).weights),
        placeholder="such as 1/4",
        help="Fills in the weight values β, 2β, … below 1.",
    )
    if scenario.class_ == Kind.STRONG_WEAK:
        shown = "" if scenario.weak is None else written(scenario.weak)
        _typed("Weak weight ξ", "weak", shown, "The weight of every pair with no strong edge.")


def _typed(label: str, field: str, shown: str, meaning: str) -> None:
    synced(
        st.text_input,
        label,
        field,
        shown,
        lambda text: state.update(**{field: text.strip() or None}),
        placeholder="The network's own",
        help=meaning,
    )
