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
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import probability
from noisyor_core.paper.classes import Kind
from noisyor_core.views.diagram import is_drawable
from noisyor_core.views.layout import node_order

Edit = Mapping[str, Any]
"""Its "do" is add, move, rename, remove, connect, weigh, tidy or refit."""

LAYERS = ("inputs", "outputs")
"""In the order of η's axes."""


class Pin(NamedTuple):
    """A node's place from 0 to 1, and an id that outlasts renaming, which edits in flight use."""

    id: str
    x: float


@dataclass(frozen=True)
class Drawing:
    """A scenario's network and class, with a pin for each input and for each output."""

    scenario: Scenario
    pins: tuple[tuple[Pin, ...], ...]

    @classmethod
    def of(cls, scenario: Scenario) -> "Drawing":
        pins = tuple(
            tuple(Pin(f"{layer}-{n}", 0.0) for n in range(size))
            for layer, size in zip(LAYERS, scenario.network.eta.shape, strict=True)
        )
        return cls(scenario, pins)._tidied()

    @property
    def network(self) -> Network:
        return self.scenario.network

    @property
    def absent(self) -> float:
        return absent_weight(self.scenario)

    def edited(self, edit: Edit) -> "Drawing":
        match edit["do"]:
            case "add":
                return self._added(LAYERS.index(edit["layer"]), Pin(edit["id"], edit["x"]))
            case "move":
                axis, n = self._find(edit["id"])
                return self._pinned(axis, _with(self.pins[axis], n, Pin(edit["id"], edit["x"])))
            case "rename":
                axis, n = self._find(edit["id"])
                names = _with(self._names(axis), n, edit["name"].strip())
                return self._changed(**{LAYERS[axis]: names})
            case "remove":
                return self._removed(*self._find(edit["id"]))
            case "connect" | "weigh":
                return self._weighed(edit)
            case "refit":
                return replace(self, scenario=Scenario(self.network))
        return self._tidied()

    def _added(self, axis: int, pin: Pin) -> "Drawing":
        nodes = sum(self.network.eta.shape) + 1
        refuse_above(MAX_DRAWN_NODES, nodes, "nodes to draw", "Open larger networks from a file.")
        names = self._names(axis)
        name = next(name for n in count(1) if (name := f"{'XY'[axis]}{n}") not in names)
        eta = np.insert(self.network.eta, len(names), self.absent, axis)
        grown = self._changed(eta=eta, **{LAYERS[axis]: (*names, name)})
        return grown._pinned(axis, (*self.pins[axis], pin))

    def _removed(self, axis: int, n: int) -> "Drawing":
        eta = np.delete(self.network.eta, n, axis)
        shrunk = self._changed(eta=eta, **{LAYERS[axis]: _with(self._names(axis), n)})
        return shrunk._pinned(axis, _with(self.pins[axis], n))

    def _weighed(self, edit: Edit) -> "Drawing":
        (_, i), (_, j) = self._find(edit["from"]), self._find(edit["to"])
        eta = self.network.eta.copy()
        if edit["do"] == "connect":
            eta[i, j] = self._usual_weight() if eta[i, j] == self.absent else eta[i, j]
        else:
            what = f"The weight from {self.network.inputs[i]} to {self.network.outputs[j]}"
            eta[i, j] = probability(edit["weight"].strip() or self.absent, what)
        return self._changed(eta=eta)

    def _usual_weight(self) -> float:
        """The commonest weight that the class allows, so that a new edge adds no new value."""
        uses = Counter(self.network.eta[self.network.eta < self.absent].tolist())
        return max(self.scenario.eta or uses or [self.absent / 2], key=lambda w: uses[w])

    def _tidied(self) -> "Drawing":
        if not is_drawable(self.network):
            return self
        pins = tuple(
            tuple(Pin(pin.id, (order.index(n) + 0.5) / len(order)) for n, pin in enumerate(layer))
            for layer, order in zip(
                self.pins, node_order(self.network.eta != self.absent), strict=True
            )
        )
        return replace(self, pins=pins)

    def _find(self, node_id: str) -> tuple[int, int]:
        for axis, layer in enumerate(self.pins):
            for n, pin in enumerate(layer):
                if pin.id == node_id:
                    return axis, n
        raise InputError("That node is no longer in the drawing.")

    def _names(self, axis: int) -> tuple[str, ...]:
        return getattr(self.network, LAYERS[axis])

    def _changed(self, **changes: Any) -> "Drawing":
        network = self.network.replace(**changes)
        return replace(self, scenario=self.scenario.replace(network=network))

    def _pinned(self, axis: int, pins: tuple[Pin, ...]) -> "Drawing":
        return replace(self, pins=_with(self.pins, axis, pins))


def absent_weight(scenario: Scenario) -> float:
    """The weight that is not drawn: ξ if the network is of the strong and weak kind, or else 1."""
    if scenario.class_ != Kind.STRONG_WEAK:
        return 1.0
    largest = float(scenario.network.eta.max(initial=0))
    weak = scenario.weak or largest
    return weak if 0 < weak >= largest else 1.0


def _with(items: tuple, place: int, *instead: Any) -> tuple:
    """The items with the one at this place replaced, or else left out."""
    return (*items[:place], *instead, *items[place + 1 :])
