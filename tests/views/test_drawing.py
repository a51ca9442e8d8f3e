from functools import reduce

import pytest

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.views.network.drawing import Drawing, marks
from noisyor_core.views.network.editor import class_check, editor_view
from noisyor_core.views.network.history import History

CHAIN = Scenario(example("chain"))
UNDO, REDO = {"do": "undo"}, {"do": "redo"}


def after(*edits, start=CHAIN):
    history = start if isinstance(start, History) else History(Drawing.of(start))
    return reduce(History.after, edits, history)


def edge(do, source, end, value=None):
    return {"do": do, "from": f"inputs:{source}", "to": f"outputs:{end}", "value": value}


def on_node(do, name, value=None, **more):
    layer = "inputs" if name[0] == "X" else "outputs"
    return {"do": do, "id": f"{layer}:{name}", "layer": layer, "value": value} | more


def test_edits_find_their_nodes_after_a_rename_and_a_removal():
    network = after(
        on_node("rename", "X4", " Last "),
        on_node("remove", "X1"),
        on_node("add", "new", x=0.9),
        edge("connect", "X4", "new"),
        edge("weigh", "X2", "Y1", "1/9"),
        edge("weigh", "X2", "Y2", ""),
    ).present.network
    eta = [["1/9", 1, 1, 1], [1, 0.5, 0.5, 1], [1, 1, 0.5, 0.5]]
    assert network == Network(eta, inputs=["X2", "X3", "Last"])


def test_a_restarted_server_finds_a_node_by_its_name():
    edit = edge("connect", "17-4", "Y3") | {"aliases": {"inputs:17-4": "inputs:X1"}, "era": 3}
    assert after(edit).present.network.eta[0, 2] == 0.5


def test_an_edit_does_not_reach_the_network_that_replaced_its_own():
    replaced = after().following(Scenario(example("star")))
    assert after(edge("connect", "X2", "Y3") | {"era": 0}, start=replaced) == replaced


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (edge("weigh", "X1", "Y1", "1.5"), "The weight from X1 to Y1"),
        (on_node("rename", "X1", "X2"), "2 inputs are named 'X2'"),
        (on_node("rename", "X1", " "), "must be text"),
        (on_node("set", "X1", ""), "The bias p of X1 must be a number"),
        (on_node("set", "Y1", "-1"), "The leak of Y1 must be a number"),
        (on_node("remove", "gone"), "no longer in the drawing"),
    ],
)
def test_a_bad_edit_changes_nothing(bad, cause):
    history = after(bad)
    assert cause in history.refusal
    assert history.present.scenario == CHAIN


def test_each_node_keeps_its_own_number_and_mark_wherever_it_goes():
    history = after(
        on_node("set", "X1", "0.9"),
        on_node("set", "Y1", "1/50"),
        on_node("mark", "Y1", True),
        on_node("mark", "Y3", False),
        on_node("move", "X1", x=0.99),
        on_node("move", "Y1", x=0.99),
        on_node("remove", "Y2"),
        on_node("rename", "Y1", "Wet"),
    )
    eta = [[1, 0.5], [0.5, 1], [0.5, 1], [1, 0.5]]
    inputs = ["X2", "X3", "X4", "X1"]
    expected = Network(eta, [0.6, 0.6, 0.6, 0.9], [0, 0.02], inputs, ["Y3", "Wet"])
    assert history.present.network == expected
    assert marks(history.present.scenario) == {"Y3": False, "Wet": True}
    assert after(on_node("set", "X1", "0.6"), start=history).present.network.p_off == 0.6
    tidy = after({"do": "tidy"}, start=history).present
    assert [pin.x for pin in tidy.pins[0]] == [1 / 8, 3 / 8, 5 / 8, 7 / 8]
    assert dict(zip(tidy.network.inputs, tidy.network.p_off, strict=True))["X1"] == 0.9
    assert marks(tidy.scenario) == marks(history.present.scenario)


def test_undo_and_redo_cover_edits_and_changes_made_elsewhere():
    edited = after(edge("connect", "X1", "Y3"))
    history = edited.following(Scenario(example("star"), rows=500_000))
    assert after(UNDO, start=history).present == edited.present
    assert after(*[UNDO] * 3, start=history).present.scenario == CHAIN
    assert after(UNDO, UNDO, REDO, REDO, REDO, start=history).present == history.present
    assert not after(UNDO, edge("connect", "X4", "Y1"), start=history).future


def test_undo_leaves_settings_that_were_changed_since():
    edited = after(edge("connect", "X1", "Y3"))
    history = edited.following(edited.present.scenario.replace(rows=77, seed=5))
    assert after(UNDO, start=history).present.scenario == CHAIN.replace(rows=77, seed=5)


def test_in_the_strong_and_weak_class_no_edge_means_weak():
    scenario = Scenario(Network([[0.25, 0.9], [0.9, 0.9]]), class_="strong-weak")
    edits = edge("connect", "X2", "Y2"), edge("weigh", "X1", "Y1", ""), on_node("add", "X", x=1)
    eta = after(*edits, start=scenario).present.network.eta
    assert eta.tolist() == [[0.9, 0.9], [0.9, 0.25], [0.9, 0.9]]


def test_the_papers_limits_are_named_and_bind_nothing_else():
    broken = after(edge("connect", "X1", "Y3"), start=CHAIN.replace(fan_in=2))
    assert "Y3 has 3 parents; the fan-in allows 2" in class_check(broken.present.scenario)["words"]
    assert class_check(after({"do": "refit"}, start=broken).present.scenario) == {"words": ""}
    crowded = editor_view(after(start=Scenario(Network([[0.5]] * 7), seen_on=[0]))).data
    assert "Beyond the paper's learner. Y1 has 7 parents" in crowded["check"]["words"]
    assert "X1 rises" in crowded["words"]


def test_impossible_marks_get_their_reason_and_no_chances():
    data = editor_view(after(start=Scenario(Network([[1]]), seen_on=[0]))).data
    assert "Y1 cannot be on: it has no leak, and it has no cause" in data["words"]
    assert not any("text" in node for node in data["nodes"])
