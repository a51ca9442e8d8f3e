import json
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from noisyor_core.formats.network_file import dump_network
from noisyor_core.formats.scenario import (
    Scenario,
    parse_scenario,
    scenario_from_query,
    scenario_to_query,
)
from noisyor_core.model.network import Network
from tests.browser.gestures import answered, cell, centre, connect, drag, draw, node, spot
from tests.browser.harness import go_to, settle, visit

AWKWARD = '<b>$é_"=</b>'


def linked(page):
    scenario, faults = scenario_from_query(dict(parse_qsl(urlsplit(page.url).query)))
    assert not faults
    return scenario


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_quick_drawing_loses_nothing_and_survives_a_refresh(page):
    visit(page, "network")
    entries = page.evaluate("history.length")
    draw(page, [[0], [0, 1], [1, 2], [2]])
    chain = [[0.5, 1, 1], [0.5, 0.5, 1], [1, 0.5, 0.5], [1, 1, 0.5]]
    assert linked(page).network.eta.tolist() == chain
    assert page.evaluate("history.length") == entries

    drag(page, centre(node(page, "Input X4")), spot(page, "outputs", 0.1))
    expect(cell(page, "X4", "Y4")).to_have_value("0.5")
    place = centre(node(page, "Output Y4"))
    go_to(page, "Sample")
    expect(page.get_by_role("columnheader", name="Y4")).to_be_visible()
    go_to(page, "Network")
    assert centre(node(page, "Output Y4")) == pytest.approx(place, abs=1)

    press(page, "Undo")
    expect(node(page, "Output Y4")).to_have_count(0)
    page.keyboard.press("Control+Shift+Z")
    expect(node(page, "Output Y4")).to_be_visible()
    answered(page)
    page.reload()
    expect(cell(page, "X4", "Y4")).to_have_value("0.5")


def test_weights_names_and_the_class(page):
    visit(page, "network?fan_in=2")
    status = page.locator(".editor .status")
    connect(page, "Cold", "Fever")
    expect(status).to_contain_text("Fever has 3 parents; the fan-in allows 2.")
    press(page, "Fit the class to the drawing")
    expect(status).to_contain_text("In the class: fan-in at most 3")

    cell(page, "Flu", "Fever").click()
    page.keyboard.type("7")
    page.keyboard.press("ArrowDown")
    expect(status).to_contain_text("The weight from Flu to Fever must be a number from 0 to 1")
    expect(cell(page, "Flu", "Fever")).to_have_value("0.25")
    page.keyboard.type("1/3\n")
    page.locator(".weight", has_text="1/3").click()
    page.get_by_label("This edge fails with chance").fill("0.75")
    page.keyboard.press("Enter")
    expect(cell(page, "Cold", "Fever")).to_have_value("0.75")

    (x1, y1), (x2, y2) = centre(node(page, "Input Flu")), centre(node(page, "Output Aches"))
    page.mouse.click(0.72 * x1 + 0.28 * x2, 0.72 * y1 + 0.28 * y2)
    page.keyboard.press("Delete")
    expect(cell(page, "Flu", "Aches")).to_have_value("")

    node(page, "Output Rash").dblclick()
    page.keyboard.type(f"{AWKWARD}\n")
    expect(cell(page, "Measles", AWKWARD)).to_have_value("0.25")
    node(page, "Input Measles").click()
    press(page, "Delete")
    answered(page)
    assert linked(page).network.inputs == ("Flu", "Cold", "Hay fever")

    go_to(page, "Sample")
    page.locator(".st-key-subset").get_by_text(AWKWARD).click()
    expect(page.get_by_text(f", {AWKWARD}}} is off in")).to_be_visible()
    expect(page.locator(".strip text", has_text=AWKWARD)).to_be_visible()


def test_a_blocks_name_narrows_the_inputs_and_twins_are_found(page):
    page.emulate_media(reduced_motion="reduce")
    visit(page, "network?network=chain")
    press(page, "S(Y1) − S(Y2)")
    expect(page.locator(".handle.dim")).to_have_text(["X2", "X3", "X4"])
    press(page, "Keep those that feed Y1: X1, X2.")
    expect(page.locator(".handle.dim")).to_have_text(["X3", "X4"])

    press(page, "Find a twin")
    press(page, "Open an example that has one")
    expect(cell(page, "X3", "Y1")).to_have_value("0.75")
    settle(page)
    press(page, "Find a twin")
    expect(page.get_by_role("dialog").locator("svg.diagram")).to_have_count(2)
    press(page, "Compare their polynomials")
    page.wait_for_url("**/polynomials?*rival=*")
    assert linked(page).rival.eta.tolist() != linked(page).network.eta.tolist()


def test_files_open_and_save_and_a_bad_one_keeps_the_drawing(page):
    visit(page, "network?network=chain&rows=many")
    expect(page.get_by_text("rows must be a whole number")).to_be_visible()

    def upload(content):
        file = {"name": "mine.json", "mimeType": "application/json", "buffer": content.encode()}
        page.locator("input[type=file]").set_input_files(file)

    press(page, "Open file")
    upload(json.dumps({"format": "noisyor-network", "version": 2}))
    expect(
        page.get_by_text("mine.json was not opened. This network file is version 2")
    ).to_be_visible()
    expect(cell(page, "X4", "Y3")).to_have_value("0.5")
    mine = Network([["1/9", 1]], p_off=0.3, leak=0.1, inputs=["Rain"], outputs=["Wet", "Cold"])
    upload(dump_network(mine))
    expect(cell(page, "Rain", "Wet")).to_have_value("1/9")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Scenario file, with all settings").click()
    with page.expect_download() as download:
        press(page, "Download scenario.json")
    assert parse_scenario(download.value.path().read_bytes()).network == mine


def test_a_large_matrix_makes_each_text_box_as_it_is_reached(page):
    network = Network(1 - np.eye(21) / 2, 0.6)
    visit(page, "network?" + urlencode(scenario_to_query(Scenario(network))))
    expect(page.locator(".matrix input")).to_have_count(1)
    page.locator(".matrix tbody tr").nth(1).locator("td").nth(1).click()
    expect(cell(page, "X2", "Y2")).to_have_value("0.5")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("1/4\n")
    expect(page.locator(".status")).to_contain_text("0.25")
    expect(cell(page, "X3", "Y2")).to_have_value("0.25")
    page.get_by_role("button", name="Undo").click()
    expect(cell(page, "X3", "Y2")).to_have_value("")
