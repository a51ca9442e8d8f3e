from urllib.parse import urlencode

from playwright.sync_api import expect

import noisyor_core
from noisyor_core import Network
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from tests.browser.gestures import draw
from tests.browser.harness import go_to, settle, visit
from tests.browser.player import (
    learned_edges,
    linked_to_step,
    open_replay,
    press,
    sentence,
    step_of,
)


def open_on(page, network, **fields):
    visit(page, "learn?" + urlencode(scenario_to_query(Scenario(network, **fields))))
    expect(sentence(page)).to_be_visible()


def test_a_drawn_network_is_sampled_and_rebuilt_step_by_step(page):
    visit(page, "network")
    draw(page, [[0], [0, 1], [1, 2], [2]])
    go_to(page, "Sample")
    expect(page.get_by_role("columnheader", name="Y3")).to_be_visible()
    go_to(page, "Learn")
    expect(sentence(page)).to_contain_text("from 4,000 draws alone")
    assert learned_edges(page) == []

    said = [sentence(page).inner_text()]
    while not said[-1].startswith("Done"):
        page.keyboard.press("ArrowRight")
        said.append(sentence(page).inner_text())
        assert step_of(page) == len(said) - 1
    assert "exactly the target" in said[-1]
    assert sum(" splits: 1 of its 2 inputs feeds Y2" in each for each in said) == 1
    seqs = sum("Candidate " in each for each in said)
    expect(page.locator(".count")).to_have_text(f"{seqs} of {seqs} SEQs")
    expect(page.locator(".verdict")).to_have_text("Verdict: certified")
    assert learned_edges(page) == [["Y1"], ["Y1", "Y2"], ["Y2", "Y3"], ["Y3"]]
    expect(page.locator(".learned .ghost, .learned .wrong")).to_have_count(0)
    assert page.locator(".transport").bounding_box()["y"] < 720 - 30

    for earlier in reversed(said[:-1]):
        page.keyboard.press("PageUp")
        assert sentence(page).inner_text() == earlier
    assert learned_edges(page) == []


def test_the_buttons_the_evidence_and_the_link(page):
    visit(page, "learn?network=chain")
    press(page, "Next split")
    expect(sentence(page)).to_contain_text("splits")
    expect(page.locator(".code [aria-current]")).to_have_text("read how the block splits")
    expect(page.locator(".band:not(.past) text")).to_have_text(
        ["A = S(Y1) − S(Y2)", "B = S(Y1) ∩ S(Y2)"]
    )
    expect(page.locator(".candidate b")).to_have_text(["NO", "YES", "untried"])
    press(page, "Candidate 1: NO")
    expect(page.locator(".refuting th")).to_have_text("✕ Y1, Y2")
    expect(page.locator(".reason")).to_contain_text("likelier under candidate 2")

    press(page, "Next output")
    expect(sentence(page)).to_have_text("Adding Y3, output 3 of 3.")
    step = step_of(page)
    page.keyboard.press(" ")  # steps, although a button has the focus
    assert step_of(page) == step + 1
    press(page, "Target")
    expect(page.locator(".learned .edge.ghost")).to_have_count(2)

    linked_to_step(page, step + 1)
    go_to(page, "Sample")
    go_to(page, "Learn")
    expect(page.locator(".player")).to_have_attribute("data-step", str(step + 1))
    page.keyboard.press("ArrowRight")
    linked_to_step(page, step + 2)
    page.reload()
    expect(page.locator(".player")).to_have_attribute("data-step", str(step + 2))

    page.get_by_label("Speed").select_option(label="Fast")
    press(page, "Play")
    expect(sentence(page)).to_contain_text("Done")
    page.get_by_role("slider", name="Step").fill("1")
    expect(sentence(page)).to_have_text("Adding Y1, output 1 of 3.")


def test_few_rows_lead_to_a_wrong_decision_and_another_oracle_replays(page):
    visit(page, "learn?rows=50&step=999")
    expect(sentence(page)).to_contain_text("this is not the target")
    expect(page.locator(".learned .ghost, .learned .wrong")).not_to_have_count(0)
    press(page, "Go to the first wrong decision")
    expect(page.locator(".flag")).to_have_text("First wrong decision")

    page.get_by_role("radio", name="Threshold").click()
    expect(page.get_by_text("is this network's gap")).to_be_visible()
    page.get_by_role("button", name="Draw them").click()
    expect(page.get_by_role("button", name="Draw them")).to_have_count(0)
    settle(page)
    page.keyboard.press("End")
    expect(sentence(page)).to_contain_text("exactly the target")


def test_a_candidate_opens_on_the_polynomials_page(page):
    visit(page, "learn?network=chain&step=8")
    page.locator(".candidate").first.click()
    press(page, "Polynomials")
    expect(page).to_have_title("Polynomials · Noisy-OR Explorer")
    assert "rival=" in page.url


def test_both_learners_play_side_by_side(page):
    visit(page, "learn?algorithm=both&oracle=exact")
    block, simple = page.locator(".player").nth(0), page.locator(".player").nth(1)
    simple.get_by_role("button", name="Last step").click()
    page.keyboard.press("ArrowLeft")
    expect(simple.locator(".round .title")).to_contain_text("Fever, Aches, Sneezing, Cough, Red")
    expect(block).to_have_attribute("data-step", "0")
    expect(page.get_by_role("row", name="Block learner").get_by_role("cell").nth(1)).to_have_text(
        "3"
    )


def test_a_long_run_fetches_its_parts(page):
    open_on(page, noisyor_core.random(20, 24, 3, [0.25, 0.5], seed=0), oracle="exact", step=999)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".player")).to_have_attribute("data-step", "1000")
    page.keyboard.press("Home")
    expect(sentence(page)).to_contain_text("The inputs are hidden")


def test_the_replay_steps_with_no_server_and_keeps_names_as_text(page, tmp_path):
    name = '<b>$é_"=</script>'
    open_on(page, Network([[0.5, 0.5]], outputs=[name, "B"]), step=1)
    expect(sentence(page)).to_have_text(f"Adding {name}, output 1 of 2.")
    open_replay(page, tmp_path)
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_have_text(f"Adding {name}, output 1 of 2.")
    page.keyboard.press("End")
    assert learned_edges(page) == [[name, "B"]]


def test_a_long_name_stands_beside_its_band(page):
    visit(page, "learn?oracle=exact&step=12")
    band = page.locator(".band:not(.past)").first
    expect(band.locator("text")).to_have_text("D = S(Fever) − S(Aches)")
    expect(band.locator("text")).not_to_have_attribute("x", "6")
    box, name = (band.locator(part).bounding_box() for part in ("rect", "text"))
    assert name["x"] >= box["x"] + box["width"]
