"""Put turns in the archive."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from claims.consolidate.threads import mark_stale
from claims.dating.said import Said, day_of, instant_of
from claims.ingest.steps import digest_of
from claims.models import Extractor, Mention, Project, Source, Turn
from claims.models.sources import Copy
from claims.sources import turns as read
from claims.store.bulk import among, build, insert, load, update
from claims.store.stale_sessions import mark_sessions


class Projects:
    """The stored project for each root."""

    def __init__(self) -> None:
        self._by_root: dict[str, Project] = {}

    def get(self, ref: read.ProjectRef | None) -> Project | None:
        """The project that takes the folder's turns: its own, or the one it was merged into."""
        if ref is None:
            return None
        project = self._own(ref)
        return project.merged_into or project

    def id_of(self, ref: read.ProjectRef | None) -> int | None:
        """That of `get`."""
        if ref is None:
            return None
        project = self._own(ref)
        return project.merged_into_id or project.id

    def named(self, turn: read.Turn) -> read.Turn:
        """The turn, with its project under the name that the owner gave it."""
        project = self.get(turn.project)
        if turn.project is None or project is None or project.name == turn.project.name:
            return turn
        return replace(turn, project=replace(turn.project, name=project.name))

    def admitted(self, turns: Iterable[read.Turn]) -> list[read.Turn]:
        """Those that are not excluded, `named`."""
        admitted: list[read.Turn] = []
        for _, together in groupby(turns, attrgetter("project")):
            run = list(together)
            if not self.excludes(run[0]):
                admitted += run if self.named(run[0]) is run[0] else map(self.named, run)
        return admitted

    def excludes(self, turn: read.Turn) -> bool:
        """An exclusion belongs to a folder, so no merge lifts it or spreads it."""
        return turn.project is not None and self._own(turn.project).excluded

    def _own(self, ref: read.ProjectRef) -> Project:
        if not self._by_root:
            self._by_root = {project.root: project for project in load(Project.objects.all())}
        if ref.root not in self._by_root:
            project, _ = Project.objects.get_or_create(root=ref.root, defaults={"name": ref.name})
            self._by_root[ref.root] = project
        return self._by_root[ref.root]


def archive(
    source: Source, turns: Sequence[read.Turn], positions: dict[str, int], time_zone: str
) -> tuple[list[Turn], int]:
    """The stored row of each turn, and how many are new. Call it inside `writing`."""
    archiving = Archiving(turns, time_zone)
    rows = archiving.add(source, turns, positions)
    return rows, archiving.save()


class Archiving:
    """One transaction's turns, from any number of sources, looked up and saved together."""

    def __init__(self, turns: Iterable[read.Turn], time_zone: str) -> None:
        rows = Turn.objects.filter(key__in=among([turn.key for turn in turns]))
        self.rows = {row.key: row for row in load(rows)}  # and those added since
        self._time_zone, self._projects = time_zone, Projects()
        self._new: list[Turn] = []
        self._rewritten: list[Turn] = []
        self._reworded: list[int] = []
        self._columns = {"extractor", "project_id"}

    def add(
        self, source: Source, turns: Iterable[read.Turn], positions: dict[str, int]
    ) -> list[Turn]:
        """The row of each turn. Only a turn's home can rewrite it."""
        rows, source_id = [], source.pk
        for turn in turns:
            row, project_id = self.rows.get(turn.key), self._projects.id_of(turn.project)
            content = content_of(turn, self._time_zone)
            if row is None:
                row = self.rows[turn.key] = build(
                    Turn,
                    key=turn.key,
                    source_id=source_id,
                    project_id=project_id,
                    session=turn.session,
                    ref=turn.ref,
                    position=positions[turn.key],
                    **content,
                )
                self._new.append(row)
            elif row.source_id == source_id:
                self._rewrite(row, content, project_id)
            rows.append(row)
        return rows

    def save(self) -> int:
        """Gives each new row its id, and returns how many there are."""
        insert(self._new)
        update(self._rewritten, self._columns)
        if self._reworded:
            Copy.objects.filter(turn__in=among(self._reworded)).update(differs=True)
            mentions = Mention.objects.filter(turn__in=among(self._reworded))
            mark_stale(mentions.values_list("thread", flat=True))
        mark_sessions(row.session for row in (*self._new, *self._rewritten) if row.agent)
        return len(self._new)

    def _rewrite(self, row: Turn, content: dict[str, Any], project_id: int | None) -> None:
        changes = {name for name, value in content.items() if getattr(row, name) != value}
        if not changes:
            return
        # What a model found in the same words still holds, and is not paid for again.
        if changes & {"text", "role", "speaker"}:
            row.extractor = Extractor.RULES.value
        if changes & {"text", "said"}:
            self._reworded.append(row.pk)
        for name in changes:
            setattr(row, name, content[name])
        row.project_id = row.project_id or project_id
        self._rewritten.append(row)
        self._columns |= changes


def said_columns(said: Said | None, time_zone: str) -> dict[str, Any]:
    return {
        "said": said.isoformat() if said else "",
        "said_at": said and instant_of(said, time_zone),
        "said_on": said and day_of(said, time_zone),
    }


def content_of(turn: read.Turn, time_zone: str) -> dict[str, Any]:
    """A turn's columns, but for those that say where it is."""
    return {
        "digest": digest_of(turn),
        "line": turn.line,
        "role": str(turn.role),
        "voice": str(turn.voice),
        "speaker": turn.speaker,
        "delegated": turn.delegated,
        "text": turn.text,
        "tool": turn.tool and turn.tool.to_json(),
        "agent": turn.agent,
        "entry_first": turn.entry and turn.entry.first,
        "entry_last": turn.entry and turn.entry.last,
        **said_columns(turn.said, time_zone),
    }
