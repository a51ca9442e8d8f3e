"""A network in the formats of other tools. Names stay text in each."""

from collections.abc import Callable
from typing import NamedTuple

from noisyor_core.formats.exports.bif import to_bif
from noisyor_core.formats.exports.drawings import to_dot, to_tikz
from noisyor_core.formats.exports.graph import to_graphml
from noisyor_core.model.network import Network


class Format(NamedTuple):
    title: str
    suffix: str
    mime: str
    write: Callable[[Network], str]


FORMATS = {
    "bif": Format("BIF", ".bif", "text/plain", to_bif),
    "graphml": Format("GraphML", ".graphml", "application/graphml+xml", to_graphml),
    "dot": Format("DOT", ".dot", "text/vnd.graphviz", to_dot),
    "tikz": Format("TikZ", ".tex", "application/x-tex", to_tikz),
}
