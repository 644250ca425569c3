"""Compare a file's turns with the archive, and archive what is new."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from claims.consolidate.threads import mark_stale
from claims.dating.said import Said, day_of, instant_of
from claims.ingest.mentions import withdraw
from claims.ingest.steps import Episode, digest_of, episodes_of
from claims.models import Project, Source, Turn
from claims.sources import turns as read
from claims.sources.turns import Document, SourceKind
from claims.store import epoch
from claims.store.bulk import among, build, insert, load
from claims.store.stale_sessions import mark_sessions
from claims.store.tombstones import Tombstones
from claims.store.writing import batches

_EDITABLE = (SourceKind.NOTE, SourceKind.MEMORY)


@dataclass(frozen=True, slots=True)
class Difference:
    """What a file has that the archive lacks."""

    episodes: list[Episode]  # those with a new or rewritten turn
    positions: dict[str, int]  # of all its turns, by key
    shifted: list[read.Turn]  # a note's unchanged turns that moved, or came from a copy of it
    withheld: bool  # it has turns of an excluded project
    epoch: str  # in which it was compared; in another, it no longer holds


class Projects:
    """The stored project for each root."""

    def __init__(self) -> None:
        self._by_root: dict[str, Project] = {}

    def get(self, ref: read.ProjectRef | None) -> Project | None:
        if ref is None:
            return None
        if ref.root not in self._by_root:
            project, _ = Project.objects.get_or_create(root=ref.root, defaults={"name": ref.name})
            self._by_root[ref.root] = project.merged_into or project
        return self._by_root[ref.root]

    def named(self, turn: read.Turn) -> read.Turn:
        """The turn, with its project under the name that the owner gave it."""
        project = self.get(turn.project)
        if turn.project is None or project is None or project.name == turn.project.name:
            return turn
        return replace(turn, project=replace(turn.project, name=project.name))

    def excludes(self, turn: read.Turn) -> bool:
        project = self.get(turn.project)
        return project is not None and project.excluded


def compare(source: Source, document: Document) -> Difference:
    projects, began = Projects(), epoch.current()
    unique: dict[str, read.Turn] = {}
    for turn in document.turns:
        unique.setdefault(turn.key, turn)
    positions = {key: position for position, key in enumerate(unique)}
    kept = Tombstones().sift(list(unique.values()))
    wanted = [projects.named(turn) for turn in kept if not projects.excludes(turn)]
    digests, shifted = {}, []
    rows = Turn.objects.filter(key__in=among([turn.key for turn in wanted]))
    for key, digest, *place in rows.values_list("key", "digest", "source", "position"):
        digests[key] = digest
        if document.kind in _EDITABLE and place != [source.pk, positions[key]]:
            shifted.append(unique[key])
    episodes = [
        episode
        for episode in episodes_of(wanted)
        if any(digests.get(turn.key) != digest_of(turn) for turn in episode)
    ]
    return Difference(episodes, positions, shifted, len(wanted) < len(kept), began)


def archive(
    source: Source, turns: Sequence[read.Turn], positions: dict[str, int], time_zone: str
) -> tuple[list[Turn], int]:
    """The stored row of each turn, and how many are new. Call it inside `writing`."""
    projects = Projects()
    rows = Turn.objects.filter(key__in=among([turn.key for turn in turns]))
    stored = {row.key: row for row in load(rows)}
    new = []
    for turn in turns:
        row = stored.get(turn.key)
        if row is None:
            place = {"session": turn.session, "ref": turn.ref, "position": positions[turn.key]}
            project = projects.get(turn.project)
            links = {"source_id": source.pk, "project_id": project and project.pk}
            new.append(build(Turn, key=turn.key, **links, **place, **_content(turn, time_zone)))
        elif row.digest != digest_of(turn):
            for name, value in _content(turn, time_zone).items():
                setattr(row, name, value)
            row.extractor = "rules"
            row.save()
            mark_stale(row.mentions.values_list("thread", flat=True))
    insert(new)
    mark_sessions(turn.session for turn in turns if turn.agent)
    return [*stored.values(), *new], len(new)


def tidy(source: Source, document: Document, difference: Difference) -> None:
    """Follow a rewritten file. Call it inside `writing`, once its new turns are archived.

    Text removed from a note is withdrawn. A log that lost its old lines withdraws nothing, but
    a chat turn whose id now names another turn was rewritten.
    """
    for turn in difference.shifted:
        row = Turn.objects.filter(key=turn.key)
        position = difference.positions[turn.key]
        row.update(source=source, position=position, ref=turn.ref, line=turn.line)
        mark_stale(filter(None, row.values_list("mentions__thread", flat=True)))
    if document.kind is SourceKind.TRANSCRIPT:
        return
    names = {(turn.session, turn.ref) for turn in document.turns}
    gone = [
        pk
        for pk, key, *name in source.turns.values_list("pk", "key", "session", "ref")
        if key not in difference.positions and (document.kind in _EDITABLE or tuple(name) in names)
    ]
    for batch in batches(gone):
        withdraw(Turn.objects.filter(pk__in=batch))


def said_columns(said: Said | None, time_zone: str) -> dict[str, Any]:
    return {
        "said": said.isoformat() if said else "",
        "said_at": said and instant_of(said, time_zone),
        "said_on": said and day_of(said, time_zone),
    }


def _content(turn: read.Turn, time_zone: str) -> dict[str, Any]:
    return {
        "digest": digest_of(turn),
        "line": turn.line,
        "role": turn.role.value,
        "voice": turn.voice.value,
        "speaker": turn.speaker,
        "delegated": turn.delegated,
        "text": turn.text,
        "tool": turn.tool and turn.tool.to_json(),
        "agent": turn.agent,
        "entry_first": turn.entry and turn.entry.first,
        "entry_last": turn.entry and turn.entry.last,
        **said_columns(turn.said, time_zone),
    }
