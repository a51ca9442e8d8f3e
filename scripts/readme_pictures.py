"""Make the README's pictures from the real app: `python -m scripts.readme_pictures`."""

# mypy: allow-untyped-calls

from tests.browser.harness import ROOT, chromium, running_app, settle, visit, watched_page
from tests.browser.player import sentence

FOLDER = ROOT / "docs/pictures"


def main() -> None:
    with running_app() as url, chromium() as browser, watched_page(browser, url) as page:
        visit(page, "?tour=explaining-away")
        figure = page.locator("figure").filter(has_text="Reasoning back to the causes")
        figure.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        for symptom in "Fever", "Rash":
            figure.get_by_role("button", name=symptom).click()
        page.screenshot(path=FOLDER / "article.png", animations="disabled")

        visit(page, "learn?step=20")
        while ": NO" not in sentence(page).inner_text():
            page.keyboard.press("ArrowRight")
        settle(page)
        page.screenshot(path=FOLDER / "learn.png", animations="disabled")


if __name__ == "__main__":
    main()
