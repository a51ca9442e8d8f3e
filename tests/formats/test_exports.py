"""Each export is read by the tool that it is for."""

import html
import re
import sys
from itertools import combinations

import networkx as nx
import numpy as np
import pydot
import pytest
from click.testing import CliRunner

from noisyor_core import InputError, Network, example, export, save_network
from noisyor_core.cli import noisyor
from noisyor_core.formats.exports import FORMATS
from noisyor_core.model.distribution import q

ODD_NAMES = ["Red eyes", "Fièvre", 'say "ah"', "<b>x</b>", "$a_1$", "a\\", "=1+1", "&amp; 5%"]
ODD = Network(np.where(np.eye(8) + np.eye(8, k=1), 0.5, 1), 0.6, 0.1, ODD_NAMES[::-1], ODD_NAMES)
BIF_TRAPS = ["table", "table1", "default", "a", "A", "发烧", "咳嗽", "*/ } //", "variable x", "1"]

KEYS = ("p_off", "leak")
NETWORKS = {
    "diseases": example("diseases"),
    "leak": example("twins").replace(leak=0.07, p_off="1/9"),
    "plain or": example("plain-or"),
    "uneven": Network([[0.1, 1, 1e-9], [0.5, 1, 1], [0.9, 1, 0.3], [1, 1, 1]], 0.3, 0.2),
    "always on": example("chain").replace(p_off=0),
    "no inputs": Network(np.ones((0, 2)), leak=0.3),
    "odd names": ODD,
    "free": Network([[0.2, 0.5, 1], [1, 0.35, 0.6]], [0.9, 0.6], [0.02, 0, 0.1]),
    "tiny": Network([[1e-18, 1]], leak=[0, 1e-18]),
    "keywords": Network(np.eye(10) * -0.6 + 1, 0.5, 0, BIF_TRAPS, BIF_TRAPS),
}


def pgmpy_q(path):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    model = BIFReader(path).get_model()
    assert model.check_model()
    engine = VariableElimination(model)
    return lambda off: engine.query(off, show_progress=False).get_value(**dict.fromkeys(off, "0"))


def pyagrum_q(path):
    import pyagrum

    model = pyagrum.loadBN(str(path))

    def chance(off):
        engine = pyagrum.LazyPropagation(model)
        engine.setEvidence(dict.fromkeys(off, "0"))
        return engine.evidenceProbability()

    return chance


WITH_PGMPY = pytest.mark.skipif(sys.version_info >= (3, 15), reason="pgmpy needs an older Python")


@pytest.mark.parametrize("load", [pytest.param(pgmpy_q, marks=WITH_PGMPY), pyagrum_q])
@pytest.mark.parametrize("name", NETWORKS)
def test_exact_inference_on_the_bif_gives_our_q(name, load, tmp_path):
    network, path = NETWORKS[name], tmp_path / "network.bif"
    path.write_text(export(network, "bif"), encoding="ascii")
    outputs = re.findall(r"^variable (\w+)", path.read_text(), re.MULTILINE)[network.n_inputs :]
    their_q, everything = load(path), range(network.n_outputs)
    for subset in [*combinations(everything, 1), *combinations(everything, 2), everything]:
        assert their_q([outputs[j] for j in subset]) == pytest.approx(q(network, subset), abs=1e-6)


def test_the_bif_keeps_plain_names_and_records_the_others():
    text = export(example("diseases"), "bif")
    assert "probability ( Fever | Flu, Measles )" in text
    assert '// Red_eyes stands for "Red eyes"\nvariable Red_eyes {' in text


@pytest.mark.parametrize("name", ["leak", "odd names", "free"])
@pytest.mark.parametrize("to", ["networkx", "graphml"])
def test_the_graph_holds_the_whole_network(name, to):
    graph = export(NETWORKS[name], to)
    graph = nx.parse_graphml(graph) if to == "graphml" else graph
    layers = [[n for n, layer in graph.nodes("layer") if layer == x] for x in ("input", "output")]
    eta = np.ones([len(layer) for layer in layers])
    for source, end, edge in graph.edges(data=True):
        eta[layers[0].index(source), layers[1].index(end)] = edge["eta"]
        assert edge["strength"] == 1 - edge["eta"]
    names = [[graph.nodes[node]["label"] for node in layer] for layer in layers]
    p_off, leak = ([graph.nodes[n][k] for n in x] for k, x in zip(KEYS, layers, strict=True))
    assert Network(eta, p_off, leak, *names) == NETWORKS[name]
    if NETWORKS[name].is_tied:
        assert [graph.graph[key] for key in KEYS] == [p_off[0], leak[0]]


