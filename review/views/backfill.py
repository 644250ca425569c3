"""Starts the prose backfill under a worker, and shows how far it is."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from claims.consolidate.recasting import Recast
from claims.jobs import enqueue, workers_alive
from claims.jobs.kinds import EXTRACT
from claims.models import Job, Ruling, Run
from claims.models.overrides import Override
from claims.store.writing import writing
from review.models import Sample
from review.sampling import LARGEST_SIZE, USUAL_SIZE
from review.strata import default_run, runs, unreviewed

_KIND = "validity"


@require_http_methods(["GET", "HEAD", "POST"])
def backfill(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with writing():
            if not Job.objects.filter(kind=_KIND, state__in=Job.UNFINISHED).exists():
                enqueue(_KIND)
    context = backfill_context()
    if context["job"] and context["job"].finished:
        # The run has changed what there is to draw from, so the card beside this one is redrawn.
        context |= drawing_context()
        context |= {"fresh_run": context["default_run"], "out_of_band": True}
        context["sitting"] = Sample.objects.exists()
    return render(request, "review/backfill.html", context)


def drawing_context() -> dict[str, Any]:
    """What `review/drawing.html` needs."""
    context: dict[str, Any] = {
        "can_draw": unreviewed(None).exists(),
        "latest_run": runs().exclude(state=Run.State.ROLLED_BACK).first(),
        "default_run": default_run(),
        "size": USUAL_SIZE,
        "largest_size": LARGEST_SIZE,
    }
    if not context["can_draw"]:
        undating = Override.objects.filter(undone_at=None, becomes=Recast.UNDATED)
        context["rolled_back"] = (
            runs().filter(state=Run.State.ROLLED_BACK).exists() or undating.exists()
        )
        context["has_dates"] = Ruling.objects.exists()
    return context


def backfill_context() -> dict[str, Any]:
    job = Job.objects.filter(kind=_KIND).order_by("-pk").first()
    return {"job": job, "no_worker": job and not job.finished and not workers_alive(EXTRACT)}
