"""Every ruling, latest first, with before and after."""

import json
from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from claims.models import Preferences, Ruling
from claims.models.overrides import Override
from claims.rulings.snapshots import Snapshot
from claims.views.answering import number
from review.history import cases

_PAGE = 50


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    rulings = Ruling.objects.select_related("undone_by", "undoes").order_by("-ruled_at", "-key")
    page = Paginator(rulings, _PAGE).get_page(number(request, "page") or 1)
    entries = [
        (ruling, Snapshot.from_json(ruling.before), [*map(Snapshot.from_json, ruling.after)])
        for ruling in page
    ]
    context = {"page": page, "entries": entries, "overrides": Override.objects.order_by("-made_at")}
    with timezone.override(ZoneInfo(Preferences.load().conventions.time_zone)):
        return render(request, "review/history.html", context)


@require_safe
def download_cases(request: HttpRequest) -> HttpResponse:
    lines = "".join(json.dumps(case) + "\n" for case in cases())
    saved_as = {"Content-Disposition": 'attachment; filename="memoryweb-cases.jsonl"'}
    return HttpResponse(lines, content_type="application/jsonl", headers=saved_as)
