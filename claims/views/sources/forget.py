"""Forgetting: each page says what would go, and its button forgets it."""

from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from claims.forget import requests as forget
from claims.ingest.uploads import is_upload
from claims.jobs import retry
from claims.models import Job, Project, Source
from claims.views.answering import wants_fragment

_ASK_AND_DO = require_http_methods(["GET", "HEAD", "POST"])


@_ASK_AND_DO
def claim(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        forget.forget_claim(key)
        return redirect("forgetting")
    loss = forget.claim_loss(key)
    back = reverse("claim", args=[key]) if loss.claims else reverse("home")
    return _ask(request, "claim", loss, back)


@_ASK_AND_DO
def source(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Source, pk=pk)
    sources = forget.with_subagents([found])
    if request.method == "POST":
        forget.forget_sources(sources)
        return redirect("forgetting")
    name = Path(found.path).name if is_upload(found) else found.path
    return _ask(request, "source", forget.sources_loss(sources), reverse("sources-files"), name)


@_ASK_AND_DO
def project(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Project, pk=pk)
    found = found.merged_into or found
    if request.method == "POST":
        forget.forget_project(found)
        return redirect("forgetting")
    back, name = reverse("project", args=[found.pk]), f"{found.name} ({found.root})"
    return _ask(request, "project", forget.project_loss(found), back, name)


@_ASK_AND_DO
def forgetting(request: HttpRequest) -> HttpResponse:
    """How far the jobs are. A job that is done may already have been deleted by the next."""
    owed = Job.objects.filter(kind="forget").exclude(state=Job.State.DONE).order_by("pk")
    if request.method == "POST":
        for job in owed.exclude(state__in=Job.UNFINISHED):
            retry(job)
        return redirect("forgetting")
    template = "forgetting_state" if wants_fragment(request) else "forgetting"
    context = {"job": owed.first(), "out_of_reach": forget.OUT_OF_REACH}
    return render(request, f"claims/{template}.html", context)


def _ask(
    request: HttpRequest, what: str, loss: forget.Loss, back: str, name: str = ""
) -> HttpResponse:
    context: dict[str, Any] = {"what": what, "loss": loss, "back": back, "name": name}
    return render(request, "claims/forget.html", {**context, "out_of_reach": forget.OUT_OF_REACH})
