"""The Bayesian Interchange Format, in the dialect that both pgmpy and pyAgrum read."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from noisyor_core.formats.exports.parts import distinct
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import subset_products
from noisyor_core.model.network import Floats, Network

MAX_TABLE_ROWS = 250_000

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
    for word in inputs:
        lines += _table(word, [], np.array([network.common_p_off]))
    for j, word in enumerate(outputs):
        parents = np.flatnonzero(is_edge[:, j])
        # Reversed, since the last parent changes fastest down a table.
        off = (1 - network.common_leak) * subset_products(network.eta[parents[::-1], j])
        lines += _table(word, [inputs[i] for i in parents], off)
    return "\n".join(lines) + "\n"


def _identifier(name: str) -> str:
    """BIF has no quoting that both readers accept, so a name must be one plain word.

    >>> [_identifier(name) for name in ["Red eyes", "Fièvre", "2nd", "type"]]
    ['Red_eyes', 'Fievre', 'v_2nd', 'v_type']
    """
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    word = re.sub(r"\W+", "_", letters).strip("_")
    word = re.sub(r"(table|default)(?=[0-9eE])", r"\1_", word)  # pgmpy would read on as numbers
    return word if word[:1].isalpha() and word not in _KEYWORDS else f"v_{word}"


def _table(word: str, parents: Sequence[str], off: Floats) -> Iterator[str]:
    given = f" | {', '.join(parents)}" if parents else ""
    yield f"probability ( {word}{given} ) {{"
    for states, chance in zip(product("01", repeat=len(parents)), off, strict=True):
        row = f"({', '.join(states)})" if parents else "table"
        yield f"  {row} {_decimal(chance)}, {_decimal(1 - chance)};"
    yield "}"


def _decimal(number: float) -> str:
    return np.format_float_positional(number, precision=15, trim="0")
