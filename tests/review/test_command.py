"""`memoryweb rule`."""

import pytest

from claims.models import Claim, Ruling
from tests.factories import event, seed_claim


@pytest.fixture
def rule(command):
    key = seed_claim("Sam rowed.", event("2020-10-06"), said_at="2020-10-08").key
    return lambda *arguments: command("rule", key, *arguments)


def test_it_shows_the_claim_as_it_now_stands_and_a_repeat_adds_nothing(rule):
    first, again = (rule("correct", "--when", "since March 2019").out for _ in range(2))
    told = (
        f"correct.\n{Claim.objects.get().key}  Sam rowed.\n  has held since March 2019 (active)\n"
    )
    assert (first, again, Ruling.objects.count()) == (
        f"Recorded: {told}",
        f"Already recorded: {told}",
        1,
    )


def test_another_verdict_needs_replace_and_undo_goes_back_one_step(rule):
    rule("confirm")
    refused = rule("reject")
    assert (refused.status, Claim.objects.get().verdict) == (
        1,
        "confirm",
    ) and "replace" in refused.err
    assert rule("reject", "--replace").out.endswith("undated (active)\n")
    assert rule("undo", "--json").json["claims"][0]["verdict"] == "confirm"


def test_a_start_an_end_a_kind_and_a_mood_each_reach_the_anchor(rule):
    flags = "--kind", "span", "--mood", "planned", "--start", "2020-11-02", "--end", "2020-11-06"
    anchor = rule("correct", *flags, "--json").json["claims"][0]["anchor"]
    assert tuple(anchor[name] for name in ("kind", "mood", "start", "end")) == flags[1::2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("correct", "needs a new text, kind, mood or date"),
        ("confirm --when 2019", "goes with 'correct'"),
        ("split --part One.", "from 2 to 8 parts"),
        ("correct --start 2021 --end 2019", "end"),
        ("reopen", "not retired"),
    ],
)
def test_a_wrong_ruling_names_its_cause_and_records_nothing(rule, arguments, cause):
    ran = rule(*arguments.split())
    assert (ran.status, cause in ran.err, Ruling.objects.count()) == (2, True, 0)
