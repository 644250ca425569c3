"""Let a forgotten source or project be read again."""

from collections.abc import Collection
from pathlib import Path

from claims.errors import ConflictError, InputError
from claims.ingest import git
from claims.ingest.pipeline import existing
from claims.ingest.register import source_key, storable
from claims.models import Job, Source
from claims.models.tombstones import Tombstone
from claims.sources.finding import find_files
from claims.sources.turns import SourceKind
from claims.store import epoch
from claims.store.bulk import among
from claims.store.tombstones import project_digest
from claims.store.writing import writing

Kind = Tombstone.Kind


def allow_source(path: str) -> int:
    """Let a forgotten file, or the forgotten files of a folder, be read again. Returns how many."""
    keys = [source_key(file.path) for file in find_files(existing(path))]
    keys.append(git.source_key(str(existing(path))))
    # One that was renamed since is buried along with the key that it had.
    stones = Tombstone.objects.filter(kind=Kind.SOURCE)
    formerly = stones.filter(digest__in=among(keys)).values("scope")
    keys += stones.filter(digest__in=formerly).values_list("digest", flat=True)
    return _unbury(Kind.SOURCE, keys, f"No file at {path!r} was forgotten.")


def allow_project(root: str) -> int:
    roots = {root, storable(Path(root).expanduser().resolve())}
    refusal = f"No project at {root!r} was forgotten. Its name is not kept: give its folder."
    return _unbury(Kind.PROJECT, [project_digest(root) for root in roots], refusal)


def _unbury(kind: str, digests: Collection[str], refusal: str) -> int:
    with writing():
        if Job.objects.filter(kind="forget", state__in=Job.UNFINISHED).exists():
            raise ConflictError("Something is still being forgotten. Try again when that is done.")
        stones = Tombstone.objects.filter(kind=kind, digest__in=among(digests))
        if not (found := set(stones.values_list("digest", flat=True))):
            raise InputError(refusal)
        stones.delete()
        Tombstone.objects.exclude(kind=Kind.PASSAGE).filter(scope__in=among(found)).delete()
        if kind == Kind.PROJECT:  # A file that also has other projects' turns was not forgotten.
            Source.objects.filter(kind=SourceKind.TRANSCRIPT).exclude(mtime_ns=0).update(
                mtime_ns=-1
            )
        epoch.advance()
    return len(found)
