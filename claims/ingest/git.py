"""Read the owner's commits from repositories: when asked, and for the projects that follow git."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from django.utils import timezone

from claims.consolidate.rebuild import consolidate
from claims.errors import InputError
from claims.ingest.archive import Projects
from claims.ingest.comparing import Difference
from claims.ingest.holding import held_by
from claims.ingest.lost_commits import Fates, fates_of, move_edits
from claims.ingest.register import storable
from claims.ingest.report import FileProblem, IngestReport
from claims.ingest.scheduling.alongside import Alongside
from claims.ingest.scheduling.pace import Pace
from claims.ingest.scheduling.pool import collecting_seldom, in_order, workers
from claims.ingest.steps import Extracted, digest_of, extract_episodes
from claims.ingest.storing import Part, Reading, store
from claims.jobs import enqueue
from claims.keys import make_key
from claims.models import Preferences, Project, Source
from claims.models import Turn as StoredTurn
from claims.models.sources import READING
from claims.progress import Progress, unwatched
from claims.sources.git.commits import read_commits
from claims.sources.git.repository import Repository, open_repository
from claims.sources.projects import project_at, repository_of
from claims.sources.turns import Document, SourceError, SourceKind, Turn
from claims.store import epoch
from claims.store.bulk import among
from claims.store.tombstones import Tombstones
from claims.store.writing import batches, in_bulk, writing

_PARALLEL_FROM = 5000  # commits
_LOT, _LOTS_AHEAD = 200, 12  # commits that are extracted together, and such lots under way
# A later reading may lack these: a reflog expires, a branch is deleted, a commit grows old.
_LASTING = ("first_subject", "repeats", "files", "squashes", "follows")


def ingest_git(repositories: Iterable[Path | str], progress: Progress = unwatched) -> IngestReport:
    """A path may be anywhere inside a repository or its worktrees. Progress counts commits."""
    report = IngestReport()
    folders = (os.path.realpath(os.path.expanduser(path)) for path in repositories)
    for root in dict.fromkeys(_root_of(folder) for folder in folders):
        report.files += 1
        try:
            messages = _ingest(Path(root), report, progress)
        except SourceError as error:
            report.failed += 1
            messages = [str(error)]
            _record_failure(root, str(error))
        report.problems += [FileProblem(storable(Path(root)), 0, each) for each in messages]
    report.claims.add(consolidate())
    return report


def has_repository(project: Project) -> bool:
    return repository_of(project.root) == project.root


def follow(project: Project, on: bool) -> None:
    """Read the project's commits from now on, or stop. What was read stays."""
    if on and not has_repository(project):
        raise InputError(f"There is no git repository at {project.root}.")
    with writing():
        Project.objects.filter(pk=project.pk).update(follows_git=on)
        if on:
            _source(project.root)  # so that it can show what went wrong


def wake() -> None:
    """Queue the job if a followed repository has changed."""
    if any(_is_due(root) for root in _followed()):
        enqueue("git", unique=True)


def follow_job(progress: Progress) -> dict[str, Any]:
    return ingest_git(_followed(), progress).to_json()


def source_key(root: str) -> str:
    return make_key("git", os.fsencode(root).hex())


def _root_of(folder: str) -> str:
    return (repository_of(folder) if os.path.isdir(folder) else None) or folder


def _followed() -> list[str]:
    followed = Project.objects.filter(follows_git=True, excluded=False)
    return [root for root in followed.values_list("root", flat=True) if not _is_forgotten(root)]


def _is_forgotten(root: str) -> bool:
    forgotten = Tombstones()
    return forgotten.has_source(source_key(root)) or forgotten.has_project(project_at(root).root)


def _is_due(root: str) -> bool:
    try:
        return not _is_current(_source(root), open_repository(Path(root)))
    except SourceError as error:
        _record_failure(root, str(error))
        return False


def _source(root: str) -> Source:
    columns = {"path": storable(Path(root)), "kind": SourceKind.GIT, "state": Source.State.DONE}
    return Source.objects.get_or_create(key=source_key(root), defaults=columns)[0]


def _stamp(repository: Repository) -> int:
    """It is kept in `Source.mtime_ns`, where it tells of a change just as a file's time does."""
    return int(repository.fingerprint[:15], 16)


