"""Read again what an earlier release read, or what was read under another date order."""

import os
from pathlib import Path

from django.db.models import Q, QuerySet

from claims.consolidate.rebuild import consolidate
from claims.ingest.comparing import EDITABLE
from claims.ingest.holding import held_by
from claims.ingest.redate import redate
from claims.ingest.succession import release
from claims.models import Preferences, Source, Turn
from claims.models.sources import READING
from claims.progress import Progress, unwatched
from claims.sources.finding import find_files
from claims.sources.turns import SourceError, SourceKind
from claims.store.bulk import among
from claims.store.tombstones import forgotten_sources
from claims.store.writing import batches, writing

_WITH_WRITTEN_DATES = (*EDITABLE, SourceKind.CHAT)
_SOURCES = 200  # extracted again before that is recorded
# The first release took these agents' transcripts for the owner's notes.
_MISREAD = Q(path__contains="/.specstory/history/") | Q(path__endswith="aider.chat.history.md")
_THEIR_MARKS = (
    Q(text__startswith="_**Agent")
    | Q(text__startswith="_**Assistant")
    | Q(text__startswith=">", text__contains="> Aider v", position=0)
)


def outdated() -> QuerySet[Source]:
    order = Preferences.load().date_order
    reordered = Q(kind__in=_WITH_WRITTEN_DATES) & ~Q(date_order=order)
    behind = Source.objects.filter(Q(reading__lt=READING) | reordered)
    return behind.exclude(state=Source.State.PENDING).exclude(kind=SourceKind.GIT)


def queue_outdated() -> list[Source]:
    """Make pending the outdated sources whose files are as they were read, and return them.

    A file that has changed is read when it is next named or scanned: nobody asked for the rest.
    """
    due = [source for source in outdated() if is_as_read(source)]
    if due:
        forgotten = forgotten_sources(source.key for source in due)
        due = [source for source in due if source.key not in forgotten]
        with writing():
            rows = Source.objects.filter(pk__in=among([source.pk for source in due]))
            rows.update(state=Source.State.PENDING)
    return due


def extract_outdated(progress: Progress = unwatched, most: int | None = None) -> int:
    """Extract the outdated sources again from the archive. Returns how many there were.

    Call it after `queue_outdated`, so that those with a file are read from that instead.
    """
    sources, order = list(outdated().order_by("-mtime_ns")[:most]), Preferences.load().date_order
    for number, batch in enumerate(batches(sources, _SOURCES)):
        older = [source for source in batch if source.reading < READING]
        _withdraw_misread([source for source in older if source.reading == 1])
        if spoken := [source for source in older if source.kind != SourceKind.IMPORT]:
            done = number * _SOURCES
            redate(spoken, progress=lambda *_, done=done: progress(done, len(sources)))
        with writing():
            for source in older:
                if source.kind in _WITH_WRITTEN_DATES:
                    turns = held_by([source.pk])
                    undated = (
                        turns.exists() and not turns.exclude(said__in=["", source.said]).exists()
                    )
                    Source.objects.filter(pk=source.pk).update(undated=undated)
            rows = outdated().filter(pk__in=among([source.pk for source in batch]))
            rows.update(reading=READING, date_order=order)
    if sources:
        consolidate()
    return len(sources)


def is_as_read(source: Source) -> bool:
    if not (source.is_local and os.path.isfile(source.path)):
        return False
    try:
        return any(
            (file.size, file.mtime_ns) == (source.size, source.mtime_ns)
            for file in find_files(Path(source.path))
        )
    except SourceError:
        return False


def _withdraw_misread(sources: list[Source]) -> None:
    notes = among([source.pk for source in sources if source.kind == SourceKind.NOTE])
    marked = Turn.objects.filter(_THEIR_MARKS, source__in=notes).values("source")
    for source in Source.objects.filter(_MISREAD | Q(pk__in=marked), pk__in=notes):
        with writing():
            release(source, list(held_by([source.pk]).values_list("pk", flat=True)))
            source.kind = SourceKind.TRANSCRIPT.value
            message = (
                "An earlier release misread this transcript as a note, so its claims were "
                "withdrawn. Add the file again to have it read properly."
            )
            source.problems = [{"line": 0, "message": message}]
            source.save(update_fields=["kind", "problems"])
