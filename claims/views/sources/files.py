"""The list of files, and what the owner can do about one."""

from functools import partial

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from claims.dating.said import Said
from claims.errors import InputError
from claims.ingest import watch
from claims.ingest.files import missing
from claims.ingest.holding import held_by
from claims.ingest.redate import redate
from claims.models import Source
from claims.views.answering import number, typed
from claims.views.sources.forms import DateForm

PAGE_OF_FILES = 50

TROUBLED = Q(state=Source.State.FAILED) | (Q(state=Source.State.DONE) & ~Q(problems=[]))
UNDATED = Q(undated=True, said="")
_VIEWS = {
    "all": Q(),
    "waiting": Q(state=Source.State.PENDING),
    "problems": TROUBLED,
    "missing": missing.UNDECIDED,
    "undated": UNDATED,
    "skipped": Q(state=Source.State.SKIPPED),
}


@require_safe
def files(request: HttpRequest) -> HttpResponse:
    show, text = typed(request, "show") or "all", typed(request, "text")[:500]
    if show not in _VIEWS:
        raise InputError(f"show must be one of {', '.join(_VIEWS)}.")
    missing.notice_missing_notes()
    found = newest_first(_VIEWS[show]).filter(path__icontains=text)
    listed = Paginator(found, PAGE_OF_FILES).get_page(typed(request, "page"))
    context = {"listed": listed, "show": show, "text": text, "views": list(_VIEWS)}
    return render(request, "claims/sources/files.html", context)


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
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    if source := Source.objects.filter(pk=pk).first():
        watch.dismiss(source)
    return redirect("sources")


@require_POST
def settle_missing(request: HttpRequest) -> HttpResponse:
    """Keep or withdraw one missing note. With none named, keep all."""
    if pk := number(request, "withdraw"):
        missing.withdraw_notes([get_object_or_404(Source, pk=pk)])
    elif pk := number(request, "keep"):
        missing.keep(Source.objects.filter(pk=pk))
    else:
        missing.keep(missing.missing_notes())
    return redirect("sources")


@require_http_methods(["GET", "HEAD", "POST"])
def date(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    form = DateForm(
        request.POST if request.method == "POST" else None, initial={"said": source.said}
    )
    if form.submit(partial(_set_date, source)):
        return redirect("sources")
    opening = held_by([pk]).order_by("position").values_list("text", flat=True).first()
    context = {"source": source, "form": form, "opening": opening}
    return render(request, "claims/sources/date.html", context, status=400 if form.errors else 200)


def _set_date(source: Source, said: Said) -> None:
    redate([source], said_at=said)


def newest_first(condition: Q) -> QuerySet[Source]:
    return Source.objects.filter(condition).order_by("-mtime_ns", "path")
