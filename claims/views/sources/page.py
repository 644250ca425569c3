"""The sources page: name folders, drop files, watch them being read, and see what failed."""

from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, Max, Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from claims.errors import InputError
from claims.ingest import git, watch
from claims.ingest.files.missing import UNDECIDED, notice_missing_notes
from claims.ingest.model.status import status
from claims.ingest.offers import offers
from claims.models import Folder, Job, Project, Source
from claims.query.listing.coverage import store_coverage
from claims.rulings.renames import exclude_project
from claims.sources.limits import in_megabytes
from claims.sources.places import find_places
from claims.views.answering import typed
from claims.views.sources.files import TROUBLED, UNDATED, newest_first
from claims.views.sources.forms import (
    MOST_UPLOAD_BYTES,
    MOST_UPLOAD_FILES,
    DropForm,
    FolderForm,
    ImportForm,
    OneField,
)

FILES_SHOWN = 5  # of each kind that needs attention


@require_safe
def sources(request: HttpRequest) -> HttpResponse:
    notice_missing_notes()
    return show(request)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Polled. It swaps nothing while nothing changes, so that the keyboard keeps its place."""
    context = _progress()
    if typed(request, "stamp") == context["stamp"]:
        return HttpResponse(status=204)
    return render(request, "claims/sources/progress.html", {**context, "polled": True})


@require_POST
def add_folder(request: HttpRequest) -> HttpResponse:
    form = FolderForm(request.POST)
    return redirect("sources") if form.submit(watch.add_folder) else show(request, folder_form=form)


@require_POST
def remove_folder(request: HttpRequest, pk: int) -> HttpResponse:
    if folder := Folder.objects.filter(pk=pk).first():
        watch.remove_folder(folder)
    return redirect("sources")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    form = DropForm(request.POST, request.FILES)
    return redirect("sources") if form.submit(_add_uploads) else show(request, drop_form=form)


def _add_uploads(files: "list[UploadedFile[bytes]]") -> None:
    refused = []
    for file in files:
        try:
            watch.add_upload(file.name or "", file.chunks())
        except (InputError, OSError) as error:
            refused.append(f"{file.name} was not added: {error}")
    if refused:
        raise InputError(" ".join(refused))


@require_POST
def exclude(request: HttpRequest, pk: int) -> HttpResponse:
    exclude_project(get_object_or_404(Project, pk=pk), typed(request, "excluded") == "yes")
    return redirect(f"{reverse('sources')}#project-{pk}")


@require_POST
def follow_git(request: HttpRequest, pk: int) -> HttpResponse:
    git.follow(get_object_or_404(Project, pk=pk), typed(request, "follow") == "yes")
    git.wake()
    return redirect(f"{reverse('sources')}#project-{pk}")


def show(request: HttpRequest, **refused: OneField) -> HttpResponse:
    """The page, with any form that was refused as it was filled in."""
    folders = list(Folder.objects.order_by("path"))
    context = {
        "folder_form": FolderForm(),
        "drop_form": DropForm(),
        "import_form": ImportForm(),
        **refused,
        "folders": folders,
        "status": status(),
        # The demo's store is no place for the owner's own sessions.
        "offers": [] if settings.MEMORYWEB_DEMO else offers(),
        "is_first_run": not (folders or Source.objects.exists()),
        "deleting": [p.agent for p in find_places() if p.agent and p.agent.deletion_setting],
        "most_files": MOST_UPLOAD_FILES,
        "limit_in_words": in_megabytes(MOST_UPLOAD_BYTES),
        **_progress(),
    }
    return render(request, "claims/sources/page.html", context, status=400 if refused else 200)


def _progress() -> dict[str, Any]:
    states = {state: Count("pk", filter=Q(state=state)) for state in Source.State.values}
    counts = Source.objects.aggregate(
        **states,
        total=Count("pk"),
        troubled=Count("pk", filter=TROUBLED),
        missing=Count("pk", filter=UNDECIDED),
        no_date=Count("pk", filter=UNDATED),
        last=Max("read_at"),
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
        "troubled": newest_first(TROUBLED)[:FILES_SHOWN],
        "missing": newest_first(UNDECIDED)[:FILES_SHOWN] if counts["missing"] else (),
        "undated": newest_first(UNDATED)[:FILES_SHOWN] if counts["no_date"] else (),
        "projects": Project.objects.select_related("merged_into").order_by(Lower("name"), "root"),
        "stamp": "-".join(map(str, figures)),
    }
