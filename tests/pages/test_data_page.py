"""Your data, without a browser."""

import csv
import io
import json

import numpy as np
import pytest

from noisyor_core import InputError, Network, example, infer, sample
from noisyor_core.formats.network_file import parse_network
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table, read_table
from noisyor_core.model.random_networks import random_free_network
from noisyor_core.views.data.causes import causes_view, find_row, report_view, rows_view
from noisyor_core.views.data.made_up import made_up_tables
from noisyor_core.views.data.pictures import found_view
from pages.ui.data.report import PARTS
from pages.ui.data.sources import OWN, Shelf, Source, opening_findings
from tests.pages.app import act, control, saved, shown, started

DISEASES = example("diseases")
WARD = dump_table(sample(DISEASES, 3000, seed=2), DISEASES.outputs)


def app_with(content, **fields):
    tables = Shelf({OWN: Source("ward.csv", content, **fields)}, OWN)
    return started(Scenario(), "data", shelf=tables)


@pytest.fixture
def staying(monkeypatch):
    """AppTest cannot change page from a callback."""
    monkeypatch.setattr("streamlit.switch_page", lambda *page, **query: None)


def press(app, label):
    [button] = (each for each in app.button if each.label.startswith(label))
    assert not button.click().run().exception
    return app


def show(app, part):
    app.session_state.shelf.part = part
    assert not app.run().exception
    assert not app.error
    return app


def test_the_cards_give_the_networks_numbers_the_way_an_owner_thinks_of_them():
    findings = opening_findings()
    cards = causes_view(findings).data["causes"]
    assert sorted(card["on"] for card in cards) == pytest.approx(
        [0.04, 0.1, 0.15, 0.2, 0.3], abs=0.03
    )
    measles = min(cards, key=lambda card: card["on"])["outputs"]
    assert [link["name"] for link in measles[:2]] == ["Rash", "Fever"]
    assert measles[0]["low"] < measles[0]["value"] < measles[0]["high"]
    assert measles[0]["value"] > 0.8


def test_a_rows_chances_are_those_of_inference():
    findings = opening_findings()
    network, table = findings.network, findings.table
    for row in rows_view(network, table, 3999).data["rows"]:
        given = dict(zip(table.outputs, table.draws[row["index"]].tolist(), strict=True))
        chances = {cause["name"]: cause["value"] for cause in row["causes"]}
        assert chances == pytest.approx(infer(network, given=given).inputs)


def test_a_row_is_found_by_its_number_in_the_file():
    table = read_table(b"id,a,b,n\np1,1,0,5\np2,,1,1\np3,1,1,2\n", "drop", counts="n")
    rows = rows_view(Network([[0.5, 0.5]], 0.5, outputs=["a", "b"]), table).data["rows"]
    assert [row["place"] for row in rows] == ["Row 2, id p1", "Row 4, id p3"]
    assert rows[find_row(table, "4")]["on"] == "a, b"
    with pytest.raises(InputError, match="Row 3 is not among"):
        find_row(table, "3")


def test_a_wide_network_is_a_grid_with_each_outputs_links():
    network = random_free_network(6, 30, seed=0)
    grid = found_view(network).data
    links = {
        (each["row"], grid["outputs"][each["column"]]): each["strength"] for each in grid["links"]
    }
    edges = np.argwhere(network.eta != 1)
    assert links == {(i, network.outputs[j]): 1 - network.eta[i, j] for i, j in edges}


ODD = {"no rows": b"a,b\n", "one column": b"a\n0\n1\n", "all off": b"a,b\n0,0\n0,0\n"}


@pytest.mark.parametrize("name", [*made_up_tables(), *ODD])
def test_every_part_of_every_kind_of_table_can_be_shown(name):
    app = app_with((made_up_tables() | ODD)[name])
    for part in PARTS:
        show(app, part)
    findings = app.session_state.shelf.source.learned
    for view in report_view(findings, name), found_view(findings.network, findings.doubtful_edges):
        json.dumps(view.data, allow_nan=False)


def test_a_name_reaches_every_file_and_outlasts_a_new_search():
    app = act(app_with(WARD), "causes", "name", {"cause": 1, "name": "<i>Grippé"})
    outputs = {link["name"] for link in shown(app, "causes")["causes"][1]["outputs"]}
    assert parse_network(saved(app, "network.json")).inputs[1] == "<i>Grippé"
    report = saved(app, "report.html").decode()
    assert "i>Gripp" in report
    assert "<i>Gripp" not in report
    chances = saved(app, "causes.csv")
    header, *rows = csv.reader(io.StringIO(chances.decode("utf-8-sig")))
    assert (chances[:1], header[2], rows[-1][0]) == (b"\xef", "<i>Grippé", "3001")

    source = app.session_state.shelf.source
    with pytest.raises(InputError, match="are named"):
        source.rename(0, "<i>Grippé")
    control(app, "known-model").set_value("free").run()
    [card] = (each for each in shown(app, "causes")["causes"] if each["name"] == "<i>Grippé")
    assert {link["name"] for link in card["outputs"]} == outputs


def test_learn_never_keeps_columns_that_were_since_left_out(staying):
    app = app_with(WARD, known={"model": "paper"})
    press(show(app, "The search"), "Step through")
    assert app.session_state.upload_to_step.result.outputs == 6
    control(app, "leave-out").set_value(["Rash"]).run()
    assert app.session_state.upload_to_step is None
    assert any("3,000 rows of 5 outputs" in each.value for each in app.caption)


def test_the_learned_network_opens_on_the_other_pages(staying):
    app = press(show(app_with(WARD), "Network"), "Open it")
    assert app.session_state.scenario.network == app.session_state.shelf.source.learned.network


def test_a_table_that_is_the_wrong_way_round_can_be_swapped():
    draws = sample(Network([[0.2, 0.2, 0.2, 1, 1], [1, 1, 0.2, 0.2, 0.2]], 0.7), 3000, seed=0)
    app = press(app_with(dump_table(~draws, "abcde"), known={"model": "free"}), "Swap on and off")
    assert np.array_equal(app.session_state.shelf.source.table().draws, draws)
    assert len(shown(app, "causes")["causes"]) == 2
