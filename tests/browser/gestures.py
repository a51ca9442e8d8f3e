"""Drawing on the Network page with real mouse events. None of these waits for Python."""

from playwright.sync_api import expect

from tests.browser.harness import settle


def node(page, label):
    """The node with a label such as "Input X1" or "Output Fever"."""
    return page.get_by_role("button", name=label, exact=True)


def open_table(page):
    button = page.get_by_role("button", name="Table", exact=True, include_hidden=True)
    button.evaluate("button => button.ariaExpanded === 'true' || button.click()")


def cell(page, source, end):
    """The text box of one weight. It opens the table, which moves the nodes."""
    open_table(page)
    return page.get_by_label(f"η from {source} to {end}", exact=True)


def mark(page, output, state):
    """Click the switch under an output that says "on" or "off"."""
    page.get_by_role("button", name=f"{output} is {state}", exact=True).click()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def spot(page, layer, share):
    """The point that lies this share of the way along the lane of "inputs" or "outputs"."""
    box = page.locator(f".lane.{layer}").bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def connect(page, source, end):
    drag(page, centre(node(page, f"Input {source}")), centre(node(page, f"Output {end}")))


def answered(page):
    """Wait until Python has answered every edit."""
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")
    settle(page)


def start_blank(page):
    """Leave X1 and Y1, in the middle of their lanes, with no edge."""
    page.get_by_role("button", name="Blank").click()
    expect(page.locator(".handle")).to_have_count(2)
    answered(page)


def draw(page, children):
    """Draw a network from nothing. `children` lists each input's outputs, counted from 0."""
    start_blank(page)
    shares = [0.5, 0.57, 0.64, 0.71, 0.78, 0.85, 0.92]
    n_outputs = 1 + max(j for ends in children for j in ends)
    inputs = [spot(page, "inputs", share) for share in shares[: len(children)]]
    outputs = [spot(page, "outputs", share) for share in shares[:n_outputs]]
    for point in inputs[1:] + outputs[1:]:
        page.mouse.click(*point)
    for start, ends in zip(inputs, children, strict=True):
        for j in ends:
            drag(page, start, outputs[j])
    answered(page)
