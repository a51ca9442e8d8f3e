"""What a user does on the pages. Each generator yields a title and the answer, once a try."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.browser import (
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
    "Article": ".article .picture",
    "Network": ".editor[aria-busy=false] canvas",
    "Sample": ".strip",
    "Learn": ".player[data-step]",
    "Exercises": ".desk .sentence",
    "Polynomials": ".two-networks .chart",
    "Good biases": ".biases .chart",
    "Your data": ".cause",
    "Experiments": "[data-series]",
    "Glossary": ".article",
}
"""For each page, a selector for its main picture."""


def arrive(page: Page, scenario: Scenario) -> None:
    """Open the article, and read it for ten seconds."""
    first_paint(page, link("", scenario), PAGES["Article"])
    page.wait_for_timeout(10_000)


def follow_menu(page: Page, title: str, sign: str) -> Answer:
    entry = page.get_by_test_id("stHeader").get_by_role("link", name=title, exact=True)
    return answer_to(page, entry.click, sign)


def switch(page: Page, title: str) -> Answer:
    return follow_menu(page, title, PAGES[title])


def switches(page: Page) -> Answers:
    """Go once round the menu from the article."""
    start, *others = PAGES
    for title in *others, start:
        yield f"Switch to {title}", switch(page, title)


def new_seeds(page: Page) -> Answers:
    box = page.get_by_role("spinbutton", name="Seed")
    for first, title, menu in (100, "Sample", "Leak and seed"), (200, "Learn", "Settings"):
        switch(page, title)
        button(page, menu)()
        for seed in range(first, first + TRIES):
            box.fill(str(seed))
            harness.settle(page)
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
        page.get_by_role("textbox", name=name, exact=True).fill(str(count))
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
        sign = f".stApp:has(.st-key-uploader--{seed + 2}) [data-testid=stAlert]"
        yield "Upload a table and learn it", answer_to(page, choose, sign)
    yield "Save the learned network", saving(page, "Learned network")


def saving(page: Page, label: str) -> Answer:
    button(page, "Save")()
    answer = download_of(page, button(page, label))
    harness.settle(page)
    return answer


def exports(page: Page) -> Answers:
    switch(page, "Network")
    for title in *(each.title for each in FORMATS.values()), "Network with all its settings":
        yield f"Save: {title}", saving(page, title)
    switch(page, "Sample")
    yield "Save the draws", saving(page, "rows as CSV")
    switch(page, "Learn")
    yield "Save a replay", saving(page, "Replay")
    for kind in "SVG", "PNG", "PDF", "CSV":
        yield f"Save a figure as {kind}", saving(page, f"learned network as {kind}")
    switch(page, "Experiments")
    yield "Save a sweep's table", saving(page, "The whole table")
