import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.anthropic_server import AnthropicServer, Say
from tests.browser.test_first_week import violations
from tests.factories import FIXTURES
from tests.servers import MANAGE, wait_for

_HOLD = "from claims.jobs import enqueue; [enqueue('hold', gate={!r}) for _ in range(5)]"
_SWITCH_ON = "from claims.models.ledger import ModelSettings as S; S(pk=1, answers=True).save()"


@pytest.fixture
def story(unstarted_server):
    sessions = FIXTURES / "stories" / "trip-vs-move" / "sessions"
    assert unstarted_server.run("ingest", sessions).returncode == 0
    return unstarted_server


def ask(page, question):
    page.get_by_label("Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def test_asking_behind_a_backlog_and_following_a_citation(story, page, tmp_path):
    story.environment["MEMORYWEB_OFFLINE"] = "1"
    story.program = [sys.executable, "-m", "tests.claims.jobs.handlers"]
    story.environment["PYTHONPATH"] = str(Path(MANAGE).parent)
    story.start()
    # Extraction is held for the whole test, with more waiting behind it.
    assert story.run("shell", "-c", _HOLD.format(str(tmp_path / "gate"))).returncode == 0
    wait_for((tmp_path / "gate.runs").exists)

    page.goto(story.link)
    page.get_by_role("link", name="Ask", exact=True).click()
    page.get_by_text("Options").click()
    assert violations(page) == []
    ask(page, "What did I do on the first weekend after I moved to Mumbai?")
    answer = page.get_by_role("region", name="Answer")
    expect(answer).to_contain_text("Carter Road")
    expect(page.locator("#live")).to_have_count(0)  # the free answer waits for no worker
    expect(page.locator("#window")).to_contain_text("10–11 Oct 2026")
    expect(page.locator("#window")).to_contain_text("moved to Mumbai", ignore_case=True)
    link = page.url

    citation = answer.locator(".line", has_text="Carter Road").locator("[data-cite]").first
    citation.click()
    expect(answer.locator("blockquote").first).to_contain_text("Carter Road")
    page.get_by_text("Change the window").click()
    assert violations(page) == []
    citation.press("Escape")
    expect(answer.locator("blockquote")).to_have_count(0)

    page.get_by_label("Until").fill("2026-10-16")
    page.keyboard.press("Enter")
    expect(page.locator("#window")).to_contain_text("10–16 Oct 2026")
    expect(answer).to_contain_text("Rohan")
    page.goto(link)
    expect(answer).to_contain_text("Carter Road")
    assert len((tmp_path / "gate.runs").read_text().split()) == 1


def test_a_written_answer_appears_as_it_is_written_and_can_be_cancelled(story, page):
    with AnthropicServer() as claude:
        claude.script(Say("You had <b>a visitor</b>. " + "And more. " * 500, delay=0.1))
        story.environment |= claude.environment
        assert story.run("shell", "-c", _SWITCH_ON).returncode == 0
        page.goto(story.start().link)
        page.goto(f"{story.url}/ask/")
        ask(page, "Who visited?")
        expect(page.locator("#live")).to_contain_text("You had <b>a visitor</b>. And more.")
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("The question was cancelled.")).to_be_visible()
        expect(page.get_by_role("region", name="Answer")).to_contain_text("Rohan")

        claude.script("It was Rohan.")
        ask(page, "Who visited?")
        expect(page.get_by_role("region", name="Answer")).to_contain_text("Written by claude-")
