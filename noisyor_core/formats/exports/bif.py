"""The Bayesian Interchange Format, in the dialect that both pgmpy and pyAgrum read."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from anyascii import anyascii

from noisyor_core.formats.exports.parts import distinct
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Floats, Network

MAX_TABLE_ROWS = 250_000

_LONE_GREEK = re.compile(r"(?<![Ά-ώ])[Α-ΡΣ-Ωα-ω](?![Ά-ώ])")
_KEYWORDS = {
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "default",
    "table",
}


def to_bif(network: Network) -> str:
    """The network with a full table for each output. State 0 is off and state 1 is on."""
    is_edge = network.eta != 1
    refuse_above(
        MAX_TABLE_ROWS,
        sum(1 << fan_in for fan_in in is_edge.sum(axis=0).tolist()),
        "rows of BIF tables (2^k for an output with k parents)",
        "Lower the fan-in, or export as GraphML.",
    )
    names = network.outputs + network.inputs  # outputs first: of two alike, they keep the name
    words = distinct(map(_identifier, names), key=str.lower)  # pgmpy ignores case
    outputs, inputs = words[: network.n_outputs], words[network.n_outputs :]
    lines = ["network noisy_or {", "}"]
    for word, name in zip(inputs + outputs, network.inputs + network.outputs, strict=True):
        if word != name:
            lines.append(f"// {word} stands for {json.dumps(name)}")
        lines += [f"variable {word} {{", "  type discrete [ 2 ] { 0, 1 };", "}"]
    for word, p_off in zip(inputs, network.biases, strict=True):
        lines += _table(word, [], np.array([[p_off, 1 - p_off]]))
    for j, (word, leak) in enumerate(zip(outputs, network.leaks, strict=True)):
        parents = np.flatnonzero(is_edge[:, j])
        lines += _table(word, [inputs[i] for i in parents], _chances(network.eta[parents, j], leak))
    return "\n".join(lines) + "\n"


def _chances(weights: Floats, leak: float) -> Floats:
    """Pr[off] and Pr[on] for each state of the parents, of which the last changes fastest.

    Neither is found as 1 less the other, which would turn a tiny chance into 0.
    """
    rows = np.array([[1 - leak, leak]])
    for eta in weights[::-1]:
        off, on = rows.T
        rows = np.vstack([rows, np.column_stack([off * eta, on + off * (1 - eta)])])
    return rows


def _identifier(name: str) -> str:
    """BIF has no quoting that both readers accept, so a name must be one plain word.

    >>> [_identifier(name) for name in ["Red eyes", "Fièvre", "2nd", "β-blocker", "発熱"]]
    ['Red_eyes', 'Fievre', 'v_2nd', 'beta_blocker', 'FaRe']
    """
    # A Greek letter on its own is a symbol, known by its name and not by its sound.
    spelt = _LONE_GREEK.sub(lambda hit: unicodedata.name(hit[0]).split()[-1].lower(), name)
    word = re.sub(r"\W+", "_", anyascii(spelt)).strip("_")
    word = re.sub(r"(table|default)(?=[0-9eE])", r"\1_", word)  # pgmpy would read on as numbers
    return word if word[:1].isalpha() and word not in _KEYWORDS else f"v_{word}"


def _table(word: str, parents: Sequence[str], chances: Floats) -> Iterator[str]:
    given = f" | {', '.join(parents)}" if parents else ""
    yield f"probability ( {word}{given} ) {{"
    for states, (off, on) in zip(product("01", repeat=len(parents)), chances, strict=True):
        row = f"({', '.join(states)})" if parents else "table"
        yield f"  {row} {_decimal(off)}, {_decimal(on)};"
    yield "}"


def _decimal(number: float) -> str:
    return np.format_float_positional(number, precision=15, fractional=False, trim="0")
