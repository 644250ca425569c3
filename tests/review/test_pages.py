"""Going through a sample and the doubts, and the verdict and the history afterwards."""

import json
from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string

from claims.consolidate.rebuild import consolidate
from claims.models import Claim, Ruling, Run
from claims.models.overrides import Override
from review.estimate import Estimate, Score, estimate
from review.intervals import BAR, wilson
from review.models import Sample
from review.sampling import draw_sample
from review.sitting import latest_sitting
from tests.claims.views.showing import HTMX, words
from tests.factories import event, seed_claim, seed_mention


def dated(**rules):
    """So many claims for each rule."""
    for rule, count in rules.items():
        for number in range(count):
            seed_mention(f"Sam saw {rule} island {number}.", event("2020-10-06", rule=rule))
    consolidate()


@pytest.fixture
def cards(db):
    """The ids of a sample's three claims, in its order."""
    dated(near=3)
    return list(draw_sample(None, 3).draws.order_by("position").values_list("claim_key", flat=True))


def judge(owner, key, verdict, place="sample", **fields):
    fields |= {"verdict": verdict, "place": place}
    return owner.post(f"/review/claims/{key}/ruling/", fields, headers=HTMX)


def marks():
    return [place.mark for place in latest_sitting().places]


def test_each_ruling_or_skip_brings_the_next_card_and_the_end_offers_the_skipped(owner, cards):
    second = judge(owner, cards[0], "confirm")
    assert (second.context["claim"].key, words(second.text)[:6]) == (cards[1], "2 of 3")
    third = owner.post(f"/review/draws/{latest_sitting().current.draw.pk}/skip/")
    assert (third.context["claim"].key, words(third.text)[:6]) == (cards[2], "3 of 3")
    end = words(judge(owner, cards[2], "reject").text)
    assert end.startswith("2 of 3 ruled on") and "Back to the 1 skipped" in end
    assert marks() == ["right", "skipped", "wrong"]
    back = owner.post(f"/review/samples/{Sample.objects.get().pk}/unskip/")
    assert back.context["claim"].key == cards[1]


def test_undo_takes_back_the_last_step_whichever_kind_it_was(owner, cards):
    judge(owner, cards[0], "reject")
    skipped = latest_sitting().current.draw.pk
    assert f'name="draw" value="{skipped}"' in owner.post(f"/review/draws/{skipped}/skip/").text
    undo = f"/review/rulings/{Ruling.objects.get().key}/undo/"
    assert (
        undo
        in owner.post(f"/review/samples/{Sample.objects.get().pk}/unskip/", {"draw": skipped}).text
    )
    again = owner.post(undo, {"place": "sample"}, headers=HTMX)
    assert (again.context["claim"].key, marks()) == (cards[0], ["waiting"] * 3)


def test_a_card_that_another_tab_ruled_on_says_so_and_keeps_that_ruling(owner, cards):
    judge(owner, cards[0], "reject")
    late = judge(owner, cards[0], "confirm", seen="as it was")
    assert (late.status_code, late.context["claim"].key) == (
        409,
        cards[1],
    ) and 'role="alert"' in late.text
    assert [ruling.verdict for ruling in Ruling.objects.all()] == ["reject"]


def test_no_claim_at_all_counts_as_wrong_and_a_rewording_leaves_the_card_to_judge(cards, rule):
    rule(cards[0], "discard")
    rule(cards[1], "correct", text="Sam saw a reef.")
    assert marks() == ["wrong", "waiting", "waiting"]
    assert (estimate(None).overall.ruled, estimate(None).overall.right) == (1, 0)


def test_a_claim_whose_rule_was_rolled_back_leaves_the_sample(owner, cards):
    judge(owner, cards[0], "confirm")
    owner.post("/review/rules/roll-back/", {"basis": "stated", "rule": "near"})
    assert marks() == ["right"]
    assert (
        "All anchors of the rule near (stated) are left undated"
        in owner.get("/review/verdict/").text
    )
    undone = owner.post(f"/review/overrides/{Override.objects.get().key}/undo/", {"run": "all"})
    assert (undone.url, marks()) == ("/review/verdict/?run=all", ["right", "waiting", "waiting"])


def test_a_changed_mind_counts_once_as_it_was_left(cards, rule, command):
    rule(cards[0], "confirm")
    rule(cards[0], "correct", when="2020-10-07", replace=True)
    assert (estimate(None).overall.ruled, estimate(None).overall.right) == (1, 0)
    [case] = command("cases", "--json").json["cases"]
    assert (case["proposed"]["start"], case["anchor"]["start"]) == ("2020-10-06", "2020-10-07")
    assert (case["right"], case["drawn"]) == (False, True)


def test_the_verdict_weighs_rules_by_size_and_says_nothing_of_those_not_seen(owner, rule):
    dated(near=6, far=2, lone=1)
    drawn = Claim.objects.filter(key__in=draw_sample(None, 3).draws.values("claim_key"))
    rule(drawn.get(rule="near"), "confirm")
    rule(drawn.get(rule="far"), "reject")
    found = estimate(None)
    assert (found.overall.precision.share, found.unseen, found.wrong[0]) == (0.75, 1, 1)
    assert [name for _, name in found.rules] == ["far", "near", "lone"]
    shown = words(owner.get("/review/verdict/").text)
    assert "75% right" in shown and "You found 1 of 2 right" in shown
    assert "About 1 of the dates that you have not seen is wrong" in shown
    assert "Nothing can be said yet of 1 date" in shown


