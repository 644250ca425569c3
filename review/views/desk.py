"""The two queues: a sample's cards, and what needs a person."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from claims.models import Claim
from claims.models.overrides import Override
from claims.rulings import detached
from claims.rulings.record import undo
from claims.rulings.snapshots import Snapshot
from claims.views.answering import number, typed, wants_fragment
from claims.views.claim import claim_context
from review import sitting as sittings
from review.offers import offers
from review.sampling import USUAL_SIZE, draw_sample
from review.strata import chosen_run
from review.views.backfill import backfill_context, drawing_context

_MOST_DETACHED = 20


@require_safe
def review(request: HttpRequest) -> HttpResponse:
    context = {
        **sample_context(),
        **backfill_context(),
        "offers": offers(),
        "applied": Override.objects.filter(key=typed(request, "applied"), undone_at=None).first(),
        "during": typed(request, "during"),
        **drawing_context(),
    }
    return render(request, "review/review.html", context)


def sample_context() -> dict[str, Any]:
    """What `review/sample.html` needs."""
    sitting = sittings.latest_sitting()
    context = {"place": "sample", "sitting": sitting if sitting and sitting.total else None}
    current = sitting and sitting.current
    claim = Claim.objects.filter(key=current.claim_id).first() if current else None
    return {**context, **claim_context(claim)} if claim else context


@require_POST
def draw(request: HttpRequest) -> HttpResponse:
    size = number(request, "size") if typed(request, "size") else USUAL_SIZE
    seed = number(request, "seed") if typed(request, "seed") else None
    draw_sample(chosen_run(typed(request, "run")), size, seed)
    return redirect("review")


@require_POST
def skip(request: HttpRequest, draw: int) -> HttpResponse:
    sittings.skip(draw)
    return render(request, "review/sample.html", sample_context())


@require_POST
def unskip(request: HttpRequest, sample: int) -> HttpResponse:
    sittings.unskip(sample, number(request, "draw"))
    return render(request, "review/sample.html", sample_context())


def doubted() -> QuerySet[Claim]:
    return Claim.objects.exclude(doubt="").order_by("-said_order")


@require_safe
def doubts(request: HttpRequest) -> HttpResponse:
    context = doubts_context(number(request, "at"))
    if wants_fragment(request):
        return render(request, "review/doubt.html", context)
    context["detached"] = [
        (ruling, Snapshot.from_json(ruling.before), detached.heirs_of(ruling))
        for ruling in detached.detached_rulings()[:_MOST_DETACHED]
    ]
    return render(request, "review/doubts.html", context)


def doubts_context(at: int) -> dict[str, Any]:
    """What `review/doubt.html` needs. `at` counts those that were skipped."""
    claim = doubted()[at : at + 1].first()
    context = {"place": "doubts", "at": at, "count": doubted().count()}
    return {**context, **claim_context(claim)} if claim else context


@require_POST
def settle_detached(request: HttpRequest, key: str) -> HttpResponse:
    if claim := typed(request, "claim"):
        detached.move(key, claim)
    else:
        undo(key, "Its claim is gone.")
    return redirect("review-doubts")
