"""Stored claims are dated from their own text, or left alone."""

from pathlib import Path

import pytest

from claims.extract.backfill import date_claim
from claims.extract.backfill.screening import may_hold_a_date
from claims.extract.prose.vetoes import VETOES
from tests.claims.extract.backfill.cases import outcome, read_cases

CASES = list(read_cases(Path(__file__).with_name("sentences.txt")))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.text[:60])
def test_a_sentence_gets_its_label(case):
    assert outcome(case)[0] == case.label
    assert case.label == "-" or may_hold_a_date(case.text, case.said is not None)


@pytest.mark.parametrize("name", VETOES)
def test_the_date_of_something_else_dates_no_claim(name):
    assert date_claim(VETOES[name].example).anchor is None


def test_two_claims_in_one_sentence_are_left_to_the_owner():
    placed = date_claim("The user moved to Porto in 2018 and has worked at Farfetch since 2021.")
    assert placed.anchor is None and "more than one claim" in placed.doubt
