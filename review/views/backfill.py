"""Starts the prose backfill under a worker, and shows how far it is."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from claims.jobs import enqueue, workers_alive
from claims.jobs.kinds import EXTRACT
from claims.models import Job
from claims.store.writing import writing
from review.strata import default_run

_KIND = "validity"


@require_http_methods(["GET", "HEAD", "POST"])
def backfill(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with writing():
            if not Job.objects.filter(kind=_KIND, state__in=Job.UNFINISHED).exists():
                enqueue(_KIND)
    context = backfill_context()
    if context["job"] and context["job"].finished:
        context["fresh_run"] = default_run()
    return render(request, "review/backfill.html", context)


def backfill_context() -> dict[str, Any]:
    job = Job.objects.filter(kind=_KIND).order_by("-pk").first()
    return {"job": job, "no_worker": job and not job.finished and not workers_alive(EXTRACT)}
