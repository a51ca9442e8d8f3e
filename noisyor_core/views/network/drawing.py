"""A network being drawn: where its nodes stand, and the edits that the browser asks for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import MAX_DRAWN_NODES, refuse_above
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import probability
from noisyor_core.paper.classes import Kind
from noisyor_core.views.layout import node_order

Edit = Mapping[str, Any]
"""Its "do" is add, move, rename, set, mark, remove, connect, weigh, unmark, tidy or refit."""

LAYERS = ("inputs", "outputs")
"""In the order of η's axes."""


class Pin(NamedTuple):
    """A node's place from 0 to 1, and an id that outlasts renaming, which edits in flight use."""

    id: str
    x: float


class Node(NamedTuple):
    id: str
    x: float
    name: str
    chance: float
    """An input's bias, or an output's leak."""
    weights: Floats
    seen: bool | None = None


@dataclass(frozen=True)
class Drawing:
    """A scenario with a pin for each node. From left to right is the network's own order."""

    scenario: Scenario
    pins: tuple[tuple[Pin, ...], ...]

    @classmethod
    def of(cls, scenario: Scenario) -> "Drawing":
        layers = {layer: getattr(scenario.network, layer) for layer in LAYERS}
        pins = tuple(
            tuple(Pin(f"{layer}:{name}", (n + 0.5) / len(names)) for n, name in enumerate(names))
            for layer, names in layers.items()
        )
        return cls(scenario, pins)

    @property
    def network(self) -> Network:
        return self.scenario.network

    @property
    def absent(self) -> float:
        return absent_weight(self.scenario)

    def nodes(self, axis: int) -> list[Node]:
        network = self.network
        if axis == 0:
            facts = zip(self.pins[0], network.inputs, network.biases, network.eta, strict=True)
            return [Node(*pin, name, bias, row) for pin, name, bias, row in facts]
        seen = marks(self.scenario)
        facts = zip(self.pins[1], network.outputs, network.leaks, network.eta.T, strict=True)
        return [Node(*pin, name, leak, column, seen.get(name)) for pin, name, leak, column in facts]

    def edited(self, edit: Edit) -> "Drawing":
        match edit["do"]:
            case "add":
                return self._added(LAYERS.index(edit["layer"]), edit["id"], edit["x"])
            case "connect" | "weigh":
                return self._weighed(edit)
            case "unmark":
                return self._changed(seen_on=(), seen_off=())
            case "refit":
                return self._changed(fan_in=None, eta=None, class_=None, weak=None)
            case "tidy":
                return self._tidied()
        axis, n = self._find(edit, "id")
        nodes = self.nodes(axis)
        nodes[n : n + 1] = _edited_node(nodes[n], axis, edit)
        return self._rebuilt(axis, nodes)

    def _added(self, axis: int, node_id: str, x: float) -> "Drawing":
        size = sum(self.network.eta.shape) + 1
        refuse_above(MAX_DRAWN_NODES, size, "nodes to draw", "Open larger networks from a file.")
        nodes, tied = self.nodes(axis), self.network.tied()
        taken = {node.name for node in nodes}
        name = next(name for n in count(1) if (name := f"{'XY'[axis]}{n}") not in taken)
        chance = tied.common_leak if axis else tied.common_p_off
        unwired = np.full(self.network.eta.shape[1 - axis], self.absent)
        return self._rebuilt(axis, [*nodes, Node(node_id, x, name, chance, unwired)])

    def _weighed(self, edit: Edit) -> "Drawing":
        (_, i), (_, j) = self._find(edit, "from"), self._find(edit, "to")
        eta = self.network.eta.copy()
        if edit["do"] == "connect":
            eta[i, j] = self._usual_weight() if eta[i, j] == self.absent else eta[i, j]
        else:
            what = f"The weight from {self.network.inputs[i]} to {self.network.outputs[j]}"
            eta[i, j] = probability(edit["value"].strip() or self.absent, what)
        return self._changed(network=self.network.replace(eta=eta))

    def _usual_weight(self) -> float:
        """The commonest weight that the class allows, so that a new edge adds no new value."""
        uses = Counter(self.network.eta[self.network.eta < self.absent].tolist())
        return max(self.scenario.eta or uses or [self.absent / 2], key=lambda w: uses[w])

    def _tidied(self) -> "Drawing":
        drawing = self
        for axis, order in enumerate(node_order(self.network.eta != self.absent)):
            nodes = drawing.nodes(axis)
            spaced = [nodes[n]._replace(x=(k + 0.5) / len(order)) for k, n in enumerate(order)]
            drawing = drawing._rebuilt(axis, spaced)
        return drawing

    def _find(self, edit: Edit, key: str) -> tuple[int, int]:
        """By its id, or else by the id that a restarted server has given it: see `of`."""
        places = {pin.id: (a, n) for a, pins in enumerate(self.pins) for n, pin in enumerate(pins)}
        place = places.get(edit[key]) or places.get(edit.get("aliases", {}).get(edit[key]))
        if place is None:
            raise InputError("That node is no longer in the drawing.")
        return place

    def _rebuilt(self, axis: int, nodes: list[Node]) -> "Drawing":
        """With these in place of one layer."""
        nodes = sorted(nodes, key=lambda node: node.x)
        shape = len(nodes), self.network.eta.shape[1 - axis]
        eta = np.reshape([node.weights for node in nodes], shape)
        changes: dict[str, Any] = {"eta": eta.T if axis else eta}
        changes[LAYERS[axis]] = [node.name for node in nodes]
        if chances := [node.chance for node in nodes]:
            changes["leak" if axis else "p_off"] = chances if len(set(chances)) > 1 else chances[0]
        seen = [node.seen for node in (nodes if axis else self.nodes(1))]
        on, off = ([j for j, each in enumerate(seen) if each is state] for state in (True, False))
        changed = self._changed(network=self.network.replace(**changes), seen_on=on, seen_off=off)
        own = tuple(Pin(node.id, node.x) for node in nodes)
        return replace(changed, pins=(self.pins[0], own) if axis else (own, self.pins[1]))

    def _changed(self, **changes: Any) -> "Drawing":
        return replace(self, scenario=self.scenario.replace(**changes))


def _edited_node(node: Node, axis: int, edit: Edit) -> list[Node]:
    match edit["do"]:
        case "move":
            return [node._replace(x=edit["x"])]
        case "rename":
            return [node._replace(name=edit["value"].strip())]
        case "set":
            what = f"The {'leak' if axis else 'bias p'} of {node.name}"
            typed = edit["value"].strip() or (0 if axis else "")
            return [node._replace(chance=probability(typed, what))]
        case "mark":
            return [node._replace(seen=edit["value"])]
    return []


def marks(scenario: Scenario) -> dict[str, bool]:
    """The outputs that are marked as seen, and whether each is on."""
    marked = sorted([*scenario.seen_on, *scenario.seen_off])
    return {scenario.network.outputs[j]: j in scenario.seen_on for j in marked}


def absent_weight(scenario: Scenario) -> float:
    """The weight that is not drawn: ξ if the network is of the strong and weak kind, or else 1."""
    if scenario.class_ != Kind.STRONG_WEAK:
        return 1.0
    largest = float(scenario.network.eta.max(initial=0))
    weak = scenario.weak or largest
    return weak if 0 < weak >= largest else 1.0
