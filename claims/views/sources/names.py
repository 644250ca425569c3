"""Rename and merge projects and subjects."""

from functools import partial

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from claims.models import Alias, Project, Subject
from claims.rulings import renames
from claims.views.answering import typed
from claims.views.sources.forms import MergeProjectForm, MergeSubjectForm, OneField, RenameForm

PAGE_OF_SUBJECTS = 50
_SUGGESTIONS = 12
_DONE = {"renamed": "Renamed.", "merged": "Merged."}


@require_safe
def names(request: HttpRequest) -> HttpResponse:
    text = typed(request, "text")
    subjects = _subjects_like(text).annotate(count=Count("namings")).filter(count__gt=0)
    listed = Paginator(subjects.order_by("-count", "name"), PAGE_OF_SUBJECTS)
    context = {
        "projects": _projects().annotate(count=Count("claims")),
        "listed": listed.get_page(typed(request, "page")),
        "text": text,
        "notice": _DONE.get(typed(request, "done")),
    }
    return render(request, "claims/names/page.html", context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    subjects = _subjects_like(typed(request, "subject")).order_by("name")[:_SUGGESTIONS]
    return render(request, "claims/names/suggestions.html", {"subjects": subjects})


@require_http_methods(["GET", "HEAD", "POST"])
def project(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Project, pk=pk)
    if found.merged_into_id:
        return redirect("project", found.merged_into_id)
    others, merging = _projects().exclude(pk=pk), "into" in request.POST
    merge = MergeProjectForm(others, request.POST if merging else None)
    rename = _rename_form(request, found.name, merging)
    if merge.submit(lambda keep: renames.merge_projects(keep, found)):
        return _done("merged")
    if rename.submit(partial(renames.rename_project, found)):
        return _done("renamed")
    return _page(request, "project", rename, merge, project=found, others=others)


@require_http_methods(["GET", "HEAD", "POST"])
def subject(request: HttpRequest, pk: int) -> HttpResponse:
    found, merging = get_object_or_404(Subject, pk=pk), "subject" in request.POST
    merge = MergeSubjectForm(request.POST if merging else None)
    rename = _rename_form(request, found.name, merging)
    if merge.submit(lambda keep: renames.merge_subjects(keep, found)):
        return _done("merged")
    if rename.submit(partial(renames.rename_subject, found)):
        return _done("renamed")
    return _page(request, "subject", rename, merge, subject=found)


def _rename_form(request: HttpRequest, name: str, merging: bool) -> RenameForm:
    renaming = request.method == "POST" and not merging
    return RenameForm(request.POST if renaming else None, initial={"name": name})


def _page(
    request: HttpRequest, template: str, rename: OneField, merge: OneField, **context: object
) -> HttpResponse:
    status = next((form.status for form in (rename, merge) if form.errors), 200)
    context |= {"rename_form": rename, "merge_form": merge}
    return render(request, f"claims/names/{template}.html", context, status=status)


def _done(what: str) -> HttpResponse:
    return redirect(f"{reverse('names')}?done={what}")


def _projects() -> QuerySet[Project]:
    return Project.objects.filter(merged_into=None).order_by(Lower("name"), "root")


def _subjects_like(text: str) -> QuerySet[Subject]:
    if not text:
        return Subject.objects.all()
    aliases = Alias.objects.filter(name__icontains=text[: renames.LONGEST_NAME])
    return Subject.objects.filter(pk__in=aliases.values("subject"))
