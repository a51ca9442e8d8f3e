"""A Markdown file of the article as a tree of nodes.

Beyond Markdown a file may hold {{ numbers }} from facts.py, $formulas$, and blocks that open with
`::: figure NAME Title`, `::: proof NAME Title`, `::: question` or `::: note Title`.
"""

import re
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from noisyor_core.errors import InputError
from noisyor_core.views.article.facts import FACTS, FILTERS
from noisyor_core.views.article.glossary import Glossary
from noisyor_core.views.article.markup import (
    Node,
    as_html,
    descendants,
    elements,
    formula,
    parsed,
    tag,
)

_UNMARKED = ("a", "code", "math", "h1", "h2", "h3")


def _block_tag(_: Any, tokens: Any, n: int, *__: Any) -> str:
    return f'<block is="{escape(tokens[n].info.strip())}">' if tokens[n].nesting > 0 else "</block>"


def _math(latex: str, options: dict[str, Any]) -> str:
    try:
        return as_html(formula(latex, "block" if options["display_mode"] else "inline"))
    except Exception:  # the converter's errors have no common base, and no words
        raise InputError(f"The formula ${latex}$ is not complete.") from None


_MARKDOWN = (
    MarkdownIt("js-default", {"xhtmlOut": True, "typographer": True})
    .disable("replacements")
    .use(dollarmath_plugin, renderer=_math, allow_labels=False)
    .use(container_plugin, "block", validate=lambda *_: True, render=_block_tag)
)
_NUMBERS = SandboxedEnvironment(undefined=StrictUndefined)
_NUMBERS.filters.update(FILTERS)


def read(path: Path, glossary: Glossary) -> list[Node]:
    """The file's paragraphs and blocks, with its numbers worked out and its terms marked."""
    try:
        source = _NUMBERS.from_string(path.read_text(encoding="utf-8-sig")).render(FACTS)
        tree = tag("div", *map(_built, markdown(source)))
    except Exception as error:  # a lecturer's expressions can fail in any way
        raise InputError(f"{path.name} cannot be read: {error}") from None
    _mark_terms(tree, glossary, set())
    return elements(tree)


def markdown(source: str) -> list[Node]:
    # A line must not break between a formula and the stop after it.
    html = re.sub(r"(</math>)(</span>)([.,;:?)]+)", r"\1\3\2", _MARKDOWN.render(source))
    return elements(parsed(f"<div>{html}</div>"))


def _built(node: Node) -> Node:
    if node[0] == "p" and any(each[1].get("href", "")[:4] == "app:" for each in elements(node)):
        return tag("p.example.in-app", *node[2:])
    if node[0] != "block":
        return node
    kind, _, rest = node[1]["is"].partition(" ")
    if kind not in _BLOCKS:
        raise InputError(f"a block is one of {', '.join(_BLOCKS)}, not {kind!r}.")
    return _BLOCKS[kind](rest, elements(node))


def _figure(heading: str, caption: list[Node]) -> Node:
    name, _, title = heading.partition(" ")
    words = tag("figcaption", tag("b", f"{title}. "), *caption, _own_page(name, title))
    return tag("figure", tag("div.stage"), words, id=f"figure-{name}", data_title=title)


def _proof(heading: str, parts: list[Node]) -> Node:
    """The numbered list holds the steps. What stands before it is the statement."""
    name, _, title = heading.partition(" ")
    if not parts or parts[-1][0] != "ol":
        raise InputError("a proof needs a numbered list of steps at its end.")
    *statement, steps = parts
    head = tag("figcaption", tag("p.kicker", title, _own_page(name, title)), *statement)
    body = tag("div.argument", tag("div.stage"), tag("ol.steps", *elements(steps)))
    return tag("figure.proof", head, body, id=f"figure-{name}", data_title=title)


def _own_page(name: str, title: str) -> Node:
    label = f"Open alone: {title}"
    return tag("a.alone.in-site", "Open alone", href=f"figures/{name}.html", aria_label=label)


def _question(_: str, parts: list[Node]) -> Node:
    """Each item of the list is an answer, after [x] if it is right, and then its reason."""
    items = [elements(item) for part in parts[-1:] if part[0] == "ul" for item in elements(part)]
    if not items or not all(len(item) > 1 and item[0][2][0] == "[" for item in items):
        raise InputError("a question needs a list of answers, each with [x] or [ ] and a reason.")
    shown = []
    for answer, *reason in items:
        is_right, text = answer[2].startswith("[x]"), re.sub(r"^\[[x ]\] *", "", answer[2])
        verdict = tag("b", "Right. " if is_right else "Not so. ")
        summary = tag("summary", tag("span", text, *answer[3:]))
        shown.append(tag("details" + ".right" * is_right, summary, tag("div", verdict, *reason)))
    return tag("div.question", tag("p.kicker", "Your turn"), *parts[:-1], *shown)


def _note(title: str, parts: list[Node]) -> Node:
    return tag("div.note", tag("p.kicker", title), *parts, role="note")


_BLOCKS = {"figure": _figure, "proof": _proof, "question": _question, "note": _note}


def _mark_terms(node: Node, glossary: Glossary, seen: set[str], is_control: bool = False) -> None:
    """Every use explains itself on hover. The keyboard stops at the first in each chapter."""

    def stop_at(key: str) -> dict[str, Any]:
        if is_control or key in seen:
            return {}
        seen.add(key)
        return {"tabindex": 0}

    if node[0] in _UNMARKED:
        for each in descendants(node):
            if term := glossary.by_symbol.get(each[1].get("data-symbol")):
                each[1].update(stop_at(term.symbol))
        return
    is_control = is_control or node[0] == "summary"
    children: list[Node | str] = []
    for child in node[2:]:
        if isinstance(child, list):
            _mark_terms(child, glossary, seen, is_control)
            children.append(child)
        else:
            children += [
                tag("span", piece, data_term=term.key, **stop_at(term.key)) if term else piece
                for piece, term in glossary.split(child)
            ]
    node[2:] = children
