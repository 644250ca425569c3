"""Compare what a file holds now with what the archive has of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet

from claims.dating.said import instant_of
from claims.ingest.archive import Projects
from claims.ingest.holding import Place
from claims.ingest.steps import Episode, digest_of, episodes_of
from claims.models import Source, Turn
from claims.models.sources import READING, Copy
from claims.sources import turns as read
from claims.sources.chat import has_own_id
from claims.sources.turns import Document, SourceKind
from claims.store import epoch
from claims.store.bulk import among, select
from claims.store.tombstones import Tombstones, project_digest

# What these no longer say is withdrawn. A log that lost its old lines withdraws nothing.
EDITABLE = (SourceKind.NOTE, SourceKind.MEMORY)


@dataclass(slots=True)
class Difference:
    epoch: str  # in which it was compared; in another, it no longer holds
    afresh: bool  # an earlier release read the file, so all of it is extracted again
    positions: dict[str, int] = field(default_factory=dict)  # of all its turns, by key
    episodes: list[Episode] = field(default_factory=list)  # those to extract
    placed: dict[str, read.Turn] = field(default_factory=dict)  # stored turns, in a new place
    leaving: list[int] = field(default_factory=list)  # the turns that it no longer holds
    withheld: bool = False  # it has turns of an excluded project
    forgotten_with: str = ""  # the forgotten note that it is, or project that it belongs to

    def place_of(self, turn: read.Turn, source: Source) -> Place:
        return Place(source.pk, turn.session, turn.ref, self.positions[turn.key], turn.line)


class Withholding:
    """What the owner forgot or excluded. One serves the files of one transaction."""

    def __init__(self) -> None:
        self.epoch = epoch.current()
        self.forgotten, self.projects = Tombstones(), Projects()


def compare(source: Source, document: Document, withholding: Withholding) -> Difference:
    difference = Difference(withholding.epoch, source.reading < READING)
    unique: dict[str, read.Turn] = {}
    for turn in document.turns:
        unique.setdefault(turn.key, turn)
    held = _places_in(source)
    lost = [key for key in held if key not in unique]
    leaving = dict(_leaving(source, document, lost, held)) if lost else {}
    difference.leaving = list(leaving.values())
    first = _first_position(held, {key for key in lost if key not in leaving}, unique)
    difference.positions = {key: position for position, key in enumerate(unique, first)}

    forgotten, projects = withholding.forgotten, withholding.projects
    if not held and document.kind in EDITABLE:
        stamp = source.size, source.mtime_ns
        difference.forgotten_with = forgotten.renamed_from(*stamp, document.turns)
        if difference.forgotten_with:
            return difference
    kept = forgotten.sift(list(unique.values()))
    wanted = projects.admitted(kept)
    difference.withheld = len(wanted) < len(kept)
    roots = set() if kept or held else {t.project.root for t in unique.values() if t.project}
    if roots and all(map(forgotten.has_project, roots)):
        difference.forgotten_with = project_digest(min(roots))

    keys = among([turn.key for turn in wanted])
    sql = f"SELECT key, digest, source_id FROM claims_turn WHERE key IN ({keys.sql})"
    stored = {key: rest for key, *rest in select(sql, *keys.params)}
    due = set()
    for turn in wanted:
        if turn.key not in stored:
            due.add(turn.key)
            continue
        digest, home = stored[turn.key]
        differs = digest != digest_of(turn)
        if home == source.pk and (differs or difference.afresh):
            due.add(turn.key)
        if held.get(turn.key) != difference.place_of(turn, source) or (
            differs and home != source.pk
        ):
            difference.placed[turn.key] = turn
    if due:
        difference.episodes = [e for e in episodes_of(wanted) if any(t.key in due for t in e)]
    return difference


def _places_in(source: Source) -> dict[str, Place]:
    columns = ("source_id", "session", "ref", "position", "line")
    sql = f"SELECT key, {', '.join(columns)} FROM claims_turn WHERE source_id = %s"
    rows = select(sql, source.pk)
    if source.read_at:  # it has no copies before then
        rows += Copy.objects.filter(source=source.pk).values_list("turn__key", *columns)
    return {key: Place(*place) for key, *place in rows}


def _first_position(held: dict[str, Place], kept: set[str], turns: dict[str, read.Turn]) -> int:
    """The lines that a log dropped from its head stay ahead of those that it has now."""
    if not kept:
        return 0
    first = min((place.position for key, place in held.items() if key in turns), default=2**31)
    return 1 + max((held[key].position for key in kept if held[key].position < first), default=-1)


def _leaving(
    source: Source, document: Document, lost: list[str], held: dict[str, Place]
) -> Iterator[tuple[str, int]]:
    """Of the turns that the file has lost, the key and id of each that is withdrawn."""
    rows = Turn.objects.filter(key__in=among(lost))
    if document.kind in EDITABLE or source.kind in EDITABLE:  # or was once taken for a note
        yield from rows.values_list("key", "pk")
    elif document.kind is SourceKind.CHAT:
        yield from _rewritten(list(rows), document, held)
    elif source.reading < READING:
        yield from _passed_over(rows, document)


def _passed_over(lost: QuerySet[Turn], document: Document) -> Iterator[tuple[str, int]]:
    """The turns that today's reader leaves out. Any outside their session's times were cut off."""
    times: dict[str, list[datetime]] = defaultdict(list)
    for turn in document.turns:
        if turn.said:
            times[turn.session].append(instant_of(turn.said, "UTC"))
    spans = {session: (min(each), max(each)) for session, each in times.items()}
    for key, pk, session, said_at in lost.values_list("key", "pk", "session", "said_at"):
        if said_at and session in spans and spans[session][0] <= said_at <= spans[session][1]:
            yield key, pk


def _rewritten(
    lost: list[Turn], document: Document, held: dict[str, Place]
) -> Iterator[tuple[str, int]]:
    """The chat turns that a new one has replaced.

    Its id names the new turn, or it has no id and its very instant does, or it has only a new key.
    A log that starts over numbers its turns anew, and has replaced nothing.
    """
    new = [(at, turn) for at, turn in enumerate(document.turns) if turn.key not in held]
    by_name = {(turn.session, turn.ref): (at, turn) for at, turn in new}
    words = {(turn.ref, _said(turn), turn.text) for _, turn in new}
    first = min(lost, key=lambda row: row.position)
    ended = max(row.said for row in lost)
    started_over = len(lost) == len(held) > 1 and (first.session, first.ref) in by_name
    started_over &= all(_said(turn) > ended for _, turn in new)
    # The first turn that stayed: a turn and its replacement are on the same side of it.
    stayed = ((at, held[t.key].position) for at, t in enumerate(document.turns) if t.key in held)
    stays_at, stayed_at = next(stayed, (0, -1))
    for row in lost:
        replaced = (row.ref, row.said, row.text) in words or (row.ref, "", row.text) in words
        at, turn = by_name.get((row.session, row.ref), (0, None))
        if turn and (at < stays_at) == (row.position < stayed_at):
            replaced |= isinstance(turn.said, datetime) and _said(turn) == row.said
            replaced |= has_own_id(row.as_read()) and not started_over
        if replaced:
            yield row.key, row.pk


def _said(turn: read.Turn) -> str:
    return turn.said.isoformat() if turn.said else ""
