"""The timeline's filters across all time. Unlike a window, this also finds undated claims."""

from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.query.filters import filtered
from claims.query.hits import to_hits
from claims.views.answering import number, wants_fragment
from claims.views.timeline.navigation import filter_choices
from claims.views.timeline.selection import select

PAGE = 50


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    selection, offset = select(request, "offset", lenient=True), number(request, "offset")
    claims = filtered(selection.filters)
    if not selection.narrowing:
        claims = claims.none()
    newest_first = claims.order_by(Coalesce("first", "said_on").desc(nulls_last=True), "-id")
    count = claims.count()
    context = {
        "selection": selection,
        "hits": to_hits(newest_first[offset : offset + PAGE]),
        "count": count,
        "following": offset + PAGE if offset + PAGE < count else 0,
        "all_time": True,
    }
    if wants_fragment(request):
        return render(request, "claims/search/claim_rows.html", context)
    return render(
        request, "claims/search/claims.html", context | filter_choices(), status=selection.status
    )
