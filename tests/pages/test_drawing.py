import pytest

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.views.network.drawing import Drawing
from pages.ui.network.editor import class_check
from pages.ui.network.history import History

CHAIN = Scenario(example("chain"))
UNDO, REDO = {"do": "undo"}, {"do": "redo"}


def begun(scenario=CHAIN):
    return History(Drawing.of(scenario))


def edge(do, i, j, **more):
    return {"do": do, "from": f"inputs-{i}", "to": f"outputs-{j}"} | more


def test_edits_find_their_nodes_after_a_rename_and_a_removal():
    network = (
        begun()
        .after(
            [
                {"do": "rename", "id": "inputs-3", "name": " Last "},
                {"do": "remove", "id": "inputs-0"},
                {"do": "add", "layer": "outputs", "id": "outputs-new", "x": 0.9},
                edge("connect", 3, "new"),
                edge("weigh", 1, 0, weight="1/9"),
                edge("weigh", 1, 1, weight=""),
            ]
        )
        .present.network
    )
    eta = [["1/9", 1, 1, 1], [1, 0.5, 0.5, 1], [1, 1, 0.5, 0.5]]
    assert network == Network(eta, inputs=["X2", "X3", "Last"])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (edge("weigh", 0, 0, weight="1.5"), "The weight from X1 to Y1"),
        ({"do": "rename", "id": "inputs-0", "name": "X2"}, "2 inputs are named 'X2'"),
        ({"do": "rename", "id": "inputs-0", "name": " "}, "must be text"),
        ({"do": "remove", "id": "gone"}, "no longer in the drawing"),
    ],
)
def test_a_bad_edit_costs_no_other(bad, cause):
    good = [edge("connect", 0, 2), edge("connect", 3, 0)]
    history = begun().after([good[0], bad, good[1]])
    assert cause in history.refusal
    assert history.present == begun().after(good).present


def test_undo_and_redo_cover_edits_and_changes_made_elsewhere():
    edited = begun().after([edge("connect", 0, 2)])
    history = edited.following(Scenario(example("star")))
    assert history.after([UNDO]).present == edited.present
    assert history.after([UNDO] * 3).present.scenario == CHAIN
    assert history.after([UNDO, UNDO, REDO, REDO, REDO]).present == history.present
    assert not history.after([UNDO, edge("connect", 3, 0)]).future


def test_nodes_hold_still_until_tidied():
    moved = begun().after([{"do": "move", "id": "inputs-0", "x": 0.99}, edge("connect", 0, 2)])
    assert moved.present.pins[0][0].x == 0.99
    assert moved.following(moved.present.scenario.replace(p_off=0.1)).present.pins[0][0].x == 0.99
    tidy = moved.after([{"do": "tidy"}]).present
    assert sorted(pin.x for pin in tidy.pins[0]) == [1 / 8, 3 / 8, 5 / 8, 7 / 8]


def test_in_the_strong_and_weak_class_no_edge_means_weak():
    scenario = Scenario(Network([[0.25, 0.9], [0.9, 0.9]]), class_="strong-weak")
    edits = [
        edge("connect", 1, 1),
        edge("weigh", 0, 0, weight=""),
        {"do": "add", "layer": "inputs", "id": "new", "x": 0},
    ]
    eta = begun(scenario).after(edits).present.network.eta
    assert eta.tolist() == [[0.9, 0.9], [0.9, 0.25], [0.9, 0.9]]


def test_a_third_parent_is_named_whether_or_not_the_fan_in_is_fixed():
    assert "Y3 now has 3 parents" in begun().after([edge("connect", 0, 2)]).remark
    broken = begun(CHAIN.replace(fan_in=2)).after([edge("connect", 0, 2)])
    assert "Y3 has 3 parents; the fan-in allows 2" in class_check(broken.present.scenario)["words"]
    assert class_check(broken.after([{"do": "refit"}]).present.scenario)["fits"]
    assert "Y1 has too many parents" in class_check(Scenario(Network([[0.5]] * 7)))["words"]
