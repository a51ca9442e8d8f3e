import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from noisyor_core.model.examples import example
from noisyor_core.model.sampling import sample_story
from tests.browser.figures import saved, saved_rows
from tests.browser.harness import visit


def digits(bits):
    return [str(int(bit)) for bit in bits]


def test_many_draws_then_one_in_stages(page):
    network = example("chain").replace(p_off=0.8)
    story = sample_story(network, 500, seed=3)
    visit(page, "sample?network=chain&p_off=0.8&rows=500&seed=3")
    expect(page.locator(".equation tfoot")).to_contain_text("0.6885")
    page.get_by_role("button", name="Y3").click()
    expect(page.locator(".equation tfoot")).to_contain_text("0.5852")
    silent = (~story.outputs.any(axis=1)).sum()
    expect(page.get_by_text(f"is off in {silent} of 500 rows")).to_be_visible()
    head, *strip = saved_rows(page, "draws")
    assert head[1:] == list(network.outputs)
    assert [row[1:] for row in strip] == [digits(draw) for draw in story.outputs[:150]]

    page.get_by_text("One draw", exact=True).click()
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


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="librsvg is not installed")
def test_librsvg_draws_thick_only_the_edges_that_fired(page):
    visit(page, "sample")
    page.get_by_text("One draw", exact=True).click()
    expect(page.locator("[data-state=fired]").first).to_be_attached()
    file = saved(page, "one draw", "SVG")
    states = page.locator(".edge").evaluate_all("all => all.map(each => each.dataset.state)")

    def ink(kept):
        """The picture with the thick line of only this edge."""
        picture = ElementTree.parse(file)
        pulses = picture.findall(".//{*}path[@stroke-width='5']")
        for pulse in pulses[:kept] + pulses[kept + 1 :]:
            pulse.set("stroke", "none")
        drawn = subprocess.check_output(
            "rsvg-convert", input=ElementTree.tostring(picture.getroot())
        )
        return np.asarray(Image.open(io.BytesIO(drawn)).convert("L"))

    bare = ink(len(states))
    for state in "idle", "fired":
        assert (ink(states.index(state)) != bare).any() == (state == "fired")
