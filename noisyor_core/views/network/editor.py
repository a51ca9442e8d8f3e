"""The drawing board on pyvis, with the table of weights and the blocks beside it."""

import json
from collections.abc import Collection
from itertools import islice
from typing import Any

import numpy as np
import pyvis.network

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import MAX_DRAWN_NODES, MAX_FAN_IN, MAX_WEIGHTS
from noisyor_core.model.numbers import brief, written
from noisyor_core.model.structure import Structure
from noisyor_core.views.diagram import diagram, is_drawable, labels, thickness
from noisyor_core.views.layout import clear_spots
from noisyor_core.views.network.drawing import LAYERS, Drawing, marks
from noisyor_core.views.network.history import History
from noisyor_core.views.network.inference import in_words, inferred, with_chances
from noisyor_core.views.network.narrowing import MEANING, named_blocks
from noisyor_core.views.palette import NEUTRAL, block_mark, block_numbers
from noisyor_core.views.view import View, Viewer

_MOST_VIOLATIONS = 2
_USUAL_WIDTH, _SAVED_WIDTH = 1000, 640
_MOST_WEIGHTS_SAVED = 30

_VIEWER = Viewer(
    "editor",
    *("figures/diagram.js", "figures/diagram.css"),
    *(f"editor/{part}.js" for part in ("fields", "board", "hand", "matrix", "blocks", "editor")),
    *(f"editor/{part}.css" for part in ("editor", "board", "panels")),
)
_VIS_OPTIONS = {
    "autoResize": False,
    "physics": False,
    "nodes": {"borderWidth": 1.5},
    "edges": {
        "smooth": False,
        "arrowStrikethrough": False,
        "arrows": {"to": {"scaleFactor": 0.55}},
    },
}
_LOOKS = {
    "inputs": {"shape": "circle", "widthConstraint": 30, "margin": 5, "color": NEUTRAL},
    "outputs": {
        "shape": "box",
        "widthConstraint": 28,
        "heightConstraint": 28,
        "margin": 5,
        "color": {"background": "rgba(0,0,0,0)", "border": NEUTRAL},
    },
}


def editor_view(history: History) -> View:
    """The whole editor. A network too large to draw is a picture of its matrix, with Undo."""
    drawing = history.present
    is_few = int(np.count_nonzero(drawing.network.eta != drawing.absent)) <= _MOST_WEIGHTS_SAVED
    picture = diagram(drawing.network, drawing.absent, weights=is_few, width=_SAVED_WIDTH, gap=135)
    data: dict[str, Any] = _steps(history) | {
        "check": class_check(drawing.scenario),
        "picture": picture,
    }
    if not is_drawable(drawing.network):
        note = f"Beyond {MAX_DRAWN_NODES} nodes a network is shown as its matrix, and not edited."
        return View(_VIEWER, data | {"words": note}, "The network")
    data |= _graph(drawing) | {
        "blocks": named_blocks(drawing.network, drawing.absent),
        "blockMeaning": MEANING,
    }
    data["matrixNote"] += " p is the chance of being off, and a leak that of firing with no cause."
    try:
        found = inferred(drawing.network, tuple(marks(drawing.scenario).items()))
    except InputError as error:
        data |= {"words": str(error), "isImpossible": True}
    else:
        shown = with_chances(picture, found)
        for node, own in zip(data["nodes"], shown["inputs"] + shown["outputs"], strict=True):
            node |= {"text": own["letter"], "chance": own["chance"]}
        if found.given:
            data |= {"words": in_words(found, history.latest_mark), "picture": shown}
    return View(_VIEWER, data, "The network")


def board_view(history: History, lit: Collection[int] = ()) -> View:
    """The board alone, for wiring inputs to outputs that are fixed. `lit` outputs are marked."""
    data = _steps(history) | _graph(history.present) | {"isBare": True, "lit": list(lit)}
    return View(_VIEWER, data, "Your drawing")


def class_check(scenario: Scenario) -> dict[str, Any]:
    """Whether the paper's learner can take the network, and whether its own class would mend it."""
    network, refit = scenario.network, False
    parents = (network.eta != 1).sum(axis=0)
    try:
        network_class = scenario.network_class
        faults = list(islice(network_class.violations(network), _MOST_VIOLATIONS + 1))
        refit = bool(faults)
    except InputError as error:
        faults = [str(error)]
        if scenario.class_ is None and scenario.fan_in is None and parents.max() > MAX_FAN_IN:
            name = network.outputs[parents.argmax()]
            faults = [f"{name} has {parents.max()} parents, and it takes {MAX_FAN_IN}."]
        elif scenario.eta is None and len(network.weights) > MAX_WEIGHTS:
            faults = [
                f"The weights have {len(network.weights)} values, and it takes {MAX_WEIGHTS}."
            ]
    for plural, chances in ("leaks", network.leaks), ("biases", network.biases):
        if len(set(chances)) > 1:
            faults.insert(0, f"The {plural} differ.")
    if not faults:
        is_set = scenario.fan_in or scenario.eta or scenario.class_
        words = f"In the class that you set: {network_class}." if is_set else ""
        return {"words": words}
    words = " ".join(faults[:_MOST_VIOLATIONS]) + " And more." * (len(faults) > _MOST_VIOLATIONS)
    lead = "Outside the class that you set." if refit else "Beyond the paper's learner."
    return {"words": f"{lead} {words}", "refit": refit}


def _steps(history: History) -> dict[str, Any]:
    can = {"canUndo": bool(history.past), "canRedo": bool(history.future)}
    return can | {"era": history.era, "refusal": history.refusal}


def _graph(drawing: Drawing) -> dict[str, Any]:
    structure = Structure.of(drawing.network.eta, drawing.absent)
    colours = [block_mark(number)["colour"] for number in block_numbers(structure)]
    fan_in = drawing.scenario.fan_in or structure.n_inputs
    graph = pyvis.network.Network(directed=True)
    graph.set_options(json.dumps(_VIS_OPTIONS))
    for axis, (layer, lines) in enumerate(zip(LAYERS, labels(drawing.network), strict=True)):
        for n, node in enumerate(drawing.nodes(axis)):
            facts = _LOOKS[layer] | {"layer": layer, "place": node.x, "name": node.name}
            facts |= {"lines": lines[n], "number": brief(node.chance), "seen": node.seen}
            own = {"crowded": len(structure.parents[n]) > fan_in} if axis else {"color": colours[n]}
            graph.add_node(node.id, " ", **facts | own)
    inputs, outputs = drawing.pins
    wires = [(i, j, weight) for i, own in enumerate(structure.children) for j, weight in own]
    ends = [(inputs[i].x * _USUAL_WIDTH, outputs[j].x * _USUAL_WIDTH) for i, j, _ in wires]
    for (i, j, weight), along in zip(wires, clear_spots(ends), strict=True):
        look = {"color": colours[i], "width": thickness(weight), "along": along}
        graph.add_edge(inputs[i].id, outputs[j].id, eta=brief(weight), **look)
    nodes, edges, *_, options = graph.get_network_data()
    absent = written(drawing.absent)
    unwired = "is no edge; 0 never fails" if drawing.absent == 1 else "is the weak ξ, not drawn"
    return {
        "nodes": nodes,
        "edges": edges,
        "options": json.loads(options),
        "looks": _LOOKS,
        "absent": absent,
        "absentChance": drawing.absent,
        "matrixNote": f"Type a number such as 1/4 in any cell. A weight of {absent} {unwired}.",
    }
