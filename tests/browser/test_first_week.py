import subprocess
import sys

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import FIXTURES

_SIXTY_STATES = """
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "memoryweb.settings"
django.setup()
from tests.factories import seed_claim, state
for n in range(60):
    seed_claim(f"The user owns boat {n}.", state("2019-03-01"))
"""


def violations(page):
    """Only contrast differs between the schemes, so the dark one is checked for that alone."""
    found = []
    for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], **rules}
        found += Axe().run(page, options=options).response["violations"]
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found]


def test_from_an_empty_store_to_reading_the_week(server, page):
    page.goto(server.link)
    expect(page.get_by_role("heading", name="Found on this machine")).to_be_visible()
    page.get_by_label("Folder path").fill(str(FIXTURES / "claude-code" / "projects"))
    page.get_by_role("button", name="Add folder").click()
    expect(page.get_by_role("heading", name="Up to date")).to_be_visible()
    assert violations(page) == []

    page.get_by_role("link", name="Open the timeline").click()
    page.get_by_role("searchbox").fill("committed tidewatch")
    page.get_by_role("button", name="All time").click()
    page.locator("[data-claim]").first.click()
    page.get_by_role("link", name="Its week").click()
    expect(page.locator(".project h4", has_text="tidewatch").first).to_be_visible()
    week = page.locator("h1").inner_text()

    for key in ("e", "j", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Why this date")).to_be_visible()
    assert violations(page) == []

    page.keyboard.press("ArrowLeft")
    expect(page.locator("h1")).not_to_have_text(week)
    page.go_back()
    expect(page.locator("h1")).to_have_text(week)


def test_a_dropped_file_is_read_and_its_week_copied(server, page):
    page.goto(server.link)
    transcripts = (FIXTURES / "claude-code" / "projects" / "-home-dev-tidewatch").glob("*.jsonl")
    page.get_by_label("Drop files").set_input_files(sorted(transcripts))
    expect(page.get_by_role("heading", name="Up to date")).to_be_visible()
    page.goto(f"{server.url}/timeline/?during=2026-W41")
    page.keyboard.press("c")
    expect(page.get_by_text("Copied as Markdown.")).to_be_visible()
    assert "## tidewatch" in page.evaluate("navigator.clipboard.readText()")

    for path in ("names/", "names/projects/1/", "settings/", "sources/files/"):
        assert page.goto(f"{server.url}/{path}").ok
        assert violations(page) == []


def test_a_folded_section_loads_a_page_at_a_time(server, page):
    subprocess.run([sys.executable, "-c", _SIXTY_STATES], env=server.environment, check=True)
    page.goto(server.link)
    page.get_by_role("heading", name="Held").click()
    rows = page.locator("#held [data-claim]")
    expect(rows).to_have_count(50)
    page.get_by_role("link", name="Show more").press("Enter")
    expect(rows).to_have_count(60)
    expect(rows.nth(50)).to_be_focused()
    assert violations(page) == []
    page.reload()
    expect(rows).to_have_count(60)
