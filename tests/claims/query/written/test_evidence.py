"""What a model is shown, and how it is cut into requests."""

from dataclasses import replace
from datetime import date

import pytest

from claims.query.listing.pages import day_of
from claims.query.result import Answer, Passage, Result
from claims.query.written import evidence
from claims.query.written.evidence import Evidence, has_evidence, known_day
from tests.claims.query.written.test_checking import TODAY, hit
from tests.factories import event

NOTHING = Result(None, None, (), ())


def began(*counts, project=""):
    """So many claims on each day from 1 October."""
    return tuple(
        hit(f"c_{project}{day}_{n}", f"2020-10-{day:02}")._replace(project=project)
        for day, count in enumerate(counts, 1)
        for n in range(count)
    )


@pytest.mark.parametrize(
    ("counts", "sizes"),
    [
        ((2, 2), []),  # all fit in one request
        ((2, 2, 2), [4, 2]),
        ((3, 3), [3, 3]),  # a day is not split to fill a part
        ((9, 1), [4, 4, 2]),  # unless it is larger than one
    ],
)
def test_a_window_is_cut_into_parts_between_its_days(counts, sizes):
    claims = began(*counts)
    parts = Evidence("", TODAY, NOTHING, claims, most=4).parts
    assert [len(part) for part in parts] == sizes
    assert not parts or [one for part in parts for one in part] == list(claims)


def test_beyond_the_bound_each_day_and_project_keeps_a_share(monkeypatch):
    monkeypatch.setattr(evidence, "MOST_CLAIMS", 4)
    claims = (*began(9, 2, project="big"), *began(1, project="small"))
    kept = [(day_of(one).day, one.project) for one in evidence._thinned(claims, set())]
    assert sorted(kept) == [(1, "big"), (1, "small"), (2, "big"), (2, "big")]


def test_a_claim_that_the_result_holds_is_never_thinned_out(monkeypatch):
    monkeypatch.setattr(evidence, "MOST_CLAIMS", 2)
    claims = began(9, 9)
    assert claims[8] in evidence._thinned(claims, {claims[8].id})


def test_an_account_owes_every_day_but_a_topic_only_those_that_it_cites():
    claims = began(1, 1)
    account = replace(NOTHING, answer=Answer("", (claims[0].id,)))
    assert Evidence("", TODAY, account, claims).owed == list(claims)
    assert Evidence("", TODAY, replace(account, ranked_by="fused"), claims).owed == [claims[0]]


def test_a_passage_alone_is_evidence():
    quoted = Answer("", passages=(Passage("s", "1", TODAY, "owner", "It rained."),))
    assert has_evidence(replace(NOTHING, answer=quoted))
    assert not has_evidence(replace(NOTHING, answer=Answer("", found=False)))


def test_only_a_claim_of_one_day_has_a_known_day():
    one_day = hit(day="2020-10-06")
    some_week = one_day._replace(anchor=replace(event("2020-10-06"), end=date(2020, 10, 12)))
    assert (known_day(one_day), known_day(some_week)) == (date(2020, 10, 6), None)
    assert known_day(one_day._replace(anchor=None)) is None
