"""The sources page: name folders, drop files, watch them being read, and see what failed."""

from pathlib import Path
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from claims.errors import InputError
from claims.ingest import watch
from claims.models import Folder, Job, Project, Source
from claims.query.listing.coverage import store_coverage
from claims.rulings.renames import exclude_project
from claims.sources.limits import MB, in_megabytes
from claims.views.answering import number, typed

MOST_UPLOAD_BYTES = 500 * MB
MOST_UPLOAD_FILES = 100  # Django's own limit on one request
TROUBLES_SHOWN = 5
PAGE_OF_FILES = 50

_TROUBLED = Q(state=Source.State.FAILED) | (Q(state=Source.State.DONE) & ~Q(problems=[]))
_VIEWS = {
    "all": Q(),
    "waiting": Q(state=Source.State.PENDING),
    "problems": _TROUBLED,
    "skipped": Q(state=Source.State.SKIPPED),
}


@require_safe
def sources(request: HttpRequest) -> HttpResponse:
    return _show(request)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Polled. It swaps nothing while nothing changes, so that the keyboard keeps its place."""
    context = _progress()
    if typed(request, "stamp") == context["stamp"]:
        return HttpResponse(status=204)
    return render(request, "claims/sources_progress.html", {**context, "polled": True})


@require_safe
def files(request: HttpRequest) -> HttpResponse:
    show, text = typed(request, "show") or "all", typed(request, "text")[:500]
    if show not in _VIEWS:
        raise InputError(f"show must be one of {', '.join(_VIEWS)}.")
    found = _newest_first(_VIEWS[show]).filter(path__icontains=text)
    listed = Paginator(found, PAGE_OF_FILES).get_page(typed(request, "page"))
    context = {"listed": listed, "show": show, "text": text, "views": list(_VIEWS)}
    return render(request, "claims/files.html", context)


@require_POST
def add_folder(request: HttpRequest) -> HttpResponse:
    try:
        watch.add_folder(typed(request, "path"))
    except InputError as error:
        return _show(request, str(error))
    return redirect("sources")


@require_POST
def remove_folder(request: HttpRequest, pk: int) -> HttpResponse:
    if folder := Folder.objects.filter(pk=pk).first():
        watch.remove_folder(folder)
    return redirect("sources")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    dropped = request.FILES.getlist("files")
    if not dropped:
        return _show(request, "Choose at least one file.")
    if sum(file.size or 0 for file in dropped) > MOST_UPLOAD_BYTES:
        return _show(request, _too_much())
    refused = []
    for file in dropped:
        try:
            watch.add_upload(file.name or "", file.chunks())
        except (InputError, OSError) as error:
            refused.append(f"{file.name} was not added: {error}")
    return _show(request, " ".join(refused)) if refused else redirect("sources")


@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    """One source, or with none named every one that failed or is stuck."""
    if pk := number(request, "source"):
        watch.retry_source(get_object_or_404(Source, pk=pk))
    else:
        states = [Source.State.FAILED, Source.State.PENDING]
        watch.read_again(Source.objects.filter(state__in=states))
    return redirect("sources")


@require_POST
def exclude(request: HttpRequest, pk: int) -> HttpResponse:
    exclude_project(get_object_or_404(Project, pk=pk), typed(request, "excluded") == "yes")
    return redirect(f"{reverse('sources')}#project-{pk}")


def _show(request: HttpRequest, error: str = "") -> HttpResponse:
    folders, offered = list(Folder.objects.order_by("path")), watch.claude_code_folder()
    watched = offered and any(offered.resolve().is_relative_to(Path(f.path)) for f in folders)
    context = {
        "error": error,
        "path": typed(request, "path") if error else "",
        "folders": folders,
        "claude_code": offered,
        "claude_code_watched": watched,
        "limit": MOST_UPLOAD_BYTES,
        "most_files": MOST_UPLOAD_FILES,
        "limit_in_words": in_megabytes(MOST_UPLOAD_BYTES),
        "too_much": _too_much(),
        **_progress(),
    }
    return render(request, "claims/sources.html", context, status=400 if error else 200)


def _progress() -> dict[str, Any]:
    states = {state: Count("pk", filter=Q(state=state)) for state in Source.State.values}
    counts = Source.objects.aggregate(
        **states, total=Count("pk"), troubled=Count("pk", filter=_TROUBLED), last=Max("read_at")
    )
    coverage, last = store_coverage(), counts.pop("last")
    job = Job.objects.filter(kind="read-sources").last() if counts["pending"] else None
    stopped = job.error if job and job.state == Job.State.FAILED else ""
    figures = [
        *counts.values(),
        coverage.active,
        int(last.timestamp()) if last else 0,
        len(stopped),
    ]
    return {
        "counts": counts,
        "finished": counts["total"] - counts["pending"],
        "coverage": coverage,
        "stopped": stopped,
        "troubled": _newest_first(_TROUBLED)[:TROUBLES_SHOWN],
        "projects": Project.objects.filter(merged_into=None).order_by("name"),
        "stamp": "-".join(map(str, figures)),
    }


def _newest_first(condition: Q) -> QuerySet[Source]:
    return Source.objects.filter(condition).order_by("-mtime_ns", "path")


def _too_much() -> str:
    return (
        f"One drop can hold {MOST_UPLOAD_FILES} files and {in_megabytes(MOST_UPLOAD_BYTES)}. "
        "For more, add the folder by its path."
    )
