"""The parts of a card: its marked words, its time bar, and its forms as they open."""

import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.models import Claim
from claims.models.overrides import Override
from claims.rulings.corrections import Correction
from review.templatetags.reviewing import effect, with_cue
from review.time_bar import time_bar
from review.views.forms import CorrectionForm, RulingForm, filled
from tests.factories import event, state

TODAY = date(2026, 10, 14)


def claim(anchor=None, text="Sam called.", **fields):
    columns = {name: getattr(anchor, name) for name in anchor.to_json()} if anchor else {}
    return Claim(text=text, **columns, **fields)


def ended(anchor, sure_until, end, **fields):
    return replace(
        anchor, sure_until=date.fromisoformat(sure_until), end=date.fromisoformat(end), **fields
    )


@pytest.mark.parametrize(
    ("text", "cue", "html"),
    [
        ("In  May <b> left.", "in May", "<mark>In  May</mark> &lt;b&gt; left."),
        ("Maya left in May.", "May", "Maya left in <mark>May</mark>."),
        ("Sam left (3 May).", "(3 May)", "Sam left <mark>(3 May)</mark>."),
        ("<i>Sam</i> left.", "yesterday", "&lt;i&gt;Sam&lt;/i&gt; left."),
    ],
)
def test_the_time_phrase_is_marked_as_whole_words_and_the_rest_stays_text(text, cue, html):
    assert with_cue(claim(event("2026-05-03", cue=cue), text)) == html


def share(percentage):
    return float(percentage.removesuffix("%"))


@pytest.mark.parametrize(
    ("anchor", "names"),
    [
        (event("2026-10-06"), ["maybe", "sure"]),
        (event("2026-10-01", "2026-10-31"), ["maybe"]),
        (event("2026-10-06", mood=Mood.PLANNED), ["maybe"]),
        (state("2024-03-01", "2024-03-31"), ["maybe", "sure"]),
        (state("2026-10-06", basis=Basis.AS_OF), ["unknown", "maybe", "sure"]),
        (Anchor(Basis.STATED, Kind.EVENT, end=date(2026, 6, 7)), ["unknown", "maybe"]),
    ],
)
def test_the_bar_is_sure_only_of_what_the_anchor_is(anchor, names):
    assert [stretch.name for stretch in time_bar(anchor, TODAY, TODAY).stretches] == names


def test_yesterday_stands_one_day_before_the_day_that_it_was_said():
    bar = time_bar(event("2026-10-13"), TODAY, TODAY)  # the axis has eight days, from the 10th
    assert (bar.stretches[0].x, bar.stretches[0].width, bar.said) == ("37.50%", "12.50%", "56.25%")
    assert ("37.50%", "13 Oct") in bar.ticks


def test_any_anchor_fits_its_axis_with_a_few_ticks_in_order():
    chance = random.Random(1)
    for _ in range(300):
        start = TODAY + timedelta(chance.randint(-4000, 400))
        end = start + timedelta(chance.choice([0, 6, 30, 364, 3000]))
        anchor = chance.choice([event, state])(str(start), str(end))
        bar = time_bar(anchor, chance.choice([None, TODAY]), TODAY)
        for stretch in bar.stretches:
            assert 0 <= share(stretch.x) < share(stretch.x) + share(stretch.width) <= 100.02
        places = [share(x) for x, _ in bar.ticks]
        assert 1 <= len(places) <= 7 and places == sorted(places)


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_the_ends_of_the_calendar_have_a_bar(day):
    assert time_bar(event(day), None, TODAY).stretches[-1].name == "sure"


@pytest.mark.parametrize(
    ("anchor", "start", "end"),
    [
        (None, "", ""),
        (event("2026-10-06"), "2026-10-06", ""),
        (event("2024-03-01", "2024-03-31"), "March 2024", ""),
        (event("2026-10-10", "2026-10-11"), "2026-10-10..2026-10-11", ""),
        (Anchor(Basis.STATED, Kind.EVENT, end=date(2026, 6, 7)), "by 2026-06-07", ""),
        (state("2019-01-01", "2019-12-31"), "2019", ""),
        (ended(state("2019-05-02"), "2021-01-01", "2021-12-31"), "2019-05-02", "2021"),
        (
            ended(state("2019-05-02"), "2019-05-02", "2019-06-01", end_assumed=True),
            "2019-05-02",
            "",
        ),
    ],
)
def test_the_form_opens_with_dates_as_they_would_be_typed(anchor, start, end):
    opened = filled(claim(anchor))
    assert (opened.start, opened.end) == (start, end)


@pytest.mark.parametrize(
    ("text", "halves"),
    [
        (
            "The user left Acme and joined Kestrel.",
            ("The user left Acme.", "The user joined Kestrel."),
        ),
        ("The user met Ana and Bo, but Cy was away.", ("The user met Ana and Bo.", "Cy was away.")),
        ("The user rowed; James sailed.", ("The user rowed.", "James sailed.")),
        ("The user moved and his rent rose.", ("The user moved.", "His rent rose.")),
        ("Sam called.", ("Sam called.", "")),
    ],
)
def test_a_split_is_offered_at_the_sentences_joint(text, halves):
    assert filled(claim(text=text)).halves == halves


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ({}, Correction(kind=Kind.SPAN)),
        ({"end": ""}, Correction(kind=Kind.SPAN, end="")),
        ({"start": "2018"}, Correction(kind=Kind.SPAN, start="2018", end="2021")),
        (
            {"start": "Since 2018", "end": ""},
            Correction(kind=Kind.STATE, start="Since 2018", end=""),
        ),
        ({"undated": "1", "text": "Sam rang."}, Correction("Sam rang.")),
    ],
)
def test_a_date_that_was_left_alone_is_not_read_again(db, changed, expected):
    opened = {
        "start": "2019",
        "first_start": "2019",
        "end": "2021",
        "first_end": "2021",
        "kind": "span",
    }
    form = CorrectionForm(opened | changed)
    assert form.is_valid() and form.correction() == expected


def test_a_usual_reason_that_was_pressed_outranks_the_one_in_the_field():
    form = RulingForm(
        {"verdict": "reject", "reason": "dates something else", "usual_reason": "not a date"}
    )
    assert form.is_valid() and form.decision().reason == "not a date"


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        (
            {"rule": "in-year", "becomes": "undated"},
            "All anchors of the rule in-year (prose) are left undated",
        ),
        (
            {"rule": "in-year", "kind": "state", "pattern": "in YEAR", "becomes": "event"},
            "All “in YEAR” states of the rule in-year (prose) are read as events",
        ),
        ({"rule": "*", "becomes": "undated"}, "All anchors with the basis prose are left undated"),
    ],
)
def test_an_override_is_told_in_words(fields, told):
    assert effect(Override(basis="prose", **fields)) == told
