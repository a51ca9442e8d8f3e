"""The Exercises page, by real mouse and keyboard events."""

from playwright.sync_api import expect

from noisyor_core import Network
from noisyor_core.formats.packed_network import packed
from tests.browser.gestures import answered, cell, connect, node
from tests.browser.harness import go_to, settle, visit


def marked(page):
    """Wait until Python has answered every action."""
    expect(page.locator(".desk")).to_have_attribute("aria-busy", "false")
    settle(page)


def press(page, label):
    node(page, label).click()
    marked(page)


def choose(page, exercise, words):
    page.get_by_text(exercise, exact=True).click()
    expect(page.locator(".sentence")).to_contain_text(words)
    marked(page)


def fits_the_window(page):
    return page.evaluate(
        "() => [...document.querySelectorAll('[data-testid=stMain]')]"
        ".every((main) => main.scrollHeight <= main.clientHeight)"
    )


def test_a_student_predicts_a_split_and_loses_nothing(page):
    visit(page, "exercises")
    page.get_by_role("button", name="None, so").click()
    expect(page.locator(".why")).to_contain_text("1.00 times as often, not 1.20")
    assert fits_the_window(page)
    node(page, "See this on the Learn page").click()
    expect(page.locator(".sentence")).to_contain_text("feeds Aches, and becomes block B")

    go_to(page, "Exercises")
    press(page, "Next question")
    page.get_by_role("button", name="None, so").click()
    expect(page.locator(".why")).to_contain_text("Right")
    marked(page)
    page.reload()
    expect(page.get_by_text("Score: 1 of 2")).to_be_visible()
    expect(node(page, "Question 2: right")).to_have_attribute("aria-current", "step")

    choose(page, "Explaining away", "chance of Flu")
    press(page, "It rises")
    expect(page.get_by_role("row", name="Flu")).to_contain_text("61%")
    choose(page, "Be the learner", "You are the learner")
    expect(page.get_by_role("heading", name="The target")).to_have_count(0)
    press(page, "Give up")
    expect(page.get_by_role("heading", name="The target")).to_be_visible()
    par = page.locator(".count").inner_text().split()[-1].rstrip(".")
    node(page, "See this on the Learn page").click()
    expect(page.locator(".transport")).to_contain_text(f"of {par} SEQs")
    go_to(page, "Exercises")
    expect(page.get_by_text("Score: 2 of 3")).to_be_visible()


def test_seqs_and_names_are_marked_with_reasons_and_names_stay_text(page):
    eta = [[0.5, 0.5, 1], [0.5, 1, 0.5], [1, 1, 0.5]]
    visit(page, f"exercises?network={packed(Network(eta, outputs=['<b>a</b>', '$b$', '=c']))}")
    choose(page, "Answer the SEQ", "exact oracle")
    page.get_by_role("button", name="NO: the wiring differs").click()
    expect(page.locator(".why:has(.right)")).to_contain_text("Count the inputs that feed <b>a</b>")

    choose(page, "Name the block", "Name block")
    press(page, "Next question")
    page.get_by_role("group", name="<b>a</b>").get_by_text("Feed it", exact=True).click()
    press(page, "Check this name")
    expect(page.locator(".why:has(.wrong)")).to_contain_text("Your name also lets in block")
    expect(page.locator(".stray")).to_have_count(1)
    page.get_by_role("group", name="$b$").get_by_text("Feed it", exact=True).click()
    press(page, "Check this name")
    expect(page.locator(".why:has(.right)")).to_contain_text("Only your first answer counts")


def test_a_student_wires_asks_and_wins(page):
    visit(page, "exercises?network=chain&exercise=kind%3Dlearner")
    page.get_by_label("Play against").select_option("own")
    expect(page.locator(".handle.outputs")).to_have_count(3)
    answered(page)
    connect(page, "X1", "Y1")
    press(page, "Ask this SEQ")
    expect(page.locator(".sentence")).to_contain_text("SEQ 1: NO")
    connect(page, "X2", "Y1")
    press(page, "Ask this SEQ")
    expect(page.locator(".sentence")).to_contain_text("SEQ 2: YES")
    assert fits_the_window(page)

    press(page, "+ Input")
    answered(page)
    connect(page, "X3", "Y1")
    expect(page.get_by_role("alert")).to_contain_text("Y1 has 3 parents")
    press(page, "↶ Undo")
    for source, end in [("X2", "Y2"), ("X3", "Y2"), ("X3", "Y3")]:
        connect(page, source, end)
    answered(page)
    node(page, "Hand in the whole network").dblclick()
    marked(page)
    page.reload()
    expect(page.locator(".candidate b")).to_have_text(["NO", "YES", "NO"])

    answered(page)
    press(page, "+ Input")
    answered(page)
    cell(page, "X4", "Y3").fill("0.5")  # the keyboard's way to an edge
    page.keyboard.press("Enter")
    press(page, "Hand in the whole network")
    expect(page.locator(".sentence")).to_contain_text("That is the target")
    expect(page.locator(".count")).to_contain_text("asked 3 SEQs")


def test_a_network_with_no_edge_offers_an_example(page):
    visit(page, f"exercises?network={packed(Network([[1, 1]]))}")
    expect(page.get_by_text("There is no split to predict")).to_be_visible()
    page.get_by_role("button", name="Try it on diseases and symptoms").click()
    expect(page.locator(".sentence")).to_contain_text("The next output, Aches")
