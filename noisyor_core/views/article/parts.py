"""What the article's figures are made of: drawings, charts, bars, tables and sentences."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from noisyor_core.model.network import Network
from noisyor_core.views.article.markup import Node, tag, words
from noisyor_core.views.curves import Json, curves_view
from noisyor_core.views.diagram import LINE_HEIGHT, diagram
from noisyor_core.views.palette import block_colour

BIAS, WEIGHT, MARGIN, CHOSEN = (f"var(--{name})" for name in ("bias", "weight", "alpha", "link"))
"""The colours of p, η, α and Y, which figure.css gives to the symbols too."""

SECOND = "#e8702a"
"""For the second of two networks."""


def look(*states: Any, **more: Any) -> Json:
    """How a node or an edge is shown: its states in figure.css, and perhaps a `mark` on it, a
    `colour`, the `share` of it that is filled, and what it `says` to a screen reader."""
    return {"states": [state for state in states if state]} | more


def drawing(
    network: Network,
    inputs: Iterable[Json] = (),
    outputs: Iterable[Json] = (),
    edges: Iterable[Json] = (),
    *,
    press: dict[str, str] | None = None,
    width: int = 440,
) -> Json:
    """A network with a `look` for its nodes and edges. `press` names a layer's switches."""
    looks = {"inputs": list(inputs), "outputs": list(outputs), "edges": list(edges)}
    return {"drawing": _laid_out(network, width), "looks": looks, "press": press or {}}


@lru_cache(maxsize=64)
def _laid_out(network: Network, width: int) -> Json:
    """Each input has a colour of its own, as blocks come later. Names like X1 are left off."""
    drawn = diagram(network, weights=False, width=width, gap=112)
    is_named = network.inputs != network.replace(inputs=None).inputs
    lift = 0 if is_named else LINE_HEIGHT + 8
    inputs = [
        node | {"colour": block_colour(i), "letter": "", "lines": node["lines"] * is_named}
        for i, node in enumerate(drawn["inputs"])
    ]
    return drawn | {
        "height": drawn["height"] - lift,
        "inputs": [node | {"y": node["y"] - lift} for node in inputs],
        "outputs": [node | {"y": node["y"] - lift} for node in drawn["outputs"]],
    }


@lru_cache(maxsize=64)
def edges_of(network: Network) -> list[list[int]]:
    """Each edge's input and output, in the order of a drawing's edges."""
    return np.argwhere(network.eta != 1).tolist()


def picking(network: Network, chosen: Sequence[bool], name: str | None, **options: Any) -> Json:
    """A drawing with a set of outputs ringed. All that does not feed the set fades."""
    feeds = (network.eta[:, list(chosen)] != 1).any(axis=1) | (not any(chosen))
    return drawing(
        network,
        [look("dim" * (not each)) for each in feeds],
        [look("lit" * each, says="in Y" if each else "not in Y") for each in chosen],
        [look("dim" * (any(chosen) and not chosen[j])) for _, j in edges_of(network)],
        press={"outputs": name} if name else None,
        **options,
    )


def chart(name: str, *panels: Json, height: int = 270) -> Json:
    return {"chart": curves_view(panels, name, name, height).data}


def say(text: str) -> Node:
    """What the figure shows just now."""
    return tag("p.says", *words(text))


def beside(*parts: tuple[str, Any]) -> Node:
    """Pictures side by side, each under its heading."""
    return tag("div.beside", *(tag("div", tag("p.head", *words(h)), part) for h, part in parts))


def bars(*rows: tuple[str, float, str], digits: int = 3) -> Node:
    """A bar for each label, chance and colour."""
    return tag(
        "div.bars",
        *(
            tag(
                "div",
                tag("span", *words(label)),
                tag("span.track", tag("i", style=f"width: {chance:.2%}; background: {colour}")),
                tag("b", f"{chance:.{digits}f}"),
            )
            for label, chance, colour in rows
        ),
    )


def rows_table(
    outputs: Sequence[str], rows: Iterable[Iterable[str | None]], last: int | None = None
) -> Node:
    """Draws, with a colour in each cell that is on. Row `last` is marked."""
    body = (
        tag(
            "tr" + ".newest" * (n == last),
            *(tag("td", style=colour and f"background: {colour}") for colour in row),
        )
        for n, row in enumerate(rows)
    )
    head = tag("tr", *(tag("th", name) for name in outputs))
    table = tag("table", tag("thead", head), tag("tbody", *body))
    label = f"A table of {', '.join(outputs)}, with a filled cell for each that is on"
    return tag("div.draws", table, role="img", aria_label=label)


def grid(head: Sequence[str], *rows: Sequence[Any], lit: Iterable[int] = ()) -> Node:
    """A small table of words and numbers, with some rows marked."""
    marked = set(lit)
    body = (
        tag("tr" + ".newest" * (n in marked), *(tag("td", *words(str(cell))) for cell in row))
        for n, row in enumerate(rows)
    )
    heads = tag("tr", *(tag("th", *words(cell)) for cell in head))
    return tag("table.grid", tag("thead", heads), tag("tbody", *body))


def tinted(number: int, text: str, under: str = "") -> Node:
    """Words in the colour of an input."""
    parts = tag("span", *words(text)), under and tag("small", under)
    return tag("span.tinted", *parts, style=f"--colour: {block_colour(number)}")


def listed(names: Iterable[str], last: str = "and") -> str:
    """
    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *first, final = names
    return f"{', '.join(first)} {last} {final}" if first else final
