"""The board on which a student wires a guess: a fixed row of inputs, and the outputs."""

from collections.abc import Sequence

import numpy as np

from noisyor_core.model.network import Network
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views.diagram import diagram, stroke, thickness
from noisyor_core.views.exercises.lesson import View, numbered
from noisyor_core.views.palette import block_mark

_WIDTH, _GAP = 680, 170


def board(outputs: Sequence[str], slots: int, network_class: NetworkClass) -> View:
    """Where the nodes stand, and how to draw an edge of each weight."""
    blank = Network(np.ones((slots, len(outputs))), outputs=outputs)
    picture = numbered(diagram(blank, keep_outputs=True, width=_WIDTH, gap=_GAP))
    pens = [stroke(weight) for weight in network_class.weights]
    return picture | {"pens": pens, "labelled": len(pens) > 1}


def sketch(rows: Subnetwork, outputs: Sequence[str], absent: float) -> View:
    """A subnetwork as `sketch` in player/round.js takes it."""
    fed = [[(place, w) for place, w in enumerate(row) if w != absent] for row in rows]
    fed.sort(key=lambda own: own[0][0] + own[-1][0])  # few edges cross
    edges = [(slot, place, weight) for slot, own in enumerate(fed) for place, weight in own]
    return {
        "outputs": outputs,
        "base": {"inputs": [block_mark(None)] * len(rows), "edges": []},
        "candidate": {
            "inputs": [],
            "edges": [[slot, place, thickness(weight)] for slot, place, weight in edges],
            "weights": [round(weight, 3) for *_, weight in edges],
        },
    }


def violation(wiring: Structure, outputs: Sequence[str], network_class: NetworkClass) -> str:
    """The first thing that puts a wiring outside the class, if anything does."""
    eta = wiring.eta(network_class.n_inputs)
    inputs = [f"Input {number}" for number in range(1, len(eta) + 1)]
    return next(network_class.violations(Network(eta, inputs=inputs, outputs=outputs)), "")
