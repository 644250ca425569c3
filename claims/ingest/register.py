"""Note which files are new or changed, as pending sources."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from django.db.models import Q
from django.db.models.functions import Left
from django.db.models.lookups import Exact

from claims.errors import InputError
from claims.keys import make_key
from claims.models import Source
from claims.sources.finding import FoundFile
from claims.store.bulk import among, build, load
from claims.store.tombstones import forgotten_sources
from claims.store.writing import batches, writing


def source_key(path: Path) -> str:
    return make_key("file", os.fsencode(path).hex())


def storable(path: Path) -> str:
    """A file's name may hold bytes that are no text. Such a file is reported, not read."""
    return os.fsencode(path).decode(errors="replace")


def under(path: str) -> Q:
    """The sources at this absolute path, or below it."""
    # Not `startswith`, which ignores case on SQLite.
    inside = os.path.join(path, "")
    return Q(path=path) | Q(Exact(Left("path", len(inside)), inside))


def sources_under(path: str) -> list[Source]:
    """The files themselves need not exist any more."""
    given = Path(path).expanduser().resolve()
    if sources := list(Source.objects.filter(under(storable(given)))):
        return sources
    moved = Source.objects.exclude(former_keys={}).values_list("path", "former_keys")
    if now := next((now for now, keys in moved if source_key(given) in keys), None):
        raise InputError(f"{path!r} has moved. Name it as {now!r}.")
    raise InputError(f"Nothing was ingested from {path!r}.")


def register(files: Iterable[FoundFile], said: str = "") -> list[Source]:
    """The source of each file. It is pending if the file, or the date given for it, changed.

    A file that was forgotten has none.
    """
    sources = []
    for batch in batches(files):
        found = {source_key(file.path): file for file in batch}
        stored = {s.key: s for s in load(Source.objects.filter(key__in=among(found)))}
        for key in _forgotten(found, stored):
            del found[key]
        changed = []
        for key, file in found.items():
            source = stored.get(key) or build(
                Source, key=key, path=storable(file.path), mtime_ns=-1
            )
            # A time of zero is that of a source which came by import.
            stamp = file.size, file.mtime_ns or 1, said or source.said
            if stamp != (source.size, source.mtime_ns, source.said) or source.missing_at:
                source.size, source.mtime_ns, source.said = stamp
                source.state, source.pk = Source.State.PENDING, None
                source.missing_at, source.kept = None, False
                changed.append(source)
            sources.append(source)
        if changed:
            with writing():
                Source.objects.bulk_create(
                    changed,
                    update_conflicts=True,
                    update_fields=["size", "mtime_ns", "said", "state", "missing_at", "kept"],
                    unique_fields=["key"],
                )
    return sources


def _forgotten(files: Mapping[str, FoundFile], known: Collection[str]) -> set[str]:
    """The keys of those that were forgotten, or are new in a forgotten project's own folder."""
    forgotten = forgotten_sources(files)
    new = {key: file.path.parent for key, file in files.items() if key not in known}
    above = {f: {source_key(each) for each in (f, *f.parents)} for f in set(new.values())}
    if buried := forgotten_sources(set().union(*above.values())):
        forgotten.update(key for key, folder in new.items() if buried & above[folder])
    return forgotten
