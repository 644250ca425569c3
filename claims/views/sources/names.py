"""Rename and merge projects and subjects."""

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from claims.english.names import stem
from claims.errors import InputError, MemorywebError
from claims.models import Alias, Project, Subject
from claims.rulings import renames
from claims.views.answering import number, status_of, typed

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
    return render(request, "claims/names.html", context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    subjects = _subjects_like(typed(request, "subject")).order_by("name")[:_SUGGESTIONS]
    return render(request, "claims/suggestions.html", {"subjects": subjects})


@require_http_methods(["GET", "HEAD", "POST"])
def project(request: HttpRequest, pk: int) -> HttpResponse:
    found, error = get_object_or_404(Project, pk=pk), None
    if found.merged_into_id:
        return redirect("project", found.merged_into_id)
    others = _projects().exclude(pk=pk)
    if request.method == "POST":
        try:
            if "into" not in request.POST:
                renames.rename_project(found, typed(request, "name"))
                return _done("renamed")
            if not (keep := others.filter(pk=number(request, "into")).first()):
                raise InputError("Choose the project to merge this one into.")
            renames.merge_projects(keep, found)
            return _done("merged")
        except MemorywebError as refusal:
            error = refusal
    context = {"project": found, "others": others, "error": error}
    return render(
        request, "claims/project.html", context, status=status_of(error) if error else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def subject(request: HttpRequest, pk: int) -> HttpResponse:
    found, error = get_object_or_404(Subject, pk=pk), None
    if request.method == "POST":
        try:
            if "subject" not in request.POST:
                renames.rename_subject(found, typed(request, "name"))
                return _done("renamed")
            renames.merge_subjects(_subject_named(typed(request, "subject")), found)
            return _done("merged")
        except MemorywebError as refusal:
            error = refusal
    context = {"subject": found, "error": error}
    return render(
        request, "claims/subject.html", context, status=status_of(error) if error else 200
    )


def _done(what: str) -> HttpResponse:
    return redirect(f"{reverse('names')}?done={what}")


def _projects() -> QuerySet[Project]:
    return Project.objects.filter(merged_into=None).order_by(Lower("name"))


def _subjects_like(text: str) -> QuerySet[Subject]:
    if not text:
        return Subject.objects.all()
    aliases = Alias.objects.filter(name__icontains=text[: renames.LONGEST_NAME])
    return Subject.objects.filter(pk__in=aliases.values("subject"))


def _subject_named(name: str) -> Subject:
    alias = Alias.objects.filter(name=name).first() or Alias.objects.filter(stem=stem(name)).first()
    if alias is None:
        raise InputError(f"There is no subject named {name[: renames.LONGEST_NAME]!r}.")
    return alias.subject
