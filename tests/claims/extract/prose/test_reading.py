from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.dating.placing import place
from claims.english.sentences import NOT_PROSE, split_sentences
from claims.extract.explained import date_text
from claims.extract.prose import endings, extract_prose, read_claim, slots
from claims.sources.turns import Role, Turn, Voice

TODAY = date(2026, 10, 14)


def read(text, voice=Voice.CHAT):
    return extract_prose(Turn("k", "s", "1", Role.OWNER, text, TODAY, voice=voice))


def start(statement):
    anchor = place(statement.timing, TODAY).anchor
    return anchor and anchor.start and anchor.start.isoformat()


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Sold the bike on Friday", [("The user sold the bike.", "2026-10-09")]),
        ("Dinner with Sam last night", [("Dinner with Sam.", "2026-10-13")]),
        ("I studied physics.", [("The user studied physics.", None)]),
        ("booked tickets for next week", [("The user booked tickets for next week.", None)]),
        ("I no longer work at Kestrel.", [("The user no longer works at Kestrel.", None)]),
        (
            "I saw Sam on Monday and Dana on Tuesday.",
            [("The user saw Sam.", "2026-10-12"), ("The user saw Dana.", "2026-10-13")],
        ),
        (
            "Yesterday I baked bread - it was so good.",
            [("The user baked bread - it was so good.", "2026-10-13")],
        ),
        (
            "The lease's code is PH-4471-B. If it leaks I might call on Monday.",
            [("The lease's code is PH-4471-B.", None)],
        ),
    ],
)
def test_each_fact_gets_its_own_sentence_and_day(text, facts):
    assert [(each.text, start(each)) for each in read(text, Voice.JOURNAL)] == facts


@pytest.mark.parametrize(
    "text",
    [
        "Did I move to Oslo yesterday?",
        "I wish I lived in Oslo.",
        "If I get the job I will move to Oslo next month.",
        "Book the flight tomorrow.",
        "- [ ] Sold the bike on Friday",
        "```\nI moved to Oslo today.\n```",
        '<pasted_content id="1">\nI moved to Oslo today.\n</pasted_content id="1">',
    ],
)
def test_what_is_not_asserted_gives_nothing(text):
    assert read(text) == []


def test_coding_chatter_gives_nothing():
    assert read("that looks wrong, it still fails", Voice.CODING) == []


@pytest.mark.parametrize("example", [example for _, _, example in NOT_PROSE])
def test_lines_that_nobody_said_are_skipped(example):
    assert split_sentences(example) == []


SLOTS = {
    "takes": "medication:atorvastatin=atorvastatin 20mg",
    "lives": "residence=Delhi",
    "stays": "lodging=hotel in Bandra",
    "away": "whereabouts=Mumbai",
    "on a team": "team=platform",
    "works": "employer=Kestrel Freight",
    "is employed": "role=nurse",
    "has been at": "employer=Monzo",
    "manager": "manager=Farhan",
    "has a manager": "manager=Tobias",
    "hosted": "host=Hetzner",
    "uses": "tool:database=Postgres",
    "runs on": "tool:ci=Jenkins",
    "new dose": "medication:metformin=metformin 850mg",
    "new team": "team=data",
    "started work": "employer=Brightwater",
    "first day": "employer=Acme",
    "new manager": "manager=Ana",
    "got a manager": "manager=Ana",
    "rehosted": "host=Hetzner",
    "switched": "tool:database=Postgres",
    "moved": "residence=Oslo",
    "checked in": "lodging=Taj",
    "arrived": "whereabouts=Lisbon",
}
ENDINGS = {
    "came off": ("", "lisinopril"),
    "left a job": ("employer",),
    "left": ("employer", "kestrel"),
    "last day": ("employer", "acme"),
    "stopped": ("", "metformin"),
    "parted with": ("", "kayak"),
    "cancelled": ("", "picnic"),
    "recovered": ("", "flu"),
    "came back": ("whereabouts",),
    "moved out": ("lodging",),
    "switched from": ("", "vim"),
}


@pytest.mark.parametrize("rule", slots.STATES + slots.CHANGES, ids=lambda rule: rule.name)
def test_each_slot_rule_fills_its_slot(rule):
    filled = [f"{each.slot.name}={each.slot.value}" for each in read(rule.example) if each.slot]
    assert filled == [SLOTS[rule.name]]


@pytest.mark.parametrize("rule", endings.RULES, ids=lambda rule: rule.name)
def test_each_ending_rule_ends_what_it_names(rule):
    ending = read(rule.example)[0].ending
    assert (ending.slot, *ending.terms, ending.unsure) == (*ENDINGS[rule.name], False)


@pytest.mark.parametrize(
    "text",
    ["I moved the sofa to the hall today.", "I will move to Oslo.", "I didn't move to Oslo."],
)
def test_a_move_that_changes_no_home_fills_no_slot(text):
    assert [each.slot for each in read(text)] == [None]


@pytest.mark.parametrize(
    ("state", "end"),
    [
        ("I work at Thornfield Mills.", "I quit Thornfield Mills yesterday."),
        ("I work at Kestrel Freight.", "I no longer work at Kestrel."),
        ("I'm flying to Rome on Friday.", "I cancelled the trip to Rome."),
        ("I take metformin.", "I stopped taking metformin."),
    ],
)
def test_an_ending_matches_the_terms_of_its_state(state, end):
    terms = read(end)[0].ending.terms
    assert terms
    assert set(terms) <= set(read(state)[0].terms)


@pytest.mark.parametrize(
    ("text", "anchors"),
    [
        ("In 2019 the user interned at a lab.", [("event", "2019-01-01", "2019-12-31")]),
        ("As of 2025-06-07, the user finished reading Emma.", [("event", None, "2025-06-07")]),
        ("The report covers sales since January 2025.", [None]),
        (
            "The user graduated in 2015 and has used Postgres since March 2024.",
            [("event", "2015-01-01", "2015-12-31"), ("state", "2024-03-01", None)],
        ),
    ],
)
def test_stored_claims_are_dated_from_their_own_text(text, anchors):
    placed = [place(each.timing, None).anchor for each in read_claim(text)]
    found = [anchor and anchor.to_json() for anchor in placed]
    assert [each and (each["kind"], each["start"], each["end"]) for each in found] == anchors


def test_an_expression_takes_its_clauses_tense():
    line = date_text("I swam on Thursday and I will run on Monday.", TODAY, Conventions())
    assert [each["start"] for each in line["expressions"]] == ["2026-10-08", "2026-10-19"]
    assert line["anchor"]["start"] == "2026-10-08"


def test_another_language_keeps_its_text_and_iso_date():
    [statement] = read("Ich bin am 2026-03-02 nach Berlin gezogen.")
    assert statement.text == "Ich bin am 2026-03-02 nach Berlin gezogen."
    assert start(statement) == "2026-03-02"


@pytest.mark.parametrize(
    "text", ["The meeting on Friday was cancelled.", "I was going to call Tom yesterday."]
)
def test_the_day_for_which_something_was_planned_dates_no_act(text):
    assert not any(map(start, read(text)))


def test_a_present_verb_after_a_past_one_is_a_fact_of_its_own():
    found = read("Dana moved to Oslo last week and works at Nordea now.")
    assert [each.slot.value for each in found if each.slot] == ["Oslo", "Nordea"]
