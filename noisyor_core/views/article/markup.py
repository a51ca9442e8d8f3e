"""Markup as plain data: a node is [tag, attributes, *children], and text is a string.

Strings never become markup, here or in the browser, so names stay text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert

Node = list[Any]

_EMPTY = ("br", "hr", "img")


def tag(name: str, *children: Any, **attributes: Any) -> Node:
    """`name` may carry classes, as in CSS. An underscore in an attribute stands for a hyphen.

    >>> as_html(tag("p.note", "a < b", aria_live="polite"))
    '<p aria-live="polite" class="note">a &lt; b</p>'
    """
    name, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    kept = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return [name, kept, *filter(None, children)]


@lru_cache(maxsize=2048)
def formula(latex: str, display: str = "inline") -> Node:
    """LaTeX as MathML. Each letter is marked, so that it has one colour and one meaning."""
    math = parsed(convert(latex, display=display))
    for node in descendants(math):
        if node[0] == "mi" and len(node) == 3 and node[2].isalpha() and len(node[2]) == 1:
            node[1]["data-symbol"] = node[2]
        elif node[2:] == ["/"]:
            node[1] |= {"lspace": "0", "rspace": "0"}
    return math


def words(text: str) -> list[Node | str]:
    """A figure's sentence, with its $formulas$ and **stress**."""
    pieces = re.split(r"(\$.+?\$|\*\*.+?\*\*)", text)
    return [
        piece if n % 2 == 0 else formula(piece[1:-1]) if piece[0] == "$" else tag("b", piece[2:-2])
        for n, piece in enumerate(pieces)
    ]


def parsed(xml: str) -> Node:
    def node(element: Element) -> Node:
        inside = [part for child in element for part in (node(child), child.tail)]
        return [
            element.tag.rpartition("}")[2],
            element.attrib,
            *filter(None, [element.text, *inside]),
        ]

    return node(fromstring(xml))


def descendants(node: Node) -> Iterator[Node]:
    """The node, and all nodes inside it, in reading order."""
    yield node
    for child in elements(node):
        yield from descendants(child)


def elements(node: Node) -> list[Node]:
    return [child for child in node[2:] if isinstance(child, list)]


def text_of(node: Node | str) -> str:
    return node if isinstance(node, str) else "".join(map(text_of, node[2:]))


def as_html(node: Node | str) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    name, attributes, *children = node
    start = name + "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{start}>" + "".join(map(as_html, children)) + f"</{name}>" * (name not in _EMPTY)
