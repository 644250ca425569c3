from playwright.sync_api import expect

from tests.browser.test_first_week import violations

WRONG = ("quarterly report", "studied physics", "Middlemarch")


def test_thirty_rulings_by_keyboard_and_a_generalisation(unstarted_server, page):
    server = unstarted_server.start("--demo")
    page.goto(server.link)
    page.goto(f"{server.url}/review/")
    assert violations(page) == []
    page.keyboard.press("d")
    position = page.locator("#position")

    def rule(number):
        expect(position).to_have_text(f"{number} of 30")
        card = page.locator("#desk article").inner_text()
        wrong = any(words in card for words in WRONG)
        page.wait_for_function("() => !document.querySelector('.htmx-settling, .htmx-added')")
        page.keyboard.press("f" if "in-year-state" in card else "n" if wrong else "y")

    for number in range(1, 16):
        rule(number)
    expect(position).to_have_text("16 of 30")
    page.reload()
    expect(position).to_have_text("16 of 30")
    assert violations(page) == []
    page.keyboard.press("u")
    for number in range(15, 31):
        rule(number)
    expect(position).to_have_text("30 of 30 ruled on")

    offer = page.locator(".offer").first
    expect(offer).to_contain_text("“in <year>” states were changed to events")
    page.wait_for_load_state("networkidle")
    changed = offer.locator("li").first.inner_text().split(".")[0]
    assert violations(page) == []
    page.keyboard.press("g")
    expect(page.get_by_role("link", name="See one on the timeline")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("t")
    expect(page.locator(".claim", has_text=changed)).to_contain_text("happened", ignore_case=True)

    for address in ("verdict", "doubts", "history"):
        page.goto(f"{server.url}/review/{address}/")
        assert violations(page) == []
    expect(page.get_by_text("Undone").first).to_be_visible()
