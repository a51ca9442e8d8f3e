from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from noisyor_core.formats.network_file import dump_network
from noisyor_core.formats.scenario import (
    Scenario,
    parse_scenario,
    scenario_to_query,
)
from noisyor_core.model.network import Network
from tests.browser.gestures import (
    answered,
    cell,
    centre,
    connect,
    drag,
    draw,
    mark,
    node,
    open_table,
    spot,
)
from tests.browser.harness import go_to, visit
from tests.browser.shell import copied_link, saved_file, scenario_of

AWKWARD = '<b>$é_"=</b>'


def linked(page):
    return scenario_of(page.url)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_quick_drawing_loses_nothing_and_survives_a_refresh(page):
    visit(page, "network")
    entries = page.evaluate("history.length")
    draw(page, [[0], [0, 1], [1, 2], [2]])
    chain = [[0.5, 1, 1], [0.5, 0.5, 1], [1, 0.5, 0.5], [1, 1, 0.5]]
    assert linked(page).network.eta.tolist() == chain
    assert page.evaluate("history.length") == entries

    drag(page, centre(node(page, "Input X4")), spot(page, "outputs", 0.1))
    answered(page)
    assert linked(page).network.outputs == ("Y4", "Y1", "Y2", "Y3")
    place = centre(node(page, "Output Y4"))
    go_to(page, "Sample")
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
    expect(status).to_have_text("")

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

    node(page, "Output Rash").click()
    page.keyboard.type(AWKWARD)
    page.keyboard.press("Tab")
    page.keyboard.type("1/50\n")
    expect(cell(page, "Measles", AWKWARD)).to_have_value("0.25")
    expect(page.get_by_label(f"Leak of {AWKWARD}")).to_have_value("0.02")
    node(page, "Input Measles").click()
    page.keyboard.press("Delete")
    node(page, "Input Flu").click()
    page.keyboard.type("Big fires")
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    page.keyboard.type("0.9")
    network = scenario_of(copied_link(page)).network
    assert (network.inputs, network.p_off) == (("Big fire", "Cold", "Hay fever"), (0.9, 0.7, 0.7))
    assert page.evaluate("document.fullscreenElement") is None
    expect(status).to_contain_text("The biases differ.")


def test_marks_move_the_chances_and_undo_works_from_anywhere(page):
    visit(page, "network")
    flu, words = node(page, "Input Flu"), page.locator(".editor .words")
    expect(flu).to_have_attribute("data-text", "30%")
    mark(page, "Fever", "on")
    expect(flu).to_have_attribute("data-text", "61%")
    mark(page, "Rash", "on")
    expect(words).to_contain_text("explains Flu away")
    answered(page)
    page.reload()
    expect(flu).to_have_attribute("data-text", "35%")

    press(page, "Blank")
    mark(page, "Y1", "on")
    expect(words).to_contain_text("Y1 cannot be on")
    press(page, "Clear the marks")
    expect(words).to_contain_text("Mark an effect")
    page.get_by_role("button", name="Blank").first.focus()
    for _ in range(3):
        page.keyboard.press("Control+Z")
    expect(flu).to_have_attribute("data-text", "35%")


def test_clicks_land_on_a_shrunken_board(page):
    network = Network(np.ones((2, 26)))
    visit(page, "network?" + urlencode(scenario_to_query(Scenario(network))))
    connect(page, "X1", "Y25")
    drag(page, centre(node(page, "Input X2")), centre(node(page, "Input X1")))
    answered(page)
    assert linked(page).network.inputs == ("X2", "X1")
    assert np.argwhere(linked(page).network.eta != 1).tolist() == [[1, 24]]


def test_a_blocks_name_narrows_the_inputs_and_twins_are_found(page):
    page.emulate_media(reduced_motion="reduce")
    visit(page, "network?network=chain")
    press(page, "Blocks")
    press(page, "S(Y1) − S(Y2)")
    expect(page.locator(".handle.dim")).to_have_text(["X2", "X3", "X4"])
    press(page, "Keep those that feed Y1: X1, X2.")
    expect(page.locator(".handle.dim")).to_have_text(["X3", "X4"])

    press(page, "Find a twin")
    expect(page.get_by_text("Your network has no twin")).to_be_visible()
    visit(page, "network?network=twins")
    press(page, "Find a twin")
    expect(page.locator(".verdict strong")).to_have_text("Twins")
    page.wait_for_url("**/polynomials?*rival=*")
    assert linked(page).rival.eta.tolist() != linked(page).network.eta.tolist()


def test_files_open_and_save_and_a_bad_one_keeps_the_drawing(page):
    visit(page, "network?network=chain&rows=many")
    expect(page.get_by_text("must be a whole number")).to_be_visible()

    def upload(content):
        file = {"name": "mine.json", "mimeType": "application/json", "buffer": content.encode()}
        page.locator("input[type=file]").set_input_files(file)

    open_table(page)
    press(page, "Open file")
    upload("{}")
    expect(page.get_by_text("mine.json was not opened.")).to_be_visible()
    expect(cell(page, "X4", "Y3")).to_have_value("0.5")
    mine = Network([["1/9", 1]], p_off=0.3, leak=[0.1, 0], inputs=["Rain"], outputs=["Wet", "Cold"])
    upload(dump_network(mine))
    expect(cell(page, "Rain", "Wet")).to_have_value("1/9")
    page.keyboard.press("Escape")

    cell(page, "Rain", "Cold").fill("0.3")
    saved = parse_scenario(saved_file(page, "all its settings").path().read_bytes())
    assert saved.network == mine.replace(eta=[["1/9", 0.3]])


def test_a_large_matrix_makes_each_text_box_as_it_is_reached(page):
    network = Network(1 - np.eye(21) / 2, 0.6)
    visit(page, "network?" + urlencode(scenario_to_query(Scenario(network))))
    open_table(page)
    expect(page.locator(".matrix input")).to_have_count(1)
    page.locator(".matrix tbody tr").nth(1).locator("td").nth(1).click()
    expect(cell(page, "X2", "Y2")).to_have_value("0.5")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("1/4\n")
    answered(page)
    assert linked(page).network.eta[2, 1] == 0.25
    expect(cell(page, "X3", "Y2")).to_have_value("0.25")
    page.get_by_role("button", name="Undo").click()
    expect(cell(page, "X3", "Y2")).to_have_value("")
