"""One piece of work, and the owner's word on it: retitle, merge, split and hide."""

from typing import Any
from zoneinfo import ZoneInfo

from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dateformat import format as format_date
from django.utils.text import Truncator
from django.views.decorators.http import require_http_methods

from claims.dating.days import shifted
from claims.dating.window import Window
from claims.errors import InputError, NotFoundError
from claims.models import Turn
from claims.sources.turns import Role
from claims.views.answering import typed, wants_fragment
from claims.views.timeline.glance import glance
from claims.views.timeline.periods import week_of
from claims.views.timeline.selection import select
from claims.work import edits
from claims.work.pieces import Piece
from claims.work.report import piece, report
from claims.work.sessions import titles

_NEARBY = 30  # days
_MOST_OFFERED = 60
_ACTIONS = ("retitle", "merge", "split", "hide", "show")


@require_http_methods(["GET", "HEAD", "POST"])
def piece_page(request: HttpRequest, piece_id: str) -> HttpResponse:
    """Its own page or, for htmx, its controls within the timeline that the query describes."""
    selection, found = select(request), piece(piece_id)
    context: dict[str, Any] = {"selection": selection, "piece": found, "title": found.title}
    if request.method == "POST":
        if typed(request, "action") not in _ACTIONS:
            raise InputError(f"The action must be one of {', '.join(_ACTIONS)}.")
        try:
            result = _edit(request, found.id)
        except (InputError, NotFoundError) as error:
            context["errors"] = {typed(request, "action"): str(error)}
            context["title"] = typed(request, "title") or found.title
        else:
            if not wants_fragment(request):
                return redirect("piece", result)
            context |= {"glance": glance(selection, keep=result), "edited": result}
            response = render(request, "claims/work/edited.html", context)
            response["HX-Retarget"], response["HX-Reswap"] = "#work", "outerHTML"
            return response
    context |= {
        "others": _nearby(found),
        "cuts": _cuts(found, selection.time_zone),
        "sessions": titles(found.sessions).items(),
        "week": week_of(found.days[-1], selection.week_start),
    }
    if wants_fragment(request):
        return render(request, "claims/work/controls.html", context | {"in_place": True})
    return render(
        request, "claims/work/piece.html", context, status=400 if "errors" in context else 200
    )


def _edit(request: HttpRequest, piece_id: str) -> str:
    """Returns the id of the piece that comes of it."""
    match typed(request, "action"):
        case "retitle":
            return edits.retitle(piece_id, typed(request, "title"))
        case "merge":
            return edits.merge(piece_id, typed(request, "other"))
        case "split":
            return edits.split(piece_id, typed(request, "turn"))
        case action:
            return edits.hide(piece_id, action == "hide")


def _nearby(found: Piece) -> list[Piece]:
    """What it may be merged with: the same project first, and then the closest in time."""
    first, last = found.days[0], found.days[-1]
    around = Window(shifted(first, -_NEARBY), shifted(last, _NEARBY))
    others = [other for other in report(around, other=False).work if other.id != found.id]
    others.sort(key=lambda other: (other.project != found.project, abs(other.days[-1] - last)))
    return others[:_MOST_OFFERED]


def _cuts(found: Piece, time_zone: str) -> list[tuple[str, str]]:
    """The prompts at which it can be split, each with its label: all but the one that opens it."""
    spans = [span for its in found.spans.values() for span in its]
    prompts = Turn.objects.filter(session__in=found.sessions, role=Role.OWNER, delegated=False)
    rows = prompts.order_by("said_at").values_list("key", "said_at", Left("text", 200))
    opening, zone = min((start for start, _ in spans), default=0), ZoneInfo(time_zone)
    return [
        (key, f"{format_date(at.astimezone(zone), 'j M, H:i')} {Truncator(text).chars(80)}")
        for key, at, text in rows
        if at and any(max(start, opening + 1) <= at.timestamp() < end + 1 for start, end in spans)
    ]
