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
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import DEFAULT_P_OFF
from noisyor_core.paper.classes import Kind
from noisyor_core.views.text import markdown
from pages.ui import controls, state

EXPERIMENTS = {
    "rows": "Recovery against rows",
    "bias": "Recovery against p",
    "grid": "A map of p by rows",
    "uniform": "A random p (Theorem 4.4)",
    "spread": "Unequal biases",
    "size": "Questions against size",
}
TWO_CURVES = "threshold,likelihood"

_CURVES = {
    "likelihood": "Likelihood",
    TWO_CURVES: "Threshold and likelihood",
    "threshold,likelihood,aided": "Those two, and likelihood with aids",
}
_CHOICES: dict[str, Any] = {
    "against": EXPERIMENTS,
    "targets": ("random", "triangle", "own"),
    "class_": controls.KINDS,
    "oracle": _CURVES,
}
_FIELDS = {
    "runs": ("Runs", "How often each point is tried. More runs narrow the intervals."),
    "seed": ("Seed", "The same seed gives the same table on any number of cores."),
    "rows": ("Rows", "The numbers of draws to learn from, such as 500, 1500."),
    "sizes": ("Sizes, in outputs", "The numbers of outputs to try. The inputs grow in step."),
    "spreads": ("Spreads", "How far the largest p lies above the smallest, such as 0, 0.2."),
    "p_off": (controls.P_LABEL, "The paper's bias. A fraction such as 1/9 will do."),
    "alpha": ("The threshold's α", "It says YES within α/2. Left empty, it is the gap at each p."),
    "inputs": ("Inputs", "Hidden causes. Some may be left with no edge."),
    "outputs": ("Outputs", "Observed effects."),
    "fan_in": ("Fan-in k", "Each output gets from 1 to k parents, at random."),
    "eta": ("Weights η", "The chances that an edge fails, such as 1/4, 1/2."),
    "beta": ("Or multiples of β", "Every multiple of this below 1 is a weight, in place of η."),
    "leak": ("Leak", "The chance that an output fires with no cause."),
    "weak": ("Weak weight ξ", "The weight of every pair with no strong edge."),
}
_WHOLE = ("inputs", "outputs", "fan_in", "runs", "seed")
_OF_ONE_EXPERIMENT = ("targets", "rows", "runs", "oracle")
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
    own = {
        "targets": "triangle" if against in ("bias", "grid") else "random",
        "oracle": "likelihood" if against == "grid" else TWO_CURVES,
    }
    return (DEFAULTS[against] | usual_networks(against) | _USUAL | own).get(name)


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
    options = {name: value(name) for name in (*DEFAULTS[against], "seed")}
    options["alpha"] = None if against == "spread" else value("alpha")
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
    network = scenario.network.tied()  # each experiment sets the biases itself
    name = example_name(network)
    told = {field: getattr(scenario, field) for field in ("fan_in", "eta", "class_", "weak")}
    source = {"example": name} if name else {"network": network}
    return told | source | {"leak": network.leak, "p_off": network.p_off if needs_bias else None}


def targets_in_words() -> str:
    if _targets() != "random":
        return "the triangle" if _targets() == "triangle" else "the network in hand"
    if value("against") == "size":
        return "random networks"
    return markdown(f"random networks of {value('inputs')} inputs and {value('outputs')} outputs")


def experiment_picker() -> None:
    _choice("Experiment", "against", EXPERIMENTS, label_visibility="collapsed", width=260)


def show_settings() -> None:
    against, own = value("against"), DEFAULTS[value("against")]
    if against != "size":
        name = example_name(state.current().network)
        titles = {
            "random": "A random network each run",
            "triangle": "The triangle",
            "own": f"In hand: {EXAMPLES[name].title}" if name else "Your own network",
        }
        _choice("Target", "targets", titles)
    fields = ["runs", "seed", *(name for name in ("rows", "sizes", "spreads") if name in own)]
    fields += ["p_off"] * ("p_off" in own and _targets() != "own")
    fields += ["alpha"] * (against != "spread")
    _texts(fields)
    if "oracle" in own:
        _choice("Curves", "oracle", _CURVES)
    if _targets() == "random":
        _choice("Class", "class_", controls.KINDS)
        weak = ["weak"] * (value("class_") == Kind.STRONG_WEAK)
        _texts(["inputs", "outputs", "fan_in", "eta", "beta", "leak", *weak])
    elif _targets() == "own":
        if "p_off" in own:
            controls.p_off()
        controls.class_controls()


def _texts(names: list[str]) -> None:
    with st.container(horizontal=True):
        for name in names:
            label, meaning = _FIELDS[name]
            shown, usual = ("" if x is None else str(x) for x in (value(name), _default(name)))
            controls.synced(
                st.text_input,
                label,
                f"sweep_{_key(name)}",
                shown,
                partial(_store, _key(name), _default(name)),
                lambda text, usual=usual: text.strip() or usual,  # type: ignore[misc]
                placeholder=usual,
                help=meaning,
                width=316 if name in ("rows", "sizes", "spreads") else 150,
            )


def _choice(label: str, name: str, titles: dict[Any, str], **options: Any) -> None:
    store = partial(_store, _key(name), _default(name))
    options |= {"options": list(titles), "format_func": titles.__getitem__}
    controls.synced(st.selectbox, label, f"sweep_{_key(name)}", value(name), store, **options)
