"""A claim, opened: who said it, in what words, and why it has its date."""

from datetime import UTC, date, datetime

import pytest

from claims.dating.anchor import Mood
from claims.models import Claim, Mention, Source, Turn
from claims.views import claim as page
from claims.views.evidence import evidence_of
from tests.claims.views.showing import HTMX, link, words
from tests.factories import claim, event, say, seed_claim


def evidence(text="Sam called.", quote=None, cue="", kind="chat", zone="UTC", **fields):
    usual = {"key": "k1", "session": "s1", "role": "owner", "voice": "chat", "line": 7}
    turn = Turn(source=Source(path="/notes/diary.md", kind=kind), text=text, **usual | fields)
    start = text.rindex(quote or text)
    return evidence_of(Mention(turn=turn, start=start, end=start + len(quote or text)), zone, cue)


def tool(**details):
    return {"name": "Bash", "output": "ok", "details": details}


@pytest.mark.parametrize(
    ("fields", "who"),
    [
        ({}, "You said"),
        ({"voice": "journal"}, "You wrote"),
        ({"role": "person", "speaker": "Ana"}, "Ana said"),
        ({"role": "agent", "voice": "memory"}, "The agent wrote"),
        ({"role": "agent", "delegated": True}, "A subagent said"),
        ({"role": "tool", "tool": tool()}, "The agent used Bash"),
        ({"role": "tool", "tool": tool(by_owner="1")}, "You ran"),
        ({"role": "signal", "tool": tool()}, "Recorded"),
        ({"kind": "import"}, "Imported, and said"),
    ],
)
def test_words_are_credited_to_whoever_gave_them(fields, who):
    assert evidence(**fields).who == who


@pytest.mark.parametrize(
    ("text", "quote", "cue", "passage"),
    [
        (
            "Today rain. I swam today.",
            "I swam today.",
            "today",
            "Today rain. [I swam ][<mark>today</mark>][.]",
        ),
        (
            "Last\nweek was long. I swam.",
            "I swam.",
            "last week",
            "<mark>Last\nweek</mark> was long. [I swam.]",
        ),
        ("Maya swam in May", None, "May", "[Maya swam in ][<mark>May</mark>]"),
        ("I typed <b> & left", "<b> &", "yesterday", "I typed [&lt;b&gt; &amp;] left"),
    ],
)
def test_the_quote_stands_in_its_context_with_the_time_phrase_marked(text, quote, cue, passage):
    shown = evidence(text, quote, cue).passage
    assert shown.replace('<span class="quoted">', "[").replace("</span>", "]") == passage


def test_a_long_turn_is_cut_on_both_sides_of_the_quote():
    shown = evidence("a" * 900 + " I swam. " + "z" * 900, "I swam.").passage
    assert words(shown) == f"…{'a' * 239} I swam. {'z' * 239}…"


def test_a_notes_quote_keeps_its_place_when_its_markup_is_taken_out():
    shown = evidence(
        "**Met** [[People/Oskar|Oskar]]. I *swam* far.", "I *swam* far.", voice="journal"
    )
    assert shown.passage == 'Met Oskar. <span class="quoted">I swam far.</span>'


def test_the_time_is_the_owners_and_is_left_out_where_only_the_day_is_known():
    moment = datetime(2026, 10, 6, 22, 30, tzinfo=UTC)
    assert evidence(said=moment.isoformat(), said_at=moment, zone="Asia/Tokyo").time == "07:30"
    assert evidence(said="2026-10-06", said_at=moment).time == ""


def test_a_note_is_named_by_its_file_and_a_call_by_its_session_with_no_line():
    note, call = evidence(), evidence(role="tool", tool=tool(), agent="codex")
    assert (note.place, note.line, note.url) == ("diary.md", 7, "/sessions/s1/?turn=k1#t-k1")
    assert (call.place, call.line, call.output) == ("the session", 0, "ok")


def test_an_undated_claim_says_why_and_leads_to_the_week_in_which_it_was_said(owner):
    shown = owner.get(f"/claims/{seed_claim('Sam rows.', said_at='2020-10-07').key}/").text
    assert "Why it has no date Nothing that was said places it in time" in words(shown)
    assert link(shown, "The week it was said") == "/timeline/?during=2020-10-05..2020-10-11"


def test_a_plan_whose_time_has_passed_is_not_taken_to_have_happened(owner):
    planned = seed_claim("Sam will sail.", event("2020-10-06", mood=Mood.PLANNED))
    opened = owner.get(f"/claims/{planned.key}/", headers=HTMX).text
    assert "a plan does not show that it happened" in opened and "<html" not in opened


def test_mentions_come_oldest_first_are_counted_and_a_merged_id_leads_to_the_claim(
    owner, monkeypatch
):
    monkeypatch.setattr(page, "MOST_MENTIONS", 2)
    say("I live in Tartu.", "2020-03-01")
    later = claim("tartu").key
    for day in ("2020-01-01", "2020-02-01"):
        say("I live in Tartu.", day)
    shown = owner.get(f"/claims/{later}/", follow=True)
    assert shown.redirect_chain == [(f"/claims/{Claim.objects.get().key}/", 302)]
    assert shown.context["first"].said_on == date(2020, 1, 1)
    assert "2 other mentions (the first 1 are shown) You said on Sat 1 Feb" in words(shown.text)


def test_a_subjects_badge_lists_its_claims_and_not_its_namesakes(owner):
    sam = seed_claim("Sam & Co called.", subjects=("Sam & Co",))
    seed_claim("Sam & Co Marine wrote.", subjects=("Sam & Co Marine",))
    listed = owner.get(link(owner.get(f"/claims/{sam.key}/").text, "Sam & Co"))
    assert [hit.id for hit in listed.context["hits"]] == [sam.key]


@pytest.mark.parametrize("key", ["c_0000000000000000", "%3Cb%3E", "%00"])
def test_an_unknown_claim_is_not_found(owner, key):
    answer = owner.get(f"/claims/{key}/")
    assert answer.status_code == 404 and "<b>" not in answer.text
