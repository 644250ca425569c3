"""Note which files are new or changed, as pending sources."""

import os
from collections.abc import Iterable
from pathlib import Path

from django.db.models import Q

from claims.errors import InputError
from claims.keys import make_key
from claims.models import Source
from claims.sources.finding import FoundFile
from claims.store.tombstones import forgotten_sources
from claims.store.writing import batches, writing


def source_key(path: Path) -> str:
    return make_key("file", os.fsencode(path).hex())


def storable(path: Path) -> str:
    """A file's name may hold bytes that are no text. Such a file is reported, not read."""
    return os.fsencode(path).decode(errors="replace")


def under(path: str) -> Q:
    """The sources at this absolute path, or below it."""
    return Q(path=path) | Q(path__startswith=os.path.join(path, ""))


def sources_under(path: str) -> list[Source]:
    """The files themselves need not exist any more."""
    sources = list(Source.objects.filter(under(storable(Path(path).expanduser().resolve()))))
    if not sources:
        raise InputError(f"Nothing was ingested from {path!r}.")
    return sources


def register(files: Iterable[FoundFile], said: str = "") -> list[Source]:
    """The source of each file. It is pending if the file, or the date given for it, changed.

    A file that was forgotten has none.
    """
    sources = []
    for batch in batches(files):
        found = {source_key(file.path): file for file in batch}
        stored = Source.objects.in_bulk(found, field_name="key")
        for key in forgotten_sources(found):
            del found[key]
        changed = []
        for key, file in found.items():
            source = stored.get(key) or Source(key=key, path=storable(file.path), mtime_ns=-1)
            stamp = file.size, file.mtime_ns, said or source.said
            if stamp != (source.size, source.mtime_ns, source.said):
                source.size, source.mtime_ns, source.said = stamp
                source.state, source.pk = Source.State.PENDING, None
                changed.append(source)
            sources.append(source)
        if changed:
            with writing():
                Source.objects.bulk_create(
                    changed,
                    update_conflicts=True,
                    update_fields=["size", "mtime_ns", "said", "state"],
                    unique_fields=["key"],
                )
    return sources
