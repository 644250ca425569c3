"""The Recall pages: sessions with their plots, the ledger, the levers and the kill switch."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from claims.errors import NotFoundError
from claims.models import Preferences
from claims.models.prices import dollars
from claims.views.answering import typed
from memoryweb.gateway.levers import Lever
from memoryweb.gateway.models import Exchange, KillSwitch, Tenant
from memoryweb.gateway.plots import context_plot, savings_plot, signed
from memoryweb.gateway.recall import RELAID

_PAGE = 50
_TOTALS = {
    "requests": Count("pk"),
    "relaid": Count("pk", filter=Q(outcome__in=RELAID)),
    "unpriced": Count("pk", filter=Q(cost=None)),
    "spent": Sum("cost", default=0),
    "saved": Sum("net", default=0),
}


@require_safe
def sessions(request: HttpRequest) -> HttpResponse:
    rows = Exchange.objects.exclude(session="").values("tenant", "session")
    newest = rows.annotate(last=Max("at"), **_TOTALS).order_by("-last")
    listed = Paginator(newest, _PAGE).get_page(typed(request, "page"))
    context = {
        "listed": listed,
        "sessions": [_in_dollars(totals) for totals in listed],
        "tenants": Tenant.objects.order_by("name"),
        "levers": [*map(str, Lever)],
        "killed": KillSwitch.objects.exists(),
    }
    return _render(request, "gateway/sessions.html", context)


@require_safe
def session(request: HttpRequest, tenant: str, name: str) -> HttpResponse:
    own = Exchange.objects.filter(tenant=tenant, session=name).order_by("pk")
    if not (rows := list(own)):
        raise NotFoundError("The gateway has seen no such session.")
    # Subagents and side calls share the session. The context that grows is its longest thread's.
    ((root, _),) = Counter(row.root for row in rows if not row.agent or rows[0].agent).most_common(
        1
    )
    main = [row for row in rows if row.root == root and row.prompt] or rows
    listed = Paginator(rows[::-1], _PAGE).get_page(typed(request, "page"))
    context = {
        "name": name,
        "tenant": tenant,
        "totals": _in_dollars(own.aggregate(**_TOTALS)),
        "context": context_plot(main),
        "savings": savings_plot(rows),
        "listed": listed,
        "rows": [(row, _priced(row)) for row in listed],
    }
    return _render(request, "gateway/session.html", context)


@require_POST
def set_levers(request: HttpRequest, pk: int) -> HttpResponse:
    ticked = frozenset(lever for lever in Lever if lever in request.POST.getlist("lever"))
    get_object_or_404(Tenant, pk=pk).set_levers(ticked)
    return redirect("recall")


@require_POST
def kill(request: HttpRequest) -> HttpResponse:
    KillSwitch.set(typed(request, "kill") == "yes")
    return redirect("recall")


def _in_dollars(totals: Mapping[str, Any]) -> dict[str, Any]:
    return {**totals, "spent": dollars(totals["spent"]), "saved": signed(totals["saved"])}


def _priced(row: Exchange) -> list[str]:
    amounts = (row.cost, row.cost_write_5m, row.cost_write_1h, row.net)
    return ["–" if amount is None else signed(amount) for amount in amounts]


def _render(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with timezone.override(Preferences.load().conventions.time_zone):
        return render(request, template, context)


urlpatterns = [
    path("", sessions, name="recall"),
    path("sessions/<str:tenant>/<str:name>/", session, name="recall-session"),
    path("tenants/<int:pk>/", set_levers, name="recall-levers"),
    path("kill/", kill, name="recall-kill"),
]
