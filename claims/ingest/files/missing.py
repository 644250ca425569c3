"""Files that are gone. That withdraws nothing by itself: for a note, the owner chooses."""

import os
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from claims.consolidate.rebuild import Consolidation, consolidate
from claims.errors import ConflictError
from claims.ingest.comparing import EDITABLE
from claims.ingest.holding import held_by, settle_homes
from claims.ingest.succession import release
from claims.ingest.uploads import is_upload
from claims.models import Source
from claims.store.bulk import among, load
from claims.store.tombstones import forgotten_sources
from claims.store.writing import writing

UNDECIDED = Q(kind__in=EDITABLE, kept=False, missing_at__isnull=False)


def missing_notes() -> QuerySet[Source]:
    """Those that wait for the owner's choice."""
    return Source.objects.filter(UNDECIDED)


def notice_missing_notes() -> None:
    """Also those outside the watched folders, which no scan looks at."""
    notes = Source.objects.filter(kind__in=EDITABLE)
    notice_missing(load(notes.filter(missing_at=None)))
    back = [note.pk for note in load(notes.exclude(missing_at=None)) if os.path.exists(note.path)]
    if back:
        Source.objects.filter(pk__in=among(back)).update(missing_at=None, kept=False)


def notice_missing(sources: Iterable[Source]) -> None:
    """Mark those whose files are gone. One that gave nothing is simply dropped."""
    gone = [source for source in sources if source.missing_at is None and is_gone(source)]
    if not gone:
        return
    with writing():
        # A job that is forgetting a source finds what else names it by its row.
        forgotten = forgotten_sources(source.key for source in gone)
        ids = [source.pk for source in gone if source.key not in forgotten]
        rows = Source.objects.filter(pk__in=among(ids))
        rows.filter(turns=None, copies=None).delete()
        rows.update(missing_at=timezone.now(), state=Source.State.DONE, problems=[])
        settle_homes(ids)


def is_gone(source: Source) -> bool:
    """A file that cannot be reached, for want of a permission say, is not gone."""
    if not source.is_local or "\ufffd" in source.path:
        return False
    try:
        os.stat(source.path)
    except (FileNotFoundError, NotADirectoryError):
        return not is_upload(source)
    except (OSError, ValueError):
        pass
    return False


def keep(notes: QuerySet[Source]) -> int:
    return notes.exclude(missing_at=None).update(kept=True)


def withdraw_notes(notes: Iterable[Source]) -> Consolidation:
    """Their claims go, as if each had been emptied. They return, with their rulings, if it does."""
    notes = list(notes)
    if back := next((note for note in notes if not (note.is_note and is_gone(note))), None):
        raise ConflictError(f"{back.path} is no missing note, so nothing was withdrawn.")
    for note in notes:
        with writing():
            release(note, list(held_by([note.pk]).values_list("pk", flat=True)))
            note.delete()
    return consolidate()
