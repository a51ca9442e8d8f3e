"""What a user does on the pages. Each generator yields a title and the answer, once a try."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page, expect

from benchmarks.browser import (
    CHART,
    Answer,
    answer_to,
    button,
    download_of,
    first_paint,
    gestures,
    harness,
    link,
)
from noisyor_core import sample
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table

Answers = Iterator[tuple[str, Answer]]

TRIES = 5
PAGES = {
    "Start": ".story .diagram",
    "Network": ".editor[aria-busy=false] canvas",
    "Sample": ".strip",
    "Learn": ".player[data-step]",
    "Exercises": ".desk .sentence",
    "Polynomials": ".two-networks .chart",
    "Good biases": ".biases .chart",
    "Your data": f".diagram .input, {CHART}",
    "Experiments": "[data-series]",
}
"""For each page, a selector for its main picture."""


def arrive(page: Page, scenario: Scenario) -> None:
    """Open Start, and read it for three seconds."""
    first_paint(page, link("", scenario), PAGES["Start"])
    page.wait_for_timeout(3000)


def follow_menu(page: Page, title: str, sign: str) -> Answer:
    entry = page.get_by_test_id("stHeader").get_by_role("link", name=title, exact=True)
    return answer_to(page, entry.click, sign)


def switch(page: Page, title: str) -> Answer:
    answer = follow_menu(page, title, PAGES[title])
    if title == "Experiments":
        stop_sweep(page)
    return answer


def stop_sweep(page: Page) -> None:
    """Left running, it would slow whatever is timed next."""
    page.get_by_role("button", name="Stop", exact=True).evaluate_all("all => all[0]?.click()")
    expect(page.get_by_text("Stopped:").or_(page.get_by_text("Finished:"))).to_be_visible()
    harness.settle(page)


def switches(page: Page) -> Answers:
    """Go once round the menu from Start."""
    start, *others = PAGES
    for title in *others, start:
        yield f"Switch to {title}", switch(page, title)


def new_seeds(page: Page) -> Answers:
    box = page.get_by_role("spinbutton", name="Seed")
    for first, title in (100, "Sample"), (200, "Learn"):
        switch(page, title)
        if title == "Learn":
            button(page, "Settings")()
        for seed in range(first, first + TRIES):
            box.fill(str(seed))
            answer = answer_to(page, partial(box.press, "Enter"), PAGES[title])
            yield f"A new seed on {title}", answer
    page.keyboard.press("Escape")


def edits(page: Page, scenario: Scenario) -> Answers:
    """Until Python has answered. The browser sketches an edit at once."""
    network, sign = scenario.network, PAGES["Network"]
    switch(page, "Network")
    source, end = (page.locator(f".handle.{layer}") for layer in ("inputs", "outputs"))
    # The leftmost input and the first output that it lacks, as a wide board scrolls.
    i = min(range(network.n_inputs), key=lambda i: gestures.centre(source.nth(i)))
    lacking = (network.eta[i] == 1).nonzero()[0].tolist()
    j = min(lacking, key=lambda j: gestures.centre(end.nth(j)))
    connect = partial(gestures.connect, page, network.inputs[i], network.outputs[j])
    for _ in range(TRIES):
        yield "Draw an edge", answer_to(page, connect, sign)
        yield "Undo it", answer_to(page, button(page, "Undo"), sign)


def randomising(page: Page, scenario: Scenario) -> Answers:
    switch(page, "Network")
    button(page, "Randomise")()
    for name, count in (
        ("Inputs", scenario.network.n_inputs),
        ("Outputs", scenario.network.n_outputs),
    ):
        page.get_by_role("spinbutton", name=name).fill(str(count))
        page.keyboard.press("Enter")
    page.wait_for_timeout(1000)
    for _ in range(TRIES):
        yield "Randomise", answer_to(page, button(page, "New random network"), PAGES["Network"])
    page.keyboard.press("Escape")


def uploads(page: Page, scenario: Scenario) -> Answers:
    """From choosing the file to the verdict, told nothing."""
    switch(page, "Your data")
    network = scenario.network
    for seed in range(2):
        content = dump_table(sample(network, scenario.rows, seed), network.outputs)
        file = {"name": "draws.csv", "mimeType": "text/csv", "buffer": content}
        choose = partial(page.locator("input[type=file]").set_input_files, file)  # type: ignore[arg-type]
        # The server answers before the file is sent too. A new uploader shows that it has it.
        yield "Upload a table and learn it", answer_to(page, choose, f".st-key-uploader-{seed + 1}")
        expect(page.get_by_test_id("stAlert")).not_to_have_count(0)
    yield "Save the learned network", download_of(page, button(page, "Download the network"))


def exports(page: Page) -> Answers:
    switch(page, "Network")
    opening = page.get_by_test_id("stPopoverButton").filter(has_text="Save").click
    answer_to(page, opening, PAGES["Network"])
    for title in *(each.title for each in FORMATS.values()), "Scenario file", "Network file":
        # Choosing the format makes the file, and the click only fetches it.
        made = answer_to(page, page.get_by_role("radiogroup").get_by_text(title).click, "canvas")
        saved = download_of(page, button(page, "Download"))
        yield f"Save as {title}", Answer(made.seconds + saved.seconds)
    page.keyboard.press("Escape")
    switch(page, "Sample")
    yield "Save the draws", download_of(page, button(page, "as CSV"))
    switch(page, "Learn")
    yield "Save a replay", download_of(page, button(page, "Replay file"))
    for kind in "SVG", "PNG", "CSV":
        button(page, "Save figure: learned network")()
        choice = page.get_by_role("button", name=kind, exact=True)
        yield f"Save a figure as {kind}", download_of(page, choice.click)
    switch(page, "Experiments")
    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    yield "Save a sweep's table", download_of(page, button(page, "The table as CSV"))
    page.keyboard.press("Escape")
