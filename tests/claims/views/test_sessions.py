"""The list of sessions, and the page of a session, a chat or a note."""

import re
from html import unescape

import pytest

from claims.ingest.pipeline import ingest
from claims.models import Claim, Source, Turn
from claims.views.sessions import outline, page
from claims.views.sessions.markdown import as_html, with_code
from tests.claims.sources.files import write
from tests.claims.views.scripted_work import fix, session
from tests.factories import claim, say

HTMX = {"HX-Request": "true"}


def place_of(owner, found):
    """Follows a claim's link to where it was said."""
    opened = owner.get(f"/claims/{found.key}/").text
    address, turn = unescape(re.search(r'href="(/sessions/[^"]+#t-\w+)"', opened)[1]).split("#")
    return owner.get(address).text, turn


def test_a_session_shows_what_was_said_and_folds_the_calls(owner, tmp_path):
    steps = {"ask": "Why is it *slow*?"}, {"say": "Let me look."}, {"run": ["make beds", "beds.py"]}
    name = session(tmp_path, "2026-10-06T09:00", *steps, {"say": "It reads **twice**."})
    shown = owner.get(f"/sessions/{name}/").text
    assert "Why is it *slow*?" in shown and "It reads <strong>twice</strong>." in shown
    assert f"claude --resume {name}" in shown and ">1 command<" in shown
    assert "make beds" not in shown and "Let me look." not in shown
    fold = unescape(re.search(r'hx-get="([^"]+part=steps)"', shown)[1])
    folded = owner.get(f"/sessions/{name}/{fold}", headers=HTMX).text
    assert "make beds" in folded and "beds.py" in folded and "Let me look." in folded


def test_every_claim_leads_to_its_turn_however_long_the_session(owner, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "PAGE_OF_BLOCKS", 4)
    monkeypatch.setattr(outline, "MOST_STEPS", 1)
    steps = [step for n in range(3) for step in fix(f"pump {n}", f"Prime pump {n}")]
    session(tmp_path, "2026-10-06T09:00", *steps)
    assert Claim.objects.count() >= 3
    for found in Claim.objects.all():
        shown, turn = place_of(owner, found)
        assert shown.count(f'id="{turn}"') == 1
        assert shown.count("<article") + shown.count('class="steps"') <= 4


def test_a_page_costs_the_same_number_of_queries_at_any_length(
    owner, tmp_path, django_assert_max_num_queries
):
    steps = [step for n in range(40) for step in fix(f"pump {n}", f"Prime pump {n}")]
    name = session(tmp_path, "2026-10-06T09:00", *steps)
    owner.get(f"/sessions/{name}/")
    with django_assert_max_num_queries(22):
        assert "Page 1 of 2" in owner.get(f"/sessions/{name}/").text


def test_a_long_turn_is_cut_until_it_is_asked_for(owner):
    say("I bought a kiln today.\n" + "A line of the log.\n" * 200 + "The end.", "2026-10-06")
    assert "The end." not in owner.get("/sessions/chat/").text
    whole = {"turn": Turn.objects.get().key}
    assert "The end." in owner.get("/sessions/chat/", whole, headers=HTMX).text


def test_a_note_shows_without_markup_and_apart_from_its_namesake(owner, tmp_path):
    for folder, line in (
        ("home", "I met [[People/Oskar|Oskar]] **today**."),
        ("job", "I resigned."),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "2026-10-06.md").write_text(f"- {line}\n")
    ingest([tmp_path])
    shown, _ = place_of(owner, claim("oskar"))
    assert "I met Oskar today." in shown and "resigned" not in shown
    for url in (f"/claims/{claim('oskar').key}/", "/timeline/?during=2026-10-06"):
        assert "I met Oskar" in owner.get(url).text and "[[" not in owner.get(url).text


@pytest.mark.parametrize("name", ["a/b?c#d", "..", "50% <b>done</b>", "東京 trip"])
def test_a_chat_of_any_name_has_a_page(owner, name):
    say("I moved to Tartu yesterday.", "2026-10-06", session=name)
    shown, turn = place_of(owner, claim("moved"))
    assert f'id="{turn}"' in shown and "<b>" not in shown


def test_what_is_gone_says_so(owner):
    say("I moved to Tartu yesterday.", "2026-10-06")
    assert owner.get("/sessions/nothing/").status_code == 404
    assert "no longer in the archive" in owner.get("/sessions/chat/?turn=gone").text
    assert owner.get("/sessions/chat/?turn=gone", headers=HTMX).status_code == 404
    assert owner.get("/sessions/chat/?tern=1").status_code == 400


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](/settings/) ![c](//example.org/c.png)",
        "| a | b |\n|--:|:-:|\n| 1 | 2 |",
        "# A heading",
    ],
)
def test_a_reply_can_run_nothing_and_load_nothing(text):
    assert not re.search(r'<script|<img|<h1|href=|style="', as_html(text))


def test_only_paired_backticks_are_code():
    assert with_code("Use `a<b` here") == "Use <code>a&lt;b</code> here"
    assert with_code("A ` alone") == "A ` alone"


def test_the_list_is_newest_first_and_can_be_narrowed(owner, tmp_path):
    first = session(tmp_path, "2026-10-06T09:00", *fix("pump", "Prime the pump"))
    second = session(tmp_path, "2026-10-07T09:00", *fix("gate", "Oil the gate"), project="yard")

    def listed(query):
        return re.findall(r'href="/sessions/([\w-]+)/"', owner.get(f"/sessions/?{query}").text)

    assert listed("during=2026-W41") == [second, first]
    assert listed("during=2026-W41&project=tide&agent=claude-code") == [first]
    assert listed("during=2026-W41&agent=codex") == []
    assert "Earlier: 5–11 Oct 2026" in owner.get("/sessions/?during=2026-W50").text


def test_a_note_keeps_its_table_and_its_boxes(owner, tmp_path):
    lines = "- [x] Dig\n- [ ] Sow\n\n| bed | <b>crop |\n|---|---|\n| 1 | [[Plants/Pea]] |\n"
    ingest([write(tmp_path / "2026-10-06.md", lines)])
    shown = owner.get("/sessions/2026-10-06/").text
    assert "☑ Dig" in shown and "☐ Sow" in shown and "<b>" not in shown
    assert re.findall("<td>(.*)</td>", shown) == ["1", "Pea"]


def test_a_resumed_session_is_in_order_of_time_though_a_clock_stepped_back(db):
    for file, stamps in (("later", ["11:00"]), ("first", ["10:00", "09:59", "12:00"])):
        source = Source.objects.create(key=file, path=f"/{file}")
        for position, stamp in enumerate(stamps):
            said_at = f"2026-10-06T{stamp}Z"
            Turn.objects.create(
                key=stamp, source=source, position=position, said_at=said_at, agent="codex"
            )
    places = outline.places_of(Turn.objects.all())
    assert [place.key for place in places] == ["10:00", "09:59", "11:00", "12:00"]
