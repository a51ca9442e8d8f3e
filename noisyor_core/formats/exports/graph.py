"""The network as a NetworkX graph, and through it as GraphML."""

import io
from typing import TYPE_CHECKING

from noisyor_core.errors import InputError
from noisyor_core.formats.exports.parts import distinct, edges
from noisyor_core.model.network import Network

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(network: Network) -> "nx.DiGraph":
    """A directed graph from inputs to outputs, keyed by name.

    >>> from noisyor_core import example
    >>> to_networkx(example("diseases")).edges["Flu", "Fever"]
    {'eta': 0.25, 'strength': 0.75}
    """
    import networkx as nx

    keys = distinct(network.outputs + network.inputs)
    outputs, inputs = keys[: network.n_outputs], keys[network.n_outputs :]
    graph: nx.DiGraph = nx.DiGraph()
    if network.is_tied:
        graph.graph.update(p_off=network.common_p_off, leak=network.common_leak)
    for key, name, p_off in zip(inputs, network.inputs, network.biases.tolist(), strict=True):
        graph.add_node(key, label=name, layer="input", bipartite=0, p_off=p_off)
    for key, name, leak in zip(outputs, network.outputs, network.leaks.tolist(), strict=True):
        graph.add_node(key, label=name, layer="output", bipartite=1, leak=leak)
    for i, j, eta in edges(network):
        graph.add_edge(inputs[i], outputs[j], eta=eta, strength=1 - eta)
    return graph


def to_graphml(network: Network) -> str:
    import networkx as nx

    for name in network.inputs + network.outputs:
        if {"\ufffe", "\uffff"} & set(name):
            raise InputError(f"XML cannot hold the name {name!r}. Rename it.")
    file = io.BytesIO()
    nx.write_graphml_xml(to_networkx(network), file, named_key_ids=True)
    return file.getvalue().decode()
