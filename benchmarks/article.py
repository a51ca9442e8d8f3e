"""The article: how soon it paints as files and in the app, and how fast its figures answer.

The files and the app take turns. The app's server is warm, and the browser's cache is empty.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.browser import harness
from benchmarks.report import at_least, duration, row, table, within
from noisyor_core import site

ROUNDS = 5

# The time of the frame after that in which the title and the first figure are on the page.
_PAINTED = """
window.painted = new Promise((done) => {
    const scopes = () => [
        document,
        ...[...document.querySelectorAll(".stBidiComponent *")].map((each) => each.shadowRoot),
    ];
    const look = () => scopes().some((each) => each?.querySelector(".article .diagram"))
        ? requestAnimationFrame(() => done(performance.now() / 1000))
        : requestAnimationFrame(look);
    look();
});"""

# For each of 20 moves, the time from the input until the browser has painted the next frame.
_MOVES = """async (figure) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const slider = [...figure.querySelectorAll("input")].at(-1);
    const buttons = [...figure.querySelectorAll("[data-dial], .control button")];
    figure.scrollIntoView();
    const seconds = [];
    for (let n = 0; n < 20; n++) {
        await frame();
        const start = performance.now();
        if (slider) slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
        const target = slider ?? buttons[n % buttons.length];
        target.dispatchEvent(new Event(slider ? "input" : "click", { bubbles: true }));
        await frame();
        seconds.push((performance.now() - start) / 1000);
    }
    return [figure.id.replace("figure-", ""), seconds];
}"""


def paint_seconds(browser: Browser, address: str) -> float:
    with browser.new_page() as page:
        page.add_init_script(_PAINTED)
        page.goto(address)
        return page.evaluate("window.painted")


def move_seconds(browser: Browser, address: str) -> dict[str, list[float]]:
    with browser.new_page() as page:
        page.goto(address)
        page.locator("#figure-price .picture").wait_for()
        return dict(each.evaluate(_MOVES) for each in page.locator("figure:has(.picture)").all())


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        harness.running_app() as app,
        harness.chromium() as browser,
    ):
        hosts = {"Static files": site(folder).as_uri(), "App": app}
        size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
        table(
            "The article's figures", "From a move to its frame", "Median", "Slowest figure's median"
        )
        for host, address in hosts.items():
            moves = {name: median(each) for name, each in move_seconds(browser, address).items()}
            slowest = max(moves, key=moves.__getitem__)
            row(
                host, duration(median(moves.values())), f"{slowest}, {within(moves[slowest], 0.05)}"
            )
        rounds = [[paint_seconds(browser, each) for each in hosts.values()] for _ in range(ROUNDS)]
    static, served = map(median, zip(*rounds, strict=True))
    table("The article's first paint", "", *hosts, "Sooner by")
    figures = duration(static), duration(served), at_least(served / static, 3)
    row(f"Title and first figure (the site has {size / 1e6:.1f} MB)", *figures)


if __name__ == "__main__":
    main()
