"""What the outputs that were seen say about the causes, in a picture and in words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from noisyor_core.model.inference.case import Inference, infer_case
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import percent, some_of
from noisyor_core.views.diagram import diagram, drawing_view
from noisyor_core.views.view import View

Seen = tuple[tuple[str, bool], ...]

_NOTICEABLE = 0.01
_MOST_NAMED = 3


@lru_cache(maxsize=16)
def inferred(network: Network, seen: Seen = ()) -> Inference:
    return infer_case(network, dict(seen))


def inference_view(found: Inference) -> View:
    """The network, with each node's chance of being on written in it. `in_words` is its text."""
    return drawing_view(with_chances(diagram(found.network, numbers=False), found), 260)


def with_chances(drawing: dict[str, Any], found: Inference) -> dict[str, Any]:
    """A `diagram` whose nodes bear their chance of being on, or the state that was seen."""

    def marked(node: dict[str, Any], chances: Mapping[str, float]) -> dict[str, Any]:
        seen = found.given.get(node["name"]) if chances is found.outputs else None
        chance = chances[node["name"]] if seen is None else float(seen)
        letter = percent(chance) if seen is None else _state(seen)
        return node | {"chance": chance, "letter": letter, "lit": bool(seen)}

    layers = {"inputs": found.inputs, "outputs": found.outputs}
    return drawing | {
        layer: [marked(node, chances) for node in drawing.get(layer, [])]
        for layer, chances in layers.items()
    }


def in_words(found: Inference, latest: str | None = None) -> str:
    """Which causes have moved: through all that was seen, or through the `latest` output alone."""
    if not found.given:
        return "Nothing has been seen, so each cause has its usual chance of being on."
    network = found.network
    news = [latest] if latest in found.given else list(found.given)
    before = inferred(network, tuple(pair for pair in found.given.items() if pair[0] not in news))
    change = {name: found.inputs[name] - before.inputs[name] for name in network.inputs}
    noise = {name: 3 * (found.inputs_error[name] + before.inputs_error[name]) for name in change}
    moved = [name for name in change if abs(change[name]) >= _NOTICEABLE + noise[name]]
    moved.sort(key=lambda name: -round(abs(change[name]), 9))
    seen = some_of([f"{name} {_state(found.given[name])}" for name in news])
    moves = [
        f"{name} {'rises' if change[name] > 0 else 'falls'} from "
        f"{percent(before.inputs[name])} to {percent(found.inputs[name])}"
        for name in moved
    ]
    words = f"With {seen}{' too' * bool(before.given)}: "
    words += f"{some_of(moves, _MOST_NAMED)}." if moves else "no cause's chance moves much."
    if len(news) == 1 and found.given[news[0]]:
        words += _explaining_away(before, [(name, change[name]) for name in moved], news[0])
    if not found.exact:
        words += f" These are sampled, with a standard error of up to {found.standard_error:.1%}."
    return words


def _explaining_away(before: Inference, moved: list[tuple[str, float]], news: str) -> str:
    """Name a cause that fell because a parent of the new output accounts for their shared child."""
    network = before.network
    children = {
        name: {network.outputs[j] for j in (row < 1).nonzero()[0]}
        for name, row in zip(network.inputs, network.eta, strict=True)
    }
    for risen in (name for name, change in moved if change > 0 and news in children[name]):
        for fallen in (name for name, change in moved if change < 0):
            for output, is_on in before.given.items():
                if is_on and output in children[risen] & children[fallen]:
                    return f" {risen} now accounts for {output}, and so explains {fallen} away."
    return ""


def _state(is_on: bool) -> str:
    return "on" if is_on else "off"
