"""The networks that others have taken the place of, so that no click loses a drawing."""

from time import time
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np

from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import Scenario, example_name, scenario_to_query
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of

_MOST_OWN, _MOST_OTHERS = 30, 5
_MOST_CELLS = 30_000_000
_SKETCHED_EDGES, _SKETCH_WIDTH = 40, 64


class Earlier(NamedTuple):
    """A scenario that was set aside. `is_own` tells the user's work from what the app made."""

    scenario: Scenario
    is_own: bool
    id: str
    entry: dict[str, Any]
    """For the menu. With its link, the browser's tab keeps the user's own through a refresh."""

    @classmethod
    def of(cls, scenario: Scenario, is_own: bool) -> "Earlier":
        network = scenario.network
        entry = {
            "title": _title(network, is_own),
            "details": _details(scenario),
            "edges": _sketch(network),
            "time": time(),
            "link": scenario_to_query(scenario) if is_own and fits_link(network) else None,
        }
        return cls(scenario, is_own, uuid4().hex, entry)

    def is_of(self, scenario: Scenario) -> bool:
        return is_drawn_alike(self.scenario.network, scenario.network)


def is_drawn_alike(one: Network, other: Network) -> bool:
    """Whether they differ at most in their one bias and their one leak."""
    if not (one.is_tied and other.is_tied):
        return one == other
    same_names = (one.inputs, one.outputs) == (other.inputs, other.outputs)
    return one is other or (same_names and np.array_equal(one.eta, other.eta))


def worth_keeping(newest_first: list[Earlier]) -> list[Earlier]:
    """The user's own come first, so no number of examples or random networks pushes one out."""
    own = [each for each in newest_first if each.is_own][:_MOST_OWN]
    others = [each for each in newest_first if not each.is_own][:_MOST_OTHERS]
    kept, room = list[Earlier](), _MOST_CELLS
    for each in own + others:
        cells = each.scenario.network.eta.size
        if cells <= room:
            kept.append(each)
            room -= cells
    return kept


def _sketch(network: Network) -> list[list[float]]:
    """Some edges, as where each starts and ends across a thumbnail, and how dark it is."""
    sources, ends = np.nonzero(network.eta != 1)
    kept = slice(None, None, 1 + len(ends) // _SKETCHED_EDGES)
    places = (np.c_[sources, ends][kept] + 0.5) / network.eta.shape * _SKETCH_WIDTH
    return list(np.c_[places, 1 - 0.8 * network.eta[sources, ends][kept]].round(2).tolist())


def _details(scenario: Scenario) -> str:
    network = scenario.network
    weights, biases = (
        some_of([f"{value:.3g}" for value in values], 3)
        for values in (network.weights, np.unique(network.biases))
    )
    names = f"{some_of(network.inputs, 3)} → {some_of(network.outputs, 3)}"
    return f"{names} · η {weights} · p {biases} · {counted(scenario.rows, 'row')}"


def _title(network: Network, is_own: bool) -> str:
    if name := example_name(network):
        return EXAMPLES[name].title
    sizes = {
        "input": network.n_inputs,
        "output": network.n_outputs,
        "edge": int(np.count_nonzero(network.eta != 1)),
    }
    size = ", ".join(counted(count, noun) for noun, count in sizes.items())
    return f"Your network: {size}" if is_own else size
