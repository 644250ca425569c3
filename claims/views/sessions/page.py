"""One session, chat or note: what it came to, and its turns a page at a time."""

from dataclasses import dataclass
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.errors import NotFoundError
from claims.ingest.uploads import shown_path
from claims.models import Preferences, Source, Turn
from claims.routes.strict import only_parameters
from claims.sources.turns import Role, SourceKind
from claims.text import storable
from claims.views.answering import typed, wants_fragment
from claims.views.sessions.outline import Block, Place, blocks_of, places_of
from claims.views.sessions.turns import Shown, shown_turns
from claims.views.timeline.periods import week_of
from claims.work import sessions
from claims.work.report import pieces_of

PAGE_OF_BLOCKS = 80
_MOST_FILES = 20
_NOTES = (SourceKind.NOTE, SourceKind.MEMORY)
_KINDS: dict[str, str] = {
    SourceKind.NOTE: "Note",
    SourceKind.MEMORY: "Memory note",
    SourceKind.CHAT: "Chat",
    SourceKind.IMPORT: "Imported",
    SourceKind.GIT: "Commits",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """A block on the page. A fold has `turns` only if it is open."""

    block: Block
    turns: list[Shown]
    new_day: date | None  # if it is the first of its day


@require_safe
def session_page(request: HttpRequest, session_id: str) -> HttpResponse:
    """With `turn`, the page that holds it. htmx asks for just that turn, or for its fold."""
    only_parameters(request, ("turn", "page", "part"))
    wanted, preferences = typed(request, "turn"), Preferences.load()
    session_id, places = _find(storable(session_id), wanted)
    blocks, zone = blocks_of(places), ZoneInfo(preferences.conventions.time_zone)
    holds = (n for n, block in enumerate(blocks) if any(p.key == wanted for p in block.places))
    found = next(holds, None)
    context: dict[str, Any] = {"session_id": session_id, "today": preferences.today()}
    if wants_fragment(request):
        if found is None:
            raise NotFoundError("That part of the session is no longer in the archive.")
        is_fold = typed(request, "part") == "steps"
        chosen = [place for place in blocks[found].places if is_fold or place.key == wanted]
        turns = _in_order(chosen, shown_turns(chosen, zone, "" if is_fold else wanted))
        template = "steps" if is_fold else "words"
        context |= {"turns": turns, "turn": turns[0] if turns else None}
        return render(request, f"claims/sessions/{template}.html", context)

    number = typed(request, "page") or 1 + (found or 0) // PAGE_OF_BLOCKS
    listed = Paginator(blocks, PAGE_OF_BLOCKS).get_page(number)
    first = next((place.at for place in places if place.at), None)
    context |= {
        "listed": listed,
        "entries": _entries(list(listed), zone, wanted),
        "wanted": wanted,
        "lost": bool(wanted) and found is None,
        "week": first and week_of(first.astimezone(zone).date(), preferences.week_start),
        **_about(session_id, places),
    }
    return render(request, "claims/sessions/session.html", context)


def _find(session_id: str, wanted: str) -> tuple[str, list[Place]]:
    """The turn outranks the session's name: a fork shares turns, and notes share names."""
    turn = Turn.objects.filter(key=wanted).select_related("source").first() if wanted else None
    session_id = turn.session if turn else session_id
    turns = Turn.objects.filter(session=session_id)
    if turn and turn.source.kind in _NOTES:
        turns = turns.filter(source=turn.source)
    if not (places := places_of(turns)):
        raise NotFoundError(f"There is no session {session_id[:80]!r} in the archive.")
    return session_id, places


def _entries(blocks: list[Block], zone: ZoneInfo, wanted: str) -> list[Entry]:
    def is_open(block: Block) -> bool:
        return not block.folded or any(place.key == wanted for place in block.places)

    shown = shown_turns(
        [p for block in blocks if is_open(block) for p in block.places], zone, wanted
    )
    entries, day = [], None
    for block in blocks:
        turns = _in_order(block.places, shown)
        if not turns and all(place.role == Role.SIGNAL for place in block.places):
            continue
        its_day = turns[0].day if turns and not block.folded else None
        entries.append(Entry(block, turns, its_day if its_day != day else None))
        day = its_day or day
    return entries


def _in_order(places: list[Place], shown: dict[str, Shown]) -> list[Shown]:
    return [shown[place.key] for place in places if place.key in shown]


def _about(session_id: str, places: list[Place]) -> dict[str, Any]:
    sources = Source.objects.filter(
        pk__in={place.source for place in places if not place.delegated}
    )
    files = list(sources.order_by("path")[:_MOST_FILES])
    kind = files[0].kind if files else ""
    about = {
        "paths": [shown_path(file) for file in files],
        "kind": _KINDS.get(kind, "Session"),
        "is_note": kind in _NOTES,
    }
    if not any(place.agent for place in places):
        return about
    try:
        return about | {"session": sessions.session(session_id), "pieces": pieces_of(session_id)}
    except NotFoundError:  # it has no turn with a time, or none of the owner's
        return about
