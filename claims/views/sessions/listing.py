"""The coding sessions of a window, newest first."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.models.work import WorkSession
from claims.views.answering import typed
from claims.views.timeline.navigation import filter_choices, nearest_links, steps
from claims.views.timeline.selection import select
from claims.work.sessions import sessions

PAGE_OF_SESSIONS = 100


@require_safe
def session_list(request: HttpRequest) -> HttpResponse:
    selection = select(request, "page", page="sessions", filters=("project", "agent"), lenient=True)
    window, filters = selection.window, selection.filters
    found = sessions(window, filters.project, filters.agent)
    listed = Paginator(found[::-1], PAGE_OF_SESSIONS).get_page(typed(request, "page"))
    by_day = groupby(listed, lambda session: session.start.date())
    context = {
        "selection": selection,
        "listed": listed,
        "days": [(day, list(its)) for day, its in by_day],
        **steps(selection),
        **filter_choices(),
    }
    if not found:
        rows = WorkSession.objects.values_list("first", flat=True)
        earlier = rows.filter(first__lt=window.first).order_by("-first").first()
        later = rows.filter(first__gt=window.last).order_by("first").first()
        context["nearest"] = nearest_links(selection, (earlier, later))
    return render(request, "claims/sessions/list.html", context, status=selection.status)