def test_the_bif_keeps_tiny_chances_and_every_letter():
    rows = re.findall(r" ([\d.]+), ([\d.]+);", export(NETWORKS["tiny"], "bif"))
    assert np.array(rows, float).tolist() == [[0.6, 0.4], [1, 0], [1e-18, 1], [1, 1e-18]]
    text = export(Network([[0.5, 0.5]], inputs=["β-blocker"], outputs=["発熱", "Straße"]), "bif")
    assert re.findall(r"^variable (\w+)", text, re.MULTILINE) == ["beta_blocker", "FaRe", "Strasse"]


@pytest.mark.parametrize(("to", "arrow"), [("dot", " -> "), ("tikz", "[->]")])
def test_drawings_put_weak_edges_in_the_caption_and_unequal_numbers_on_nodes(to, arrow):
    text = export(Network(np.where(np.eye(4), 0.25, 0.9)), to)
    assert text.count(arrow) == 4
    assert re.search(r"every other pair has a weak edge with \S+ = 0.9", text)
    assert export(Network([[0.25], [0.5]]), to).count(arrow) == 2
    text = export(NETWORKS["free"], to)
    assert "X1 (p 0.9)" in text
    assert "Y3 (leak 0.1)" in text


def test_dot_parses_and_its_names_stay_text():
    [graph] = pydot.graph_from_dot_data(export(ODD, "dot"))
    labels = [node.get_label() for node in graph.get_subgraphs()[1].get_nodes() if node.get_label()]
    assert [html.unescape(re.sub(r"\\(.)", r"\1", label[1:-1])) for label in labels] == ODD_NAMES
    drawn = {(edge.get_source(), edge.get_destination()) for edge in graph.get_edges()}
    assert drawn == {(f"x{i + 1}", f"y{j + 1}") for i, j in np.argwhere(ODD.eta != 1)}


def test_tikz_names_stay_text():
    assert re.findall(r"\.south\) \{\\strut (.*)\};", export(ODD, "tikz")) == [
        "Red eyes",
        "Fièvre",
        r"say \textquotedbl{}ah\textquotedbl{}",
        r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}",
        r"\$a\_1\$",
        r"a\textbackslash{}",
        "=1+1",
        r"\&amp; 5\%",
    ]


def test_drawings_mark_weights_only_where_they_differ():
    assert r"\draw[->] (x1) -- node[weight] {0.5} (y2);" in export(example("twins"), "tikz")
    assert 'x1 -> y2 [label=" 0.5"];' in export(example("twins"), "dot")
    assert "= 1/9; η = Pr[edge fails] = 0.25" in export(example("bad-bias"), "dot")


@pytest.mark.parametrize(
    ("network", "to", "cause"),
    [
        (Network(np.zeros((20, 1))), "bif", "1,048,576 rows of BIF tables"),
        (Network(np.zeros((900, 1))), "bif", r"over 10\^18"),
        (Network(np.ones((200, 1))), "tikz", "201 nodes"),
        (Network(np.zeros((600, 600))), "graphml", "360,000 edges"),
        (Network([[0]], outputs=["\uffff"]), "graphml", "XML cannot hold"),
        (ODD, "png", "Choose from bif, graphml, dot, tikz, networkx"),
        ("net.json", "bif", "must be a Network"),
    ],
)
def test_refusals_name_the_cause(network, to, cause):
    with pytest.raises(InputError, match=cause):
        export(network, to)


@pytest.mark.parametrize("to", FORMATS)
def test_the_command_prints_what_python_gives(to, tmp_path):
    save_network(ODD, tmp_path / "net.json")
    result = CliRunner().invoke(noisyor, ["export", str(tmp_path / "net.json"), "--to", to])
    assert (result.exit_code, result.stdout) == (0, export(ODD, to))