def test_every_claim_of_a_rule_has_the_same_chance_of_being_drawn(db):
    dated(near=6)
    counts = dict.fromkeys(Claim.objects.values_list("key", flat=True), 0)
    for seed in range(60):
        for draw in draw_sample(None, 2, seed).draws.all():
            counts[draw.claim_key] += 1
    assert sum(counts.values()) == 120 and all(10 <= count <= 30 for count in counts.values())


def test_drawing_more_stays_with_what_the_sample_was_drawn_from(owner):
    dated(near=2)
    judge(owner, draw_sample(None, 1).draws.get().claim_key, "confirm")
    assert '<input type="hidden" name="run" value="all">' in owner.get("/review/").text


@pytest.mark.parametrize(
    ("path", "fields", "status", "cause"),
    [
        ("samples/", {"size": "0"}, 400, "from 1 to 1,000 claims, not 0"),
        ("samples/", {"seed": "lucky"}, 400, "seed must be a whole number"),
        ("samples/", {"run": "gone"}, 404, "no run 'gone'"),
        ("runs/gone/", {"state": "burnt"}, 400, "cannot be 'burnt'"),
        ("rules/roll-back/", {"basis": "owner", "rule": "*"}, 400, "No rule has the basis 'owner'"),
        ("offers/gone/", {}, 409, "no longer stands"),
        ("rulings/gone/undo/", {}, 404, "no ruling 'gone'"),
        ("claims/c_0/ruling/", {"verdict": "confirm"}, 404, "c_0"),
    ],
)
def test_a_stale_or_mistyped_form_names_its_cause(owner, path, fields, status, cause):
    answer = owner.post(f"/review/{path}", fields, headers=HTMX)
    assert (answer.status_code, cause in answer.text) == (status, True)
    assert not (Sample.objects.exists() or Override.objects.exists())


def test_a_skipped_doubt_waits_while_the_next_is_settled(owner):
    keys = [seed_claim(f"Sam left on 0{n}/04.", said_at=f"2020-10-0{n}").key for n in (3, 2, 1)]
    Claim.objects.update(doubt="It may be day first or month first.")
    assert owner.get("/review/doubts/?at=1", headers=HTMX).context["claim"].key == keys[1]
    following = judge(owner, keys[1], "correct", "doubts", at=1, start="2020-04-02")
    assert (following.context["claim"].key, words(following.text)[:6]) == (keys[2], "2 of 2")
    assert "Back to the 2 skipped" in owner.get("/review/doubts/?at=2").text


def test_a_claim_that_is_ruled_away_in_place_can_be_brought_back_there(owner, cards):
    gone = judge(owner, cards[0], "discard", place="")
    undo = f"/review/rulings/{Ruling.objects.get().key}/undo/"
    assert "No claim at all" in gone.text and undo in gone.text
    assert owner.post(undo, headers=HTMX).context["claim"].key == cards[0]


def test_the_history_has_before_and_after_and_an_undo_as_its_own_entry(
    owner, cards, rule, settings
):
    settings.MEMORYWEB_TZ = "Asia/Tokyo"
    made = rule(cards[0], "correct", when="2019", reason="<b>too late").json()
    Ruling.objects.update(ruled_at=datetime(2020, 1, 31, 20, tzinfo=UTC))
    [case] = map(json.loads, owner.get("/review/history/cases.jsonl").text.splitlines())
    assert (case["id"], case["reason"]) == (cards[0], "<b>too late")
    shown = words(owner.post(f"/review/rulings/{made['id']}/undo/", follow=True).text)
    assert shown.index("Undo: corrected") < shown.index(
        "Corrected 1 Feb 2020, 05:00 · drawn · “<b>too late” · since undone"
    )
    assert "Before: happened on Tue 6 Oct 2020 After: happened some time in 2019" in shown
    assert owner.get("/review/history/cases.jsonl").text == ""


def test_a_runs_day_is_the_owners(owner, settings):
    settings.MEMORYWEB_TZ = "Asia/Tokyo"
    Run.objects.create(key="late", rules_version="1")
    Run.objects.update(started_at=datetime(2020, 1, 31, 20, tzinfo=UTC))
    assert "The backfill of 1 Feb 2020" in owner.get("/review/verdict/?run=late").text


@pytest.mark.parametrize(
    ("right", "ruled", "told"),
    [
        (9, 10, "too few rulings to tell"),
        (36, 40, "so near 90% that a thousand more"),
        (30, 30, "About 5 more rulings would settle"),
        (40, 40, "precision is at least 90%"),
        (10, 30, "precision is below 90%"),
    ],
)
def test_the_verdict_claims_no_more_than_its_interval(right, ruled, told):
    score = Score(900, ruled, right, 900 - ruled, wilson(right / ruled, ruled))
    found = Estimate(None, score, {}, 0, 0, None)
    assert told in words(
        render_to_string("review/verdict/estimate.html", {"estimate": found, "bar": BAR})
    )
