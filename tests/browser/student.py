"""What a student does, alone or as one of a class."""

import re

from playwright.sync_api import expect

from noisyor_core import example, sample
from noisyor_core.formats.table import dump_table
from tests.browser.gestures import answered, cell, centre, connect, draw, node
from tests.browser.harness import go_to, visit
from tests.browser.player import (
    choose_oracle,
    learned_edges,
    linked_to_step,
    press,
    sentence,
    step_of,
    type_rows,
)
from tests.browser.shell import scenario_of
from tests.browser.test_gaps import button
from tests.browser.test_your_data import upload


def rename_second_output(page, name):
    page.mouse.click(*centre(node(page, "Output Y2")))
    page.get_by_role("textbox", name="Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    answered(page)


def student_journey(page, name):
    """The student gives this name to the second output."""
    visit(page)
    go_to(page, "Network")
    draw(page, [[0], [0, 1], [1, 2], [2]])
    rename_second_output(page, name)
    expect(cell(page, "X3", name)).to_have_value("0.5")
    connect(page, "X1", "Y3")
    expect(cell(page, "X1", "Y3")).to_have_value("0.5")
    press(page, "↶ Undo")
    expect(cell(page, "X1", "Y3")).to_have_value("")
    answered(page)
    drawing = scenario_of(page.url).network

    button(page, "Sample it").click()
    page.locator(".picker").get_by_text("Y3").click()
    exact = (0.7 + 0.3 * 0.5) ** 2 * (0.7 + 0.3 * 0.25) ** 2
    expect(page.locator(".equation tfoot")).to_contain_text(f"{exact:.4g}")

    go_to(page, "Exercises")
    button(page, "None, so the block stays whole").click()
    expect(page.locator(".why")).to_contain_text("Not quite")
    page.locator(".option.right").click()
    expect(page.locator(".why .right")).to_be_visible()

    page.get_by_text("Be the learner", exact=True).click()
    page.get_by_label("Play against").select_option("own")
    expect(page.locator(".pick")).to_have_count(3)
    for number, answer in [("1", "NO"), ("2", "YES")]:
        answered(page)
        connect(page, f"X{number}", "Y1")
        press(page, "Ask this SEQ")
        expect(sentence(page)).to_contain_text(f"SEQ {number}: {answer}")

    go_to(page, "Learn")
    press(page, "Last step")
    expect(sentence(page)).to_contain_text("exactly the target")
    linked_to_step(page, step_of(page))
    type_rows(page, 25)
    expect(sentence(page)).to_contain_text("this is not the target")
    press(page, "Go to the first wrong decision")
    expect(page.locator(".flag")).to_have_text("First wrong decision")

    said = sentence(page).text_content()
    linked_to_step(page, step_of(page))
    page.reload()
    expect(sentence(page)).to_have_text(said)
    assert scenario_of(page.url).network == drawing
    go_to(page, "Exercises")
    expect(page.locator(".candidate")).to_have_count(2)


def name_of(number):
    return f"Pupil{number:02}"


def draw_own(page, number):
    """Draw a wiring that no other number up to 41 has, and give each input's outputs."""
    sets = [[0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]]
    children = [sets[number % 7], [*sets[number // 7], 3], [3]]
    go_to(page, "Network")
    draw(page, children)
    rename_second_output(page, name_of(number))
    names = ["Y1", name_of(number), "Y3", "Y4"]
    return sorted(sorted(names[j] for j in ends) for ends in children)


def upload_own(page, number):
    """Each table has the same file name, and its own number of rows and first column."""
    network = example("diseases")
    names = [name_of(number), *network.outputs[1:]]
    go_to(page, "Your data")
    upload(page, dump_table(sample(network, 3000 + number, seed=number), names))
    expect(page.get_by_text(f"{3000 + number:,} rows of 6 outputs")).to_be_visible()


def check_own(page, number, wiring, has_table):
    """Once all have drawn and uploaded, each must still see their own work and no other's."""
    go_to(page, "Learn")
    choose_oracle(page, "Exact: it sees")
    expect(page.get_by_role("textbox", name="Rows")).to_have_count(0)
    expect(sentence(page)).not_to_contain_text("draws")
    press(page, "Last step")
    expect(sentence(page)).to_contain_text("exactly the target")
    assert learned_edges(page) == wiring
    assert names_seen(page) == {name_of(number)}
    go_to(page, "Your data")
    size = f"{3000 + number:,} rows of 6 outputs" if has_table else "4,000 rows of 11 outputs"
    expect(page.get_by_text(size)).to_be_visible()
    expect(page.locator(".cause").first).to_be_visible()
    assert names_seen(page) == ({name_of(number)} if has_table else set())


def names_seen(page):
    texts = page.get_by_text("Pupil").all_text_contents()
    return set(re.findall(r"Pupil\d\d", " ".join(texts)))
