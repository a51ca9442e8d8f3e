"""A sweep's settings: their widgets, their place in the link, and the sweep that they describe.

They are kept apart from the rest of the scenario, which opening a failed run overwrites.
"""

from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.api.sweep import DEFAULTS, sweep, usual_networks
from noisyor_core.formats.scenario import example_name
from noisyor_core.model.examples import EXAMPLES, example
from noisyor_core.model.network import DEFAULT_P_OFF
from noisyor_core.paper.classes import Kind
from noisyor_core.views.diagram import diagram_view
from pages.ui import controls, state
from pages.ui.component import show_view

EXPERIMENTS = {
    "rows": "Recovery against rows",
    "bias": "Recovery against p",
    "uniform": "Theorem 4.4",
    "size": "SEQs against size",
}

_CHOICES: dict[str, Any] = {
    "against": EXPERIMENTS,
    "targets": ("random", "triangle", "own"),
    "class_": controls.KINDS,
}
_WHOLE = ("inputs", "outputs", "fan_in", "runs", "seed")
_OF_ONE_EXPERIMENT = ("targets", "rows", "runs")
_USUAL = {"class_": Kind.ANY, "weak": "0.9", "p_off": str(DEFAULT_P_OFF), "seed": 0}


def value(name: str) -> Any:
    """The user's choice, or else the default. Text is left for `sweep` to check."""
    text = _stored().get(_key(name))
    if text is None or text not in _CHOICES.get(name, [text]):
        return _default(name)
    return int(text) if name in _WHOLE and text.isdecimal() and len(text) < 16 else text


def _default(name: str) -> Any:
    if name == "against":
        return "rows"
    against = value("against")
    targets = "triangle" if against == "bias" else "random"
    return (DEFAULTS[against] | usual_networks(against) | _USUAL | {"targets": targets}).get(name)


def _stored() -> dict[str, str]:
    return dict(parse_qsl(state.current().sweep))


def _key(name: str) -> str:
    return f"{value('against')}.{name}" if name in _OF_ONE_EXPERIMENT else name


def _store(key: str, default: Any, new: Any) -> None:
    stored, text = _stored(), str(new).strip()
    stored[key] = "" if text == str(default) else text
    state.update(sweep=urlencode({k: v for k, v in stored.items() if v}, safe=",/"))


def _targets() -> str:
    return "random" if value("against") == "size" else value("targets")


def planned_sweep() -> Sweep:
    """The sweep of these settings, checked and not yet started."""
    against = value("against")
    options = {name: value(name) for name in (*DEFAULTS[against], "alpha", "seed")}
    if _targets() == "random":
        names = [
            "inputs",
            "outputs",
            "fan_in",
            "class_",
            "leak",
            "beta" if value("beta") else "eta",
        ]
        names += ["weak"] * (value("class_") == Kind.STRONG_WEAK)
        options |= {name: value(name) for name in names}
    elif _targets() == "triangle":
        options["example"] = "triangle"
    else:
        options |= _own_network("p_off" in options)
    return sweep(against, start=False, **options)


def _own_network(needs_bias: bool) -> dict[str, Any]:
    scenario = state.current()
    network, name = scenario.network, example_name(scenario.network)
    told = {field: getattr(scenario, field) for field in ("fan_in", "eta", "class_", "weak")}
    source = {"example": name} if name else {"network": network}
    return told | source | {"leak": network.leak, "p_off": network.p_off if needs_bias else None}


def experiment_picker() -> None:
    st.segmented_control(
        "Experiment",
        list(EXPERIMENTS),
        default=value("against"),
        format_func=EXPERIMENTS.__getitem__,
        required=True,
        label_visibility="collapsed",
        **_storing("against", value("against")),
    )


def show_settings() -> None:
    # In a container of their own, or a change in their number would rebuild the boxes below them
    # and lose what is being typed there.
    with st.container():
        _target_settings()
    left, right = st.columns(2)
    with left:
        _text("Runs", "runs", "How often each point is tried. More runs narrow the intervals.")
    with right:
        _text("Seed", "seed", "The same seed gives the same table on any number of cores.")
    with st.popover("Class and more", width="stretch"):
        _more_settings()
    if _targets() != "random":
        network = example("triangle") if _targets() == "triangle" else state.current().network
        show_view(diagram_view(network, height=130, width=240, gap=70), "sweep_target")


def _target_settings() -> None:
    against = value("against")
    if against != "size":
        _targets_picker()
    if _targets() == "random":
        _random_network_settings()
    if "p_off" in DEFAULTS[against]:
        if _targets() == "own":
            controls.p_off()
        else:
            _text(controls.P_LABEL, "p_off", "The paper's bias. A fraction such as 1/9 will do.")
    if against == "bias":
        _text("Rows", "rows", "The number of draws that each run learns from.")


def _targets_picker() -> None:
    name = example_name(state.current().network)
    titles = {
        "random": "A random network each run",
        "triangle": "The triangle",
        "own": f"In hand: {EXAMPLES[name].title}" if name else "Your own network",
    }
    meaning = "The last choice is the network that the other pages show."
    _choice("Target", "targets", titles, meaning)


def _random_network_settings() -> None:
    is_ratio = value("against") == "size"
    if is_ratio:
        _text("Sizes, in outputs", "sizes", "The numbers of outputs to try, with commas between.")
    ratio = " Here only the ratio of inputs to outputs matters." * is_ratio
    left, right = st.columns(2)
    with left:
        _text("Inputs", "inputs", f"Hidden causes. Some may be left with no edge.{ratio}")
        _text("Fan-in k", "fan_in", "Each output gets from 1 to k parents, at random.")
    with right:
        _text("Outputs", "outputs", f"Observed effects.{ratio}")
        meaning = "The chances that an edge fails, such as 1/4, 1/2. A plain OR has only 0."
        _text("Weights η", "eta", meaning, disabled=bool(value("beta")))


def _more_settings() -> None:
    if _targets() == "own":
        controls.class_controls()
    elif _targets() == "random":
        _choice("Class", "class_", controls.KINDS)
        if value("class_") == Kind.STRONG_WEAK:
            _text("Weak weight ξ", "weak", "The weight of every pair with no strong edge.")
        _text("All multiples of β", "beta", "Takes the place of η.", placeholder="such as 1/4")
        _text("Leak", "leak", "The chance that an output fires with no cause.", placeholder="0")
    if value("against") in ("rows", "uniform"):
        _text("Rows to try", "rows", "The sample sizes, with commas between.")
    _text("The threshold's α", "alpha", "It says YES within α/2.", placeholder="The gap at each p")


def _text(label: str, name: str, meaning: str, **options: Any) -> None:
    shown, usual = ("" if each is None else str(each) for each in (value(name), _default(name)))
    options = {"placeholder": usual} | options
    st.text_input(label, shown, help=meaning, **_storing(name, shown), **options)


def _choice(label: str, name: str, titles: dict[Any, str], meaning: str | None = None) -> None:
    names, shown = list(titles), value(name)
    place = names.index(shown)
    st.selectbox(label, names, place, titles.__getitem__, help=meaning, **_storing(name, shown))


def _storing(name: str, shown: Any) -> dict[str, Any]:
    """Each experiment has its own widgets, which start from the stored settings."""
    key = "sweep_against" if name == "against" else f"sweep_{value('against')}_{name}"
    # What the widget holds may differ from the setting in its spaces, or be empty for a default.
    held, store = st.session_state.get(key, shown), partial(_store, _key(name), _default(name))
    return {"key": key, "on_change": controls.on_edit(key, held, store)}
