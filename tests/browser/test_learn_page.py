from urllib.parse import urlencode

from playwright.sync_api import expect

import noisyor_core
from noisyor_core import Network
from noisyor_core.formats.scenario import Scenario, scenario_to_query
from noisyor_core.views.html import to_fragment
from noisyor_core.views.learn.player import scenario_player
from tests.browser.gestures import draw
from tests.browser.harness import go_to, settle, visit
from tests.browser.player import (
    choose_oracle,
    learned_edges,
    linked_to_step,
    open_replay,
    press,
    sentence,
    step_of,
    type_rows,
)


def open_on(page, network, **fields):
    visit(page, "learn?" + urlencode(scenario_to_query(Scenario(network, **fields))))
    expect(sentence(page)).to_be_visible()


def test_a_drawn_network_is_rebuilt_step_by_step(page):
    visit(page, "network")
    draw(page, [[0], [0, 1], [1, 2], [2]])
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
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)

    for earlier in reversed(said[:-1]):
        page.keyboard.press("PageUp")
        assert sentence(page).inner_text() == earlier
    assert learned_edges(page) == []


def test_the_buttons_the_evidence_and_the_link(page):
    visit(page, "learn?network=chain")
    press(page, "Next split")
    expect(sentence(page)).to_contain_text("splits")
    expect(page.locator(".lines [aria-current]")).to_have_text("Read the split")
    expect(page.locator(".blocks small")).to_have_text(["S(Y1) − S(Y2)", "S(Y1) ∩ S(Y2)"])
    moving = page.locator(".parting > .shape, .parting .chip, .growing line")
    names = moving.evaluate_all("all => all.map(each => getComputedStyle(each).animationName)")
    assert sorted(names) == ["grow", "leave", "part"]
    expect(page.locator(".player")).to_have_attribute("data-lead", "network")
    press(page, "Back")
    expect(page.locator(".player")).to_have_attribute("data-lead", "side")
    expect(page.locator(".candidate b")).to_have_text(["NO", "YES", "untried"])
    press(page, "Candidate 1: NO")
    expect(page.locator(".refuting th")).to_have_text("✕ Y1, Y2")
    expect(page.locator(".reason")).to_contain_text("likelier under candidate 2")

    press(page, "Next output")
    expect(sentence(page)).to_have_text("Adding Y3, output 3 of 3.")
    step = step_of(page)
    page.keyboard.press(" ")  # steps, although a button has the focus
    assert step_of(page) == step + 1
    press(page, "Show the target")
    expect(page.locator(".learned .edge.ghost")).to_have_count(2)

    linked_to_step(page, step + 1)
    go_to(page, "Sample")
    go_to(page, "Learn")
    expect(page.locator(".player")).to_have_attribute("data-step", str(step + 1))
    page.keyboard.press("ArrowRight")
    linked_to_step(page, step + 2)
    page.reload()
    expect(page.locator(".player")).to_have_attribute("data-step", str(step + 2))

    press(page, "1×")
    press(page, "3×")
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

    press(page, "The right one is candidate 2.")
    expect(page.locator(".candidate.true")).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("columnheader", name="True")).to_be_visible()
    linked_to_step(page, step_of(page))
    type_rows(page, 1500)
    expect(sentence(page)).to_have_text("How does block A feed Aches? Candidate 2 of 2: YES.")
    page.keyboard.press("PageDown")  # a clicker steps, although the text box had the focus
    expect(sentence(page)).to_contain_text("Block A splits")

    choose_oracle(page, "Threshold, the paper's")
    expect(page.get_by_text("is this network's gap")).to_be_visible()
    page.get_by_role("button", name="Draw them").click()
    expect(page.get_by_role("button", name="Draw them")).to_have_count(0)
    settle(page)
    press(page, "Last step")
    expect(sentence(page)).to_contain_text("exactly the target")


def test_a_candidate_opens_on_the_polynomials_page(page):
    visit(page, "learn?network=chain&step=8")
    page.locator(".candidate").first.click()
    press(page, "Polynomials")
    expect(page).to_have_title("Polynomials · Noisy-OR Explorer")
    assert "rival=" in page.url


def test_two_players_on_one_page_take_keys_only_when_focused(page, tmp_path):
    views = scenario_player(Scenario("chain")), scenario_player(Scenario())
    both = "".join(map(to_fragment, views))
    (file := tmp_path / "two.html").write_text(f"<meta charset=utf-8>{both}", "utf-8")
    page.goto(file.as_uri())
    first, second = page.locator(".player").all()
    page.keyboard.press("ArrowRight")
    second.locator(".sentence").click()
    page.keyboard.press("End")
    expect(second.locator(".sentence")).to_contain_text("Done: 4 inputs")
    page.keyboard.press("Home")
    expect(second.locator(".sentence")).to_contain_text("The inputs are hidden")
    expect(first).to_have_attribute("data-step", "0")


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
    page.keyboard.press("ArrowRight")
    open_replay(page, tmp_path)
    expect(page.locator(".player")).to_have_attribute("data-step", "2")
    page.keyboard.press("ArrowLeft")
    expect(sentence(page)).to_have_text(f"Adding {name}, output 1 of 2.")
    page.keyboard.press("End")
    assert learned_edges(page) == [[name, "B"]]


def test_the_refuting_subset_is_named_in_full(page):
    names = [f"A long name for output number {n}" for n in range(3)]
    open_on(page, noisyor_core.example("triangle").replace(outputs=names), oracle="exact", step=22)
    refuting = page.locator(".refuting th")
    expect(refuting).to_contain_text(f"{names[1]}, {names[2]}")
    assert refuting.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
