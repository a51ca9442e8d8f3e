"""The network as a picture's source: DOT for Graphviz, and TikZ for LaTeX."""

import re
from collections.abc import Iterable, Iterator, Sequence

from noisyor_core.formats.exports.parts import edges
from noisyor_core.limits import MAX_DRAWN_NODES, refuse_above
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import written

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_TEX_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
    }
)
_TIKZ_OPENING = r"""% Compile this, or copy the picture to a document with tikz and T1 fonts.
\documentclass[tikz, border=4pt]{standalone}
\usepackage{iftex}
\ifPDFTeX \usepackage[T1]{fontenc} \fi
\begin{document}
\begin{tikzpicture}[
  cause/.style={circle, draw, minimum size=6mm},
  effect/.style={cause, fill=black!25},
  weight/.style={pos=0.72, fill=white, inner sep=1pt, font=\scriptsize},
  >=stealth,
]"""
_SPACING_CM = 1.9
_PLAINLY_WEAK = 0.75
_LEVEL_LETTERS = 9  # a longer name would touch its neighbour, so the layer's names slant


def to_dot(network: Network) -> str:
    """Inputs above outputs. Observed nodes are shaded, as is usual for graphical models."""
    lines = ["digraph noisy_or {", f'  label="{_caption(network, "p", "η")}";', "  ranksep=1;"]
    for layer, names, style in zip("xy", _labels(network), ["solid", "filled"], strict=True):
        lines += ["  {", "    rank=same;", f"    node [style={style}];"]
        lines += [
            f'    {layer}{number} [label="{name.translate(_DOT_ESCAPES)}"];'
            for number, name in enumerate(names, start=1)
        ]
        lines.append("  }")
    for i, j, weight in _labelled_edges(network):
        lines.append(f"  x{i} -> y{j}" + (f' [label=" {weight}"];' if weight else ";"))
    return "\n".join([*lines, "}\n"])


def to_tikz(network: Network) -> str:
    """The same picture as a standalone LaTeX document."""
    n_nodes = network.n_inputs + network.n_outputs
    refuse_above(MAX_DRAWN_NODES, n_nodes, "nodes to draw", "Export as DOT or GraphML.")
    widest = max(network.n_inputs, network.n_outputs)
    lines = [_TIKZ_OPENING]
    inputs, outputs = _labels(network)
    lines += _tikz_layer("x", "cause", inputs, widest, is_top=True)
    lines += _tikz_layer("y", "effect", outputs, widest, is_top=False)
    for i, j, weight in _labelled_edges(network):
        label = f" node[weight] {{{weight}}}" if weight else ""
        lines.append(rf"  \draw[->] (x{i}) --{label} (y{j});")
    caption = _caption(network, "$p$", r"$\eta$")
    lines.append(rf"  \node[below=3mm, font=\small] at (current bounding box.south) {{{caption}}};")
    return "\n".join([*lines, r"\end{tikzpicture}", r"\end{document}", ""])


def _tikz_layer(
    layer: str, style: str, names: Sequence[str], widest: int, is_top: bool
) -> Iterator[str]:
    height, side, end = (3, "north", "west") if is_top else (0, "south", "east")
    placing = "above" if is_top else "below"
    if any(len(name) > _LEVEL_LETTERS for name in names):
        placing = f"rotate=40, anchor={end}, inner xsep=6pt"
    for place, name in enumerate(names):
        node, across = f"{layer}{place + 1}", (place + 0.5) * widest / len(names) * _SPACING_CM
        yield rf"  \node[{style}] ({node}) at ({across:.2f}, {height}) {{}};"
        yield rf"  \node[{placing}] at ({node}.{side}) {{\strut {_tex(name)}}};"


def _tex(name: str) -> str:
    # TeX would join -- into a dash and ,, into a quotation mark.
    return re.sub(r"([-,])(?=\1)", r"\1{}", name.translate(_TEX_ESCAPES))


def _labels(network: Network) -> tuple[list[str], list[str]]:
    """Each node's name, with its own number where those of its layer differ."""

    def layer(names: Sequence[str], chances: Floats, sign: str) -> list[str]:
        if len(set(chances)) <= 1:
            return list(names)
        return [f"{name} ({sign} {_short(x)})" for name, x in zip(names, chances, strict=True)]

    return layer(network.inputs, network.biases, "p"), layer(network.outputs, network.leaks, "leak")


def _undrawn_weight(network: Network) -> float:
    """1, or the weak weight of a strong-and-weak network, in which every pair has an edge."""
    weakest = float(network.eta.max(initial=0))
    is_weak = weakest >= _PLAINLY_WEAK or 2 * (network.eta == weakest).sum() > network.eta.size
    return weakest if is_weak and len(network.weights) > 1 else 1.0


def _drawn_weights(network: Network) -> list[float]:
    return sorted(set(network.weights) - {_undrawn_weight(network)})


def _labelled_edges(network: Network) -> list[tuple[int, int, str]]:
    """Edges between nodes numbered from 1. A weight that all share goes in the caption."""
    differ, drawn = len(_drawn_weights(network)) > 1, edges(network, _undrawn_weight(network))
    return [(i + 1, j + 1, _short(eta) if differ else "") for i, j, eta in drawn]


def _caption(network: Network, p: str, eta: str) -> str:
    def value(numbers: Iterable[float]) -> str:
        first, *others = set(numbers)
        return "as marked" if others else f"= {_short(first)}"

    parts = [f"{p} = Pr[input is off] {value(network.biases)}"] if network.n_inputs else []
    if weights := _drawn_weights(network):
        parts.append(f"{eta} = Pr[edge fails] {value(weights)}")
    if (weak := _undrawn_weight(network)) != 1:
        parts.append(f"every other pair has a weak edge with {eta} = {_short(weak)}")
    if network.leaks.any():
        parts.append(f"leak {value(network.leaks)}")
    return "; ".join(parts)


def _short(number: float) -> str:
    """The number as it was typed, or to four figures if it is an estimate."""
    text = written(number)
    return text if len(text) <= 8 else f"{number:.4g}"
