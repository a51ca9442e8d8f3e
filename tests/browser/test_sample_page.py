import numpy as np
from playwright.sync_api import expect

from noisyor_core.model.examples import example
from noisyor_core.model.sampling import sample, sample_story
from tests.browser.figures import saved_rows
from tests.browser.harness import visit


def digits(bits):
    return [str(int(bit)) for bit in bits]


def test_one_draw_in_stages_then_many(page):
    network = example("chain").replace(p_off=0.8)
    story = sample_story(network, 500, seed=3)
    visit(page, "sample?network=chain&p_off=0.8&rows=500&seed=3")
    inputs, outputs = page.locator(".input .mark"), page.locator(".output .mark")
    n = int(page.locator(".seen .now th").inner_text())

    page.get_by_role("button", name="Outputs light").click()
    page.keyboard.press("ArrowRight")
    expect(inputs).to_have_text(digits(story.inputs[n]))
    expect(outputs).to_have_text([""] * 3)
    page.keyboard.press("PageDown")
    page.keyboard.press("ArrowRight")
    expect(outputs).to_have_text(digits(story.outputs[n]))

    page.get_by_role("button", name="Hide the inputs").click()
    expect(inputs.first).to_be_hidden()
    page.get_by_role("button", name="Next draw").click()
    expect(page.locator(".words")).to_contain_text(f"Draw {n + 2}. All that the learner sees")
    expect(outputs).to_have_text(digits(story.outputs[n + 1]))

    expect(page.locator(".katex-display")).to_contain_text("0.6885")
    page.locator(".st-key-subset").get_by_text("Y3").click()
    expect(page.locator(".katex-display")).to_contain_text("0.5852")
    silent = (~story.outputs.any(axis=1)).sum()
    expect(page.get_by_text(f"is off in {silent} of 500 rows")).to_be_visible()

    head, *strip = saved_rows(page, "draws")
    assert head[1:] == list(network.outputs)
    assert [row[1:] for row in strip] == [digits(draw) for draw in story.outputs[:150]]

    with page.expect_download() as download:
        page.get_by_role("button", name="Download 500 rows as CSV").click()
    saved = np.loadtxt(download.value.path(), delimiter=",", skiprows=1)
    assert (saved == sample(network, 500, seed=3)).all()


def test_the_start_page_plays_by_itself_and_leads_on(page):
    page.clock.install()
    visit(page)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    for _ in range(30):
        page.clock.fast_forward(2000)
        if page.locator(".hidden-inputs").count():
            break
    expect(page.locator(".words")).to_contain_text("All that the learner sees")
    page.get_by_role("button", name="Draw a network").click()
    expect(page.locator(".handle")).to_have_count(10)
