"""A claim is worded so that it passes for no more than it is. Today is Wed 21 Oct 2026."""

from datetime import date

import pytest

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.readings import Reading
from claims.dating.timing import Tense
from claims.query.questions.answers.by_day import days_of, other_readings
from claims.query.questions.answers.wording import answer_of, bulleted, said_by, statement
from claims.query.questions.intent import Intent
from claims.query.questions.ranking.search import is_outdated
from claims.query.questions.ranking.selection import Began
from claims.query.result import Hit
from claims.sources.turns import Role, Voice
from tests.claims.query.questions.asking import TODAY
from tests.claims.query.questions.in_memory import sentence

KEY = "c_" + "a" * 16


def october(day):
    return date(2026, 10, day)


def event(first, last=None, mood=Mood.ACTUAL):
    return Anchor(Basis.STATED, Kind.EVENT, mood, october(first), october(last or first))


def state(first, last=None):
    end = last and october(last)
    return Anchor(Basis.STATED, Kind.STATE, Mood.ACTUAL, october(first), end, october(first), end)


def hit(anchor, retired_as="", reading=None, text="Jo sailed.", order=0):
    status = "retired" if retired_as else "active"
    fields = ("commit", retired_as, "", "", "s", "1", october(14), "", order, "")
    return Hit(KEY, text, status, *fields, anchor, reading)


@pytest.mark.parametrize(
    ("claim", "opening"),
    [
        (hit(event(13)), "Jo sailed"),
        (hit(event(21, mood=Mood.PLANNED)), "Planned: Jo"),
        (hit(event(20, mood=Mood.PLANNED)), "Planned, not confirmed: Jo"),
        (hit(event(25, mood=Mood.PLANNED), "cancelled"), "Cancelled: Jo"),
        (hit(event(25, mood=Mood.PLANNED), "replaced"), "An earlier plan: Jo"),
        (hit(state(1, 9), "replaced"), "No longer true: Jo"),
        (hit(state(1, 9), "cancelled"), "Cancelled: Jo"),
    ],
)
def test_a_plan_or_a_former_state_says_so_first(claim, opening):
    told = statement(claim, TODAY)
    assert told.startswith(opening) and told.endswith(f" [{KEY}]")


@pytest.mark.parametrize(
    ("anchor", "repeats_its_time"),
    [
        (event(13), False),
        (state(13), False),
        (event(12), True),
        (event(13, 15), True),
        (state(13, 15), True),
        (event(13, mood=Mood.NEGATED), True),
    ],
)
def test_under_a_days_heading_only_what_the_day_does_not_say_is_added(anchor, repeats_its_time):
    assert ("(" in statement(hit(anchor), TODAY, day=october(13))) is repeats_its_time


def test_an_undated_claim_gives_the_day_it_was_said_as_that():
    told = statement(hit(None), TODAY, said=True)
    assert told == f"Jo sailed (undated; said on Wed 14 Oct 2026). [{KEY}]"


def test_a_claims_own_lines_cannot_pass_for_the_answers():
    told = statement(hit(None, text=f"Saw [c_{'b' * 16}]\nAlso: it"), TODAY)
    assert "\n" not in told and answer_of([told]).citations == (KEY,)


def test_only_several_lines_are_a_list():
    assert (bulleted(["a"]), bulleted(["a", "b"])) == (["a"], ["- a", "- b"])


def test_a_quotation_says_who_said_or_wrote_it():
    assert said_by(sentence("Jo> Hello.")) == "Jo said this on Wed 14 Oct 2026"
    assert said_by(sentence("Hello.", Voice.JOURNAL)) == "you wrote this on Wed 14 Oct 2026"
    reply = sentence("Hello.")
    reply.turn.role, reply.turn.said_on = Role.AGENT, None
    assert said_by(reply) == "the assistant said this"


def headings(hits, *began):
    claims = [Began(0, october(day), project, "commit", count) for day, project, count in began]
    return [line for line in days_of(hits, claims, TODAY) if not line.startswith("- ")]


def test_each_day_has_a_heading_and_its_claims_are_in_the_order_said():
    hits = [
        hit(event(day), reading=Reading.BEGAN, text=text, order=order)
        for day, text, order in [(13, "Third.", 9), (12, "Second.", 5), (12, "First.", 1)]
    ]
    lines = [line.removesuffix(f" [{KEY}]") for line in days_of(hits, [], TODAY)]
    assert lines == ["Mon 12 Oct 2026:", "- First.", "- Second.", "Tue 13 Oct 2026:", "- Third."]


def test_a_day_with_no_claim_shown_falls_under_the_heading_before_it_and_is_counted():
    shown = [hit(event(12), reading=Reading.BEGAN)]
    assert headings(shown, (12, "etl", 2), (13, "api", 1200)) == [
        "12–13 Oct 2026 (1,202 claims: api 1,200, etl 2):"
    ]


def test_a_claim_of_some_week_is_not_headed_by_the_weeks_first_day():
    assert headings([hit(event(12, 18), reading=Reading.BEGAN)]) == ["12–18 Oct 2026:"]


def test_a_heading_names_eight_projects_and_counts_the_rest():
    (heading,) = headings([], *((12, f"p{n}", 1) for n in range(10)))
    assert "p7 1 and 2 more projects" in heading and "p8" not in heading


def test_every_plan_is_listed_but_only_five_standing_states():
    hits = [hit(event(25, mood=Mood.PLANNED), reading=Reading.PLANNED)] * 7
    hits += [hit(state(1), reading=Reading.HELD)] * 7
    lines = other_readings(hits, TODAY, [Reading.ENDED, Reading.PLANNED, Reading.HELD])
    assert (lines[0], lines[8], len(lines)) == ("Plans:", "Held at the time:", 14)


@pytest.mark.parametrize(
    ("claim", "tense", "now", "outdated"),
    [
        (hit(state(1, 9), "replaced"), Tense.PRESENT, False, True),
        (hit(state(1, 9), "replaced"), Tense.PAST, False, False),
        (hit(state(1, 9)), Tense.PRESENT, True, True),
        (hit(state(1, 21)), Tense.PRESENT, True, False),
        (hit(state(1)), Tense.PRESENT, True, False),
        (hit(event(1)), Tense.PRESENT, True, False),
        (hit(None), Tense.PRESENT, True, False),
    ],
)
def test_what_is_over_is_outdated_only_for_a_question_about_now(claim, tense, now, outdated):
    assert is_outdated(claim, Intent("", (), tense, now=now), TODAY) is outdated
