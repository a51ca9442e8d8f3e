"""Draws told one at a time (Equation 1): inputs flip, edges fire or fail, outputs light."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, written
from noisyor_core.model.sampling import Bits, sample_story
from noisyor_core.model.structure import Structure
from noisyor_core.views.diagram import diagram, diagram_view, is_drawable
from noisyor_core.views.network.drawing import absent_weight
from noisyor_core.views.palette import block_mark, block_numbers
from noisyor_core.views.view import View, Viewer

_TOLD_DRAWS = 100
_MOST_NAMED = 4
_OPENING_AMONG = 9

_VIEWER = Viewer(
    "story", "figures/diagram.js", "sample/story.js", "figures/diagram.css", "sample/story.css"
)


def story_view(scenario: Scenario) -> View:
    """The scenario's first draws, to step through. Too large a network is only shown."""
    network = scenario.network
    if not is_drawable(network):
        return diagram_view(network)
    draws = told_draws(network, min(max(scenario.rows, 1), _TOLD_DRAWS), scenario.seed)
    # Weak edges fire too, so all are drawn; but the blocks are those of the class.
    picture = diagram(network, width=640, gap=140)
    blocks = block_numbers(Structure.of(network.eta, absent_weight(scenario)))
    for node, number in zip(picture["inputs"], blocks, strict=True):
        node.update(block_mark(number))
    data = {"diagram": picture, "draws": draws, "opening": _opening(draws)}
    return View(_VIEWER, data | {"leaky": bool(network.leaks.any())}, "Draws, one at a time")


@lru_cache(maxsize=8)
def told_draws(network: Network, rows: int, seed: int) -> list[dict[str, Any]]:
    """Each draw as digits, one a node or edge, with a sentence for each of its three stages.

    An edge is 0 if its input is off, 1 if it fires and 2 if it fails.
    """
    sources, ends = np.nonzero(network.eta != 1)
    low, high = network.biases.min(initial=1), network.biases.max(initial=0)
    own = f"a chance p of its own, from {low:.3g} to {high:.3g}"
    chance = own if low < high else f"chance p = {written(low)}"
    draws = []
    for inputs, passes, leaks, outputs in zip(*sample_story(network, rows, seed), strict=True):
        fired, failed = inputs[sources] & passes, inputs[sources] & ~passes
        leaked = leaks.copy()
        leaked[ends[fired]] = False
        on = _on(network.outputs, outputs, "output")
        draws.append(
            {
                "inputs": _digits(inputs),
                "edges": _digits(fired + 2 * failed),
                "outputs": _digits(outputs),
                "leaks": _digits(leaked),
                "words": [
                    f"Each input is off with {chance}. "
                    f"This time {_on(network.inputs, inputs, 'input')}.",
                    _edge_words(int(fired.sum()), int(failed.sum())),
                    f"An output is on if any edge into it fires: {on}."
                    + _leak_words(network, leaked),
                ],
                "seen": f"All that the learner sees: {on}. Which causes, and how many, lie behind?",
            }
        )
    return draws


def _opening(draws: list[dict[str, Any]]) -> int:
    """The draw to open on: the last of the first few with the most ways for an edge to go."""
    return max(range(len(draws))[:_OPENING_AMONG], key=lambda n: (len(set(draws[n]["edges"])), n))


def _digits(values: np.ndarray) -> str:
    return "".join(map(str, values.astype(int).tolist()))


def _on(names: Sequence[str], is_on: Bits, noun: str) -> str:
    return f"{_listed(names, is_on, noun)} {'are' if is_on.sum() > 1 else 'is'} on"


def _listed(names: Sequence[str], chosen: Bits, noun: str) -> str:
    named = [names[n] for n in np.flatnonzero(chosen).tolist()]
    if not 0 < len(named) <= _MOST_NAMED:
        return counted(len(named), noun) if named else f"no {noun}"
    return " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))


def _edge_words(fired: int, failed: int) -> str:
    if not fired + failed:
        return "No edge comes from an input that is on, so none can fire."
    return (
        "Each edge from an input that is on fails with its chance η: "
        f"{counted(fired, 'edge')} fired and {failed} failed."
    )


def _leak_words(network: Network, leaked: Bits) -> str:
    if not leaked.any():
        return ""
    return f" The leak alone lit {_listed(network.outputs, leaked, 'output')}."
