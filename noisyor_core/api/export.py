"""`noisyor export` in Python."""

import reprlib
from typing import TYPE_CHECKING, Any, Literal, overload

from noisyor_core.errors import InputError
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.exports.graph import to_networkx
from noisyor_core.model.network import Network, check_network

if TYPE_CHECKING:
    import networkx as nx


@overload
def export(network: Network, to: Literal["networkx"]) -> "nx.DiGraph": ...
@overload
def export(network: Network, to: Literal["bif", "graphml", "dot", "tikz"]) -> str: ...
@overload
def export(network: Network, to: str) -> Any: ...
def export(network: Network, to: str) -> "str | nx.DiGraph":
    """The text of a "bif", "graphml", "dot" or "tikz" file, or with "networkx" a directed graph.

    >>> from noisyor_core import example
    >>> list(export(example("diseases"), "networkx").predecessors("Fever"))
    ['Flu', 'Measles']
    """
    check_network(network)
    chosen = str(to).lower()
    if chosen == "networkx":
        return to_networkx(network)
    if chosen not in FORMATS:
        choices = ", ".join([*FORMATS, "networkx"])
        raise InputError(f"There is no format {reprlib.repr(to)}. Choose from {choices}.")
    return FORMATS[chosen].write(network)
