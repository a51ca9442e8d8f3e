"""The drawing board, the η matrix and the blocks, as one component.

The browser stamps its edits and sends all that are unanswered each time, so that none is lost
between reruns. Python makes each once, and answers with the whole drawing.
"""

import json
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple
from uuid import uuid4

import pyvis.network
import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.numbers import written
from noisyor_core.model.structure import Structure
from noisyor_core.views.diagram import name_lines, thickness
from noisyor_core.views.layout import clear_spots
from noisyor_core.views.network.drawing import LAYERS, Drawing
from noisyor_core.views.network.narrowing import MEANING, named_blocks
from noisyor_core.views.palette import NEUTRAL, block_mark, block_numbers
from noisyor_core.views.view import Viewer, bundle
from pages.ui import state
from pages.ui.component import component
from pages.ui.network.history import History

_FIELDS = ("network", *state.CLASS_FIELDS)
_MOST_VIOLATIONS = 3
_USUAL_WIDTH = 770

_VIS_OPTIONS = {
    "autoResize": False,
    "physics": False,
    "nodes": {"borderWidth": 1.5, "font": {"color": "#10131c", "face": "sans-serif", "size": 14}},
    "edges": {
        "smooth": False,
        "arrowStrikethrough": False,
        "arrows": {"to": {"scaleFactor": 0.55}},
    },
}
_LOOKS = {
    "inputs": {"shape": "circle", "widthConstraint": 24, "margin": 5, "color": NEUTRAL},
    "outputs": {
        "shape": "box",
        "widthConstraint": 22,
        "heightConstraint": 22,
        "margin": 5,
        "color": {"background": "rgba(0,0,0,0)", "border": NEUTRAL},
    },
}

# A component of its own that never changes, so that the browser is sent the library only once.
_VIS = files("pyvis").joinpath("lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
_library = st.components.v2.component("vis", js=f"{_VIS}\n{bundle('editor/vis_loaded.js')}")
_editor = component(
    Viewer(
        "editor",
        "figures/diagram.js",
        "editor/board.js",
        "editor/hand.js",
        "editor/matrix.js",
        "editor/blocks.js",
        "editor/editor.js",
        "figures/diagram.css",
        "editor/editor.css",
    )
)


class _Desk(NamedTuple):
    history: History
    session: str
    """A browser that outlives the server sends its last edits again; this tells them apart."""
    answered: str | None = None


def take_edits() -> History:
    """Bring the scenario and the drawing into step. Call it before anything shows the scenario.

    Streamlit may cut a run short at any point, so edits count as made only at the very end.
    """
    desk = st.session_state.get("desk") or _Desk(History(Drawing.of(_drawn())), uuid4().hex)
    history, session, answered = desk
    sent = st.session_state.get("editor", {}).get("edits") or []
    sent = [edit for edit in sent if edit["session"] == session]
    stamps = [edit["stamp"] for edit in sent]
    if fresh := sent[stamps.index(answered) + 1 :] if answered in stamps else sent:
        history, answered = history.after(fresh), stamps[-1]
        with state.complaining():
            state.edit(**{field: getattr(history.present.scenario, field) for field in _FIELDS})
    history = history.following(_drawn())
    st.session_state.desk = _Desk(history, session, answered)
    return history


def show_editor() -> None:
    history, session, answered = st.session_state.desk
    with st.container(key="library"):
        _library()
    data = editor_data(history) | {"session": session, "answered": answered}
    _editor(key="editor", data=data, on_edits_change=lambda: None)


def editor_data(history: History) -> dict[str, Any]:
    drawing = history.present
    absent = written(drawing.absent)
    unwired = "is no edge; 0 never fails" if drawing.absent == 1 else "is the weak ξ, not drawn"
    return _graph(drawing) | {
        "looks": _LOOKS,
        "absent": absent,
        "absentChance": drawing.absent,
        "matrixNote": f"Type a weight such as 1/4 in any cell. A weight of {absent} {unwired}.",
        "blocks": named_blocks(drawing.network, drawing.absent),
        "blockMeaning": MEANING,
        "check": class_check(drawing.scenario),
        "refusal": history.refusal,
        "remark": history.remark,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }


def class_check(scenario: Scenario) -> dict[str, Any]:
    """Whether the network is in its class, in words, and whether its own class would mend it."""
    try:
        network_class = scenario.network_class
    except InputError as error:
        parents = (scenario.network.eta != 1).sum(axis=0)
        where = f"{scenario.network.outputs[parents.argmax()]} has too many parents. "
        is_crowded = scenario.fan_in is None and parents.max() > MAX_FAN_IN
        faults = [f"{where}{error}" if is_crowded else str(error)]
    else:
        faults = list(islice(network_class.violations(scenario.network), _MOST_VIOLATIONS + 1))
    if not faults:
        return {"fits": True, "words": f"In the class: {network_class}."}
    more = " And more." * (len(faults) > _MOST_VIOLATIONS)
    return {
        "fits": False,
        "words": f"Outside the class. {' '.join(faults[:_MOST_VIOLATIONS])}{more}",
        "refit": any(getattr(scenario, field) is not None for field in state.CLASS_FIELDS),
    }


def _drawn() -> Scenario:
    """The part of the scenario that undo restores."""
    return Scenario(**{field: getattr(state.current(), field) for field in _FIELDS})


def _graph(drawing: Drawing) -> dict[str, Any]:
    structure = Structure.of(drawing.network.eta, drawing.absent)
    marks = [block_mark(number) for number in block_numbers(structure)]
    fan_in = drawing.scenario.fan_in or MAX_FAN_IN
    extra_facts: tuple[list[dict[str, Any]], ...] = (
        [{"label": mark["letter"] or " ", "color": mark["colour"], "mark": mark} for mark in marks],
        [{"label": " ", "crowded": len(edges) > fan_in} for edges in structure.parents],
    )
    graph = pyvis.network.Network(directed=True)
    graph.set_options(json.dumps(_VIS_OPTIONS))
    for layer, pins, extras in zip(LAYERS, drawing.pins, extra_facts, strict=True):
        for pin, name, extra in zip(pins, getattr(drawing.network, layer), extras, strict=True):
            facts = {"layer": layer, "place": pin.x, "name": name, "lines": name_lines(name)}
            graph.add_node(pin.id, **(_LOOKS[layer] | facts | extra))
    inputs, outputs = drawing.pins
    wires = [(i, j, weight) for i, own in enumerate(structure.children) for j, weight in own]
    ends = [(inputs[i].x * _USUAL_WIDTH, outputs[j].x * _USUAL_WIDTH) for i, j, _ in wires]
    for (i, j, weight), along in zip(wires, clear_spots(ends), strict=True):
        look = {"color": marks[i]["colour"], "width": thickness(weight), "along": along}
        graph.add_edge(inputs[i].id, outputs[j].id, eta=written(weight), chance=weight, **look)
    nodes, edges, *_, options = graph.get_network_data()
    return {"nodes": nodes, "edges": edges, "options": json.loads(options)}
