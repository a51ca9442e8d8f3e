from playwright.sync_api import expect

from benchmarks.free_networks import two_causes
from noisyor_core import sample
from noisyor_core.free.discovery import find_causes
from noisyor_core.model.table import Table
from noisyor_core.views.html import to_fragment
from noisyor_core.views.search import search_view


def test_two_searches_on_one_page_step_apart_and_names_stay_text(browser):
    table = Table(sample(two_causes(0), 2000, seed=0), ("<img src=x>", *"BCDE"))
    view = search_view(find_causes(table, trace=True), ["<b>Flu", "Cold"])
    with browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_content(to_fragment(view, "one") + to_fragment(view, "two"))
        one, two = page.locator("#one"), page.locator("#two")
        one.get_by_role("button", name="Step", exact=True).click()
        expect(one.locator(".words")).to_contain_text("A cause is born")
        expect(one.locator(".cause.new")).to_have_count(1)
        page.keyboard.press("End")
        expect(one.locator(".words")).to_contain_text("Found 2 hidden causes")
        expect(one.locator("rect.more")).to_have_count(0)
        expect(one.locator("text", has_text="<b>Flu")).to_be_visible()
        expect(two.locator(".count")).to_contain_text("Step 1 of")
        expect(page.locator("img")).to_have_count(0)
        assert not errors