def _is_current(source: Source, repository: Repository) -> bool:
    as_read = (_stamp(repository), READING, Source.State.DONE)
    return (source.mtime_ns, source.reading, source.state) == as_read


def _record_failure(root: str, message: str) -> None:
    problems = [{"line": 0, "message": message}]
    source = Source.objects.filter(key=source_key(root))
    if source.exists() and source.values_list("problems", flat=True).first() != problems:
        source.update(state=Source.State.FAILED, problems=problems, read_at=timezone.now())


def _ingest(root: Path, report: IngestReport, progress: Progress) -> list[str]:
    """Returns what the owner should be told of the repository."""
    if _is_forgotten(str(root)):
        report.forgotten += 1
        return ["It was forgotten, so it is not read. `memoryweb forget --help` says more."]
    if Project.objects.filter(root=project_at(str(root)).root, excluded=True).exists():
        report.skipped += 1
        return ["Its project is excluded, so it is not read."]
    repository = open_repository(root)
    source = _source(str(root))
    if _is_current(source, repository):
        report.unchanged += 1
    else:
        with collecting_seldom():
            document = read_commits(repository)
            while not _store(source, repository, document, report, progress):
                pass  # something was forgotten meanwhile
    return [problem["message"] for problem in source.problems]


@in_bulk()
def _store(
    source: Source,
    repository: Repository,
    document: Document,
    report: IngestReport,
    progress: Progress,
) -> bool:
    """The newest commits go first. The stamp is set last, so an interrupted run is taken up."""
    conventions = Preferences.load().conventions
    difference, fates = _compare(source, repository, document)
    reading, done, due = Reading(source, document, difference), 0, fates.due
    with workers(len(due) >= _PARALLEL_FROM) as pool:
        alongside, pace, lots = Alongside(pool, report, ()), Pace(), batches(reversed(due), _LOT)
        extracted = in_order(
            pool, lots, lambda lot: partial(extract_episodes, [lot], conventions), _LOTS_AHEAD
        )
        parts = ((Part(reading, [[t] for t in lot], share=0), found) for lot, found in extracted)
        for together in pace.transactions(parts):
            with writing(), pace.timing():
                store(together, conventions, report, alongside.written)
            alongside.advance()
            done += sum(len(part.episodes) for part, _ in together)
            progress(done, len(due))
        alongside.finish()
    with writing():
        move_edits(fates.reworded)
        store([(Part(reading, [], share=1), Extracted([], [], set()))], conventions, report, [])
        if not reading.overtaken:
            Source.objects.filter(pk=source.pk).update(mtime_ns=_stamp(repository))
    return not reading.overtaken


def _compare(
    source: Source, repository: Repository, document: Document
) -> tuple[Difference, Fates]:
    difference, projects = Difference(epoch.current(), source.reading < READING), Projects()
    digests = dict(held_by([source.pk]).values_list("key", "digest"))
    wanted = Tombstones().sift(document.turns)
    known = {} if difference.afresh else digests
    due = [t for t in wanted if t.key not in known or known[t.key] != digest_of(t)]
    due = [projects.named(turn) for turn in _with_lasting_details(due)]
    for turn in due:
        # Its second of the day, which an older commit that arrives later does not shift.
        at = turn.said if isinstance(turn.said, datetime) else datetime.min
        difference.positions[turn.key] = at.hour * 3600 + at.minute * 60 + at.second
    gone = digests.keys() - {turn.key for turn in document.turns}
    fates = fates_of(gone, due, document.turns, repository)
    difference.leaving = fates.leaving
    return difference, fates


def _with_lasting_details(turns: Sequence[Turn]) -> Iterable[Turn]:
    rows = StoredTurn.objects.filter(key__in=among([turn.key for turn in turns]))
    stored = dict(rows.values_list("key", "tool"))
    for turn in turns:
        earlier = (stored.get(turn.key) or {}).get("details", {})
        lasting = {name: earlier[name] for name in _LASTING if name in earlier}
        if lasting and turn.tool:
            yield replace(turn, tool=replace(turn.tool, details=lasting | turn.tool.details))
        else:
            yield turn
