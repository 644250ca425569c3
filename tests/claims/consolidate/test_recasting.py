from dataclasses import replace
from datetime import date

import pytest

from claims.consolidate.recasting import Recast, cue_pattern, pattern_of, recast
from claims.consolidate.subjects import subjects_for
from claims.dating.anchor import Basis, Precision
from claims.models import Subject
from claims.store.writing import writing
from tests.factories import event, state

IN_2019 = replace(state("2019-01-01"), cue="in 2019")
IN_MAY = replace(state("2019-05-01"), precision=Precision.MONTH)


@pytest.mark.parametrize(
    ("anchor", "becomes", "said_on", "expected"),
    [
        (IN_2019, Recast.EVENT, None, "event 2019-01-01 2019-12-31"),
        (IN_2019, Recast.EVENT, date(2019, 6, 5), "event 2019-01-01 2019-06-05"),
        (IN_2019, Recast.DONE_BY, None, "event None 2019-12-31"),
        (IN_MAY, Recast.SPAN, None, "span 2019-05-01 2019-05-31"),
        (event("2019-05-03", "2019-05-09"), Recast.STATE, None, "state 2019-05-03 None"),
        (state("2019-05-03", basis=Basis.AS_OF), Recast.EVENT, None, "event None 2019-05-03"),
    ],
)
def test_the_same_days_are_read_another_way(anchor, becomes, said_on, expected):
    changed = recast(anchor, becomes, "", said_on)
    assert f"{changed.kind} {changed.start} {changed.end}" == expected


@pytest.mark.parametrize(
    ("cue", "pattern"),
    [
        ("In 2019", "in <year>"),
        ("since March 2024", "since <month>"),
        ("on 3rd of May", "on <date>"),
        ("last  Wednesday", "last <weekday>"),
        ("12 days ago", "<number> days ago"),
    ],
)
def test_a_cue_has_a_pattern_without_its_particulars(cue, pattern):
    assert cue_pattern(cue) == pattern


def test_an_anchor_with_no_cue_takes_the_one_phrase_with_its_year():
    assert pattern_of(state("2019-01-01"), "Born in 1990, interned in 2019.") == "in <year>"
    assert pattern_of(state("2019-01-01"), "Came in 2019 and left by May 2019.") == ""


@pytest.mark.django_db
@pytest.mark.parametrize(
    "batches", [[["Acme", "Acme Ltd"]], [["Acme"], ["Acme Ltd"]], [["Acme Ltd"], ["Acme"]]]
)
def test_the_fullest_spelling_names_a_subject_whichever_came_first(batches):
    with writing():
        found = {pk for batch in batches for pk in subjects_for(batch).values()}
    assert list(Subject.objects.values_list("pk", "name")) == [(*found, "Acme Ltd")]


@pytest.mark.parametrize(
    ("anchor", "becomes", "precision"),
    [
        (IN_2019, Recast.EVENT, "year"),
        (replace(state("2019-05-01"), cue="since May 2019"), Recast.SPAN, "month"),
        (replace(state("2019-05-01"), cue="on 1 May 2019"), Recast.EVENT, "day"),
        (replace(state("2019-01-01"), cue="on 2019-01-01"), Recast.EVENT, "day"),
    ],
)
def test_a_first_day_stands_for_its_period_only_if_the_cue_names_no_day(anchor, becomes, precision):
    assert recast(anchor, becomes, "", None).precision == precision


def test_an_end_that_was_only_assumed_is_not_among_the_days_named():
    lapsed = state("2019-05-03", end=date(2019, 5, 10), end_assumed=True)
    assert recast(lapsed, Recast.EVENT, "", None) == event("2019-05-03")
