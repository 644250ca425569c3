"""The owner's word on pieces of work: retitle, merge, split and hide.

Edits are only ever added, and are replayed in order, so two stores' edits can be put together.
"""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from claims.errors import InputError
from claims.keys import make_key
from claims.models import Turn
from claims.models.work import WorkEdit, WorkPart
from claims.sources.redaction import redact
from claims.store.bulk import among
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing
from claims.text import printable_line, storable
from claims.work.rebuild import refresh
from claims.work.report import current_id

LONGEST_TITLE = 200
Kind = WorkEdit.Kind


def retitle(piece_id: str, title: str) -> str:
    """An empty title brings back the one that the rules chose."""
    return _record(Kind.RETITLE, _first_turn(piece_id), title=_title(title))


def hide(piece_id: str, hidden: bool = True) -> str:
    return _record(Kind.HIDE if hidden else Kind.SHOW, _first_turn(piece_id))


def merge(piece_id: str, other_id: str) -> str:
    one, other = _first_turn(piece_id), _first_turn(other_id)
    if one == other:
        raise InputError("A piece of work cannot be merged with itself.")
    return _record(Kind.MERGE, one, other=other)


def split(piece_id: str, turn: str) -> str:
    """Make a piece of the work from the prompt that led to this turn on, and return its id."""
    whole = current_id(piece_id)
    key = storable(turn)
    session, said_at = Turn.objects.filter(key=key).values_list("session", "said_at").first() or (
        "",
        None,
    )
    moment = int(said_at.timestamp()) if said_at else -1
    parts = WorkPart.objects.filter(piece=whole, session=session).values_list("told", flat=True)
    if not any(part["start"] <= moment <= part["end"] for part in parts):
        raise InputError(f"The turn {turn[:40]!r} is not in this piece of work.")
    with writing():  # so that a refused split is undone
        made = _record(Kind.SPLIT, key)
        if made == whole:
            raise InputError("The piece begins with that prompt, so there is nothing to split off.")
    return made


def export_edits() -> Iterator[dict[str, str]]:
    for edit in WorkEdit.objects.order_by("made_at", "key"):
        names = ("key", "kind", "turn", "other", "title")
        yield {name: getattr(edit, name) for name in names} | {"made_at": edit.made_at.isoformat()}


def import_edits(records: Iterable[Mapping[str, Any]]) -> int:
    """Return how many were new. An edit whose turn comes later takes effect then."""
    edits = {edit.key: edit for edit in map(read_edit, records)}
    with writing():
        known = WorkEdit.objects.filter(key__in=among(edits)).values_list("key", flat=True)
        new = [edits[key] for key in edits.keys() - set(known)]
        WorkEdit.objects.bulk_create(new)
        _mark(key for edit in new for key in (edit.turn, edit.other))
    return len(new)


def drop_orphans() -> None:
    """Delete the edits of turns that are gone, since a title may tell what they held."""
    keys = Turn.objects.values("key")
    gone = ~Q(turn__in=keys) | (~Q(other="") & ~Q(other__in=keys))
    with writing():
        orphans = WorkEdit.objects.filter(gone)
        _mark(key for pair in orphans.values_list("turn", "other") for key in pair)
        orphans.delete()


def _first_turn(piece_id: str) -> str:
    return current_id(piece_id).removeprefix("w_")


def _title(text: str) -> str:
    title = printable_line(text)
    if len(title) > LONGEST_TITLE:
        raise InputError(f"A title has at most {LONGEST_TITLE} characters.")
    return redact(title)


def _record(kind: Kind, turn: str, other: str = "", title: str = "") -> str:
    """Store the edit, and return the id of the piece that now holds its turn."""
    with writing():
        latest = WorkEdit.objects.order_by("-made_at").values_list("made_at", flat=True).first()
        now = timezone.now()
        # An imported edit may come from a clock that ran ahead, and this one must outrank it.
        made_at = max(now, latest + timedelta(microseconds=1)) if latest else now
        key = make_key("work-edit", uuid.uuid4())
        WorkEdit.objects.create(
            key=key, kind=kind, turn=turn, other=other, title=title, made_at=made_at
        )
        _mark((turn, other))
    refresh()
    session = Turn.objects.filter(key=turn).values("session")
    parts = WorkPart.objects.filter(session__in=session).exclude(piece="")
    found = next((part.piece for part in parts if turn in part.told["edited"]), None)
    if found is None:
        raise InputError(f"The turn {turn!r} is in no piece of work.")
    return found


def _mark(turns: Iterable[str]) -> None:
    mark_sessions(Turn.objects.filter(key__in=among({*turns})).values_list("session", flat=True))


def read_edit(record: Mapping[str, Any]) -> WorkEdit:
    fields = {name: record.get(name, "") for name in ("key", "kind", "turn", "other", "title")}
    if not all(isinstance(value, str) for value in fields.values()):
        raise InputError("An edit of a piece of work has a field that is not text.")
    if fields["kind"] not in Kind.values:
        raise InputError(f"{fields['kind'][:40]!r} is no kind of edit of a piece of work.")
    keys = ("key", "turn", "other") if fields["kind"] == Kind.MERGE else ("key", "turn")
    for name in keys:
        if not (fields[name].isalnum() and len(fields[name]) <= 16):
            raise InputError(f"An edit of a piece of work has no readable `{name}`.")
    try:
        made_at = datetime.fromisoformat(record.get("made_at", ""))
    except (TypeError, ValueError):
        made_at = None
    if made_at is None or made_at.tzinfo is None or not 1970 < made_at.year < 9999:
        raise InputError("An edit of a piece of work needs `made_at`, a time with its offset.")
    fields["other"] = fields["other"] if "other" in keys else ""
    return WorkEdit(**fields | {"title": _title(fields["title"])}, made_at=made_at)
