"""Forgetting: each page says what would go and what would stay, and its button forgets it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from claims.forget import imported, targets
from claims.forget import requests as forget
from claims.ingest.files.upgrade import outdated
from claims.ingest.uploads import shown_path
from claims.jobs import retry
from claims.models import Job, Project, Source
from claims.views.answering import typed, wants_fragment

_ASK_AND_DO = require_http_methods(["GET", "HEAD", "POST"])
_MOST_LISTED = 50


@_ASK_AND_DO
def claim(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        forget.forget_claim(key, everywhere=_everywhere(request))
        return redirect("forgetting")
    loss = targets.claim_loss(key, _everywhere(request))
    back = reverse("claim", args=[key]) if loss.claims else reverse("home")
    return _ask(request, "claim", loss, back)


@_ASK_AND_DO
def source(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Source, pk=pk)
    sources = targets.with_subagents([found])
    if request.method == "POST":
        forget.forget_sources(sources, everywhere=_everywhere(request))
        return redirect("forgetting")
    loss = targets.of_sources(sources, _everywhere(request)).loss()
    return _ask(request, "source", loss, reverse("sources-files"), shown_path(found))


@_ASK_AND_DO
def project(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Project, pk=pk)
    found = found.merged_into or found
    if request.method == "POST":
        forget.forget_project(found)
        return redirect("forgetting")
    back, name = reverse("project", args=[found.pk]), f"{found.name} ({found.root})"
    return _ask(request, "project", targets.of_project(found).loss(), back, name)


@_ASK_AND_DO
def from_import(request: HttpRequest) -> HttpResponse:
    if typed(request, "decline") and request.method == "POST":
        imported.decline()
    if (loss := imported.waiting()) is None:
        return redirect("sources")
    if request.method == "POST":
        imported.agree()
        return redirect("forgetting")
    return _ask(request, "import", loss, reverse("sources"))


@_ASK_AND_DO
def forgetting(request: HttpRequest) -> HttpResponse:
    """How far the jobs are. A job that is done may already have been deleted by the next."""
    jobs = Job.objects.filter(kind="forget").order_by("pk")
    owed = jobs.exclude(state=Job.State.DONE)
    if request.method == "POST":
        for job in owed.exclude(state__in=Job.UNFINISHED):
            retry(job)
        return redirect("forgetting")
    last = jobs.last()
    staying = Source.objects.filter(
        pk__in=last.args.get("stays", [])[:_MOST_LISTED] if last else []
    )
    template = "state" if wants_fragment(request) else "page"
    context = {"job": owed.first(), "staying": staying, "out_of_reach": forget.OUT_OF_REACH}
    return render(request, f"claims/forget/{template}.html", context)


def _everywhere(request: HttpRequest) -> bool:
    return typed(request, "everywhere") == "yes"


def _ask(
    request: HttpRequest, what: str, loss: targets.Loss, back: str, name: str = ""
) -> HttpResponse:
    heading = f"Forget this {what}{' everywhere' * _everywhere(request)}?"
    context = {
        "what": what,
        "heading": "Forget what the other store forgot?" if what == "import" else heading,
        "loss": loss,
        "back": back,
        "name": name,
        "everywhere": _everywhere(request),
        "unread": Source.objects.filter(state=Source.State.PENDING).count() + outdated().count(),
        "out_of_reach": forget.OUT_OF_REACH,
    }
    return render(request, "claims/forget/confirm.html", context)
