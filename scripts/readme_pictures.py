"""Make the README's pictures from the real app: `python -m scripts.readme_pictures`."""

# mypy: allow-untyped-calls

from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import Locator, Page

from tests.browser.gestures import answered, centre, node
from tests.browser.harness import ROOT, chromium, running_app, settle, visit, watched_page
from tests.browser.player import sentence

FOLDER = ROOT / "docs/pictures"
MAX_ANIMATION_BYTES = 2_000_000

_ARROW = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)]
_GLIDE_FRAMES, _GLIDE_MS = 6, 60


class Camera:
    """Screenshots with the time for which each is shown. They lack the pointer, so it is drawn."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.pointer = (640.0, 150.0)
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def hold(self, milliseconds: int) -> None:
        frame = Image.open(BytesIO(self.page.screenshot(animations="disabled"))).convert("RGB")
        x, y = self.pointer
        ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in _ARROW], "black", "white")
        self.frames.append(frame)
        self.durations.append(milliseconds)

    def glide_to(self, target: Locator) -> None:
        (x, y), (end_x, end_y) = self.pointer, centre(target)
        for n in range(1, _GLIDE_FRAMES + 1):
            share = n / _GLIDE_FRAMES
            self.pointer = x + share * (end_x - x), y + share * (end_y - y)
            self.page.mouse.move(*self.pointer)
            self.hold(_GLIDE_MS)

    def click(self, name: str) -> None:
        self.glide_to(self.page.get_by_role("button", name=name))
        self.hold(300)
        self.page.mouse.click(*self.pointer)


def draw(camera: Camera) -> None:
    page = camera.page
    visit(page, "network")
    node(page, "Input Flu").wait_for()
    camera.hold(1200)
    camera.glide_to(node(page, "Input Cold"))
    page.mouse.down()
    camera.glide_to(node(page, "Output Aches"))
    page.mouse.up()
    answered(page)
    camera.hold(1500)


def sample(camera: Camera) -> None:
    page = camera.page
    camera.click("Sample it")
    page.locator(".words").wait_for()
    settle(page)
    camera.click("Inputs flip")
    for _ in range(6):
        camera.hold(850)
        page.keyboard.press("ArrowRight")
    camera.click("Hide the inputs")
    camera.hold(1500)


def step(camera: Camera) -> None:
    page = camera.page
    camera.click("Learn from them")
    sentence(page).wait_for()
    settle(page)
    camera.glide_to(page.get_by_role("button", name="Step"))
    has_split = False
    while not (said := sentence(page).inner_text()).startswith("Done"):
        is_split = " splits:" in said
        # Every step up to the first split, and then only each output's outcome.
        if not has_split or is_split or said.startswith("Adding"):
            camera.hold(1300 if is_split else 550)
        has_split |= is_split
        page.keyboard.press("ArrowRight")
    camera.hold(3500)


def save_animation(page: Page) -> None:
    camera, path = Camera(page), FOLDER / "tour.webp"
    for scene in (draw, sample, step):
        scene(camera)
    first, *rest = camera.frames
    first.save(path, append_images=rest, duration=camera.durations, quality=85, minimize_size=True)
    if path.stat().st_size > MAX_ANIMATION_BYTES:
        raise SystemExit(f"{path} is over {MAX_ANIMATION_BYTES:,} bytes. Shorten a scene.")


def save_learn_page(page: Page) -> None:
    """The last NO of a round on three outputs, with the subset that refutes it."""
    visit(page, "learn")
    sentence(page).wait_for()
    while "Candidate 3 of 7: YES" not in sentence(page).inner_text():
        if sentence(page).inner_text().startswith("Done"):
            raise SystemExit("The example no longer has this step. Choose another.")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    settle(page)
    page.screenshot(path=FOLDER / "learn.png", animations="disabled")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with running_app() as url, chromium() as browser, watched_page(browser, url) as page:
        save_learn_page(page)
        save_animation(page)


if __name__ == "__main__":
    main()
