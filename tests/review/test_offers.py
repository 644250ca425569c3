"""Rulings that agree change a rule; a run or a rule can be rolled back."""

import json

from claims.models import Claim
from claims.models.overrides import Override
from claims.rulings.rule_decisions import undo_override
from review.offers import accept, decline, offers
from tests.factories import claim


def flip(rule, *words):
    for word in words:
        assert rule(claim(word), "correct", kind="event").status_code == 200


def test_agreement_is_offered_applied_and_undone(older_store, rule):
    flip(rule, "manali", "statistics")
    assert offers() == []
    flip(rule, "repainted", "marathon")
    rule(claim("wrist"), "confirm")
    (offer,) = offers()
    assert (offer.grounds, offer.count) == ("4 of 5 “in <year>” states were changed to events", 7)

    made = accept(offer.key)
    assert accept(offer.key) == made
    lisbon = claim("lisbon").anchor
    assert (lisbon.kind, str(lisbon.start), str(lisbon.end)) == (
        "event",
        "2017-01-01",
        "2017-12-31",
    )
    assert claim("wrist").kind == claim("postgres").kind == "state"

    undo_override(made.key)
    assert (claim("lisbon").kind, claim("manali").kind) == ("state", "event")


def test_a_declined_offer_returns_only_with_more_evidence(older_store, rule):
    flip(rule, "manali", "statistics", "repainted")
    decline(offers()[0].key)
    assert offers() == []
    flip(rule, "marathon")
    assert len(offers()) == 1


def test_an_accepted_offer_binds_later_backfills(rule, command, tmp_path):
    def backfill(*texts):
        (tmp_path / "in.jsonl").write_text("\n".join(json.dumps({"text": t}) for t in texts))
        assert command("import", tmp_path / "in.jsonl").status == command("validity").status == 0

    places = ("Oslo", "Lima", "Cairo", "Hanoi")
    backfill(*(f"The user visited {place} in {2011 + n}." for n, place in enumerate(places)))
    for place in places[:3]:
        rule(claim(place.lower()), "reject")
    accept(offers()[0].key)
    backfill("The user visited Quito in 2020.", "The user visited Riga on 3 May 2021.")
    assert claim("hanoi").anchor is None and claim("quito").anchor is None
    assert claim("riga").anchor is not None


def test_rolling_back_a_run_spares_single_rulings_and_can_be_undone(older_store, rule, owner):
    rule(claim("passport"), "confirm")
    owner.post("/review/runs/demo/", {"state": "rolled-back"})
    assert [c.text for c in Claim.objects.exclude(basis="")] == [claim("passport").text]
    owner.post("/review/runs/demo/", {"state": "open"})
    assert not Claim.objects.filter(basis="").exists()


def test_rolling_back_a_rule_leaves_the_others(older_store, owner):
    owner.post("/review/rules/roll-back/", {"basis": "prose", "rule": "in-year-state"})
    assert Claim.objects.filter(basis="").count() == 12
    assert Override.objects.get().key in owner.get("/review/verdict/").text


def test_the_page_starts_the_backfill_which_mends_an_older_run(older_store, owner, run_jobs):
    assert "Starting" in owner.post("/review/backfill/").text
    assert "done" in [job.state for job in run_jobs() if job.kind == "validity"]
    assert claim("lisbon").kind == "event" and claim("middlemarch").start is None
    assert claim("quarterly").anchor is None and claim("bees").anchor is None
    assert "kept bees" in owner.get("/review/doubts/").text
