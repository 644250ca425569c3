"""Notice what changed in the watched folders, at little cost while nothing does.

A look asks the disk only for the size and time of each file and folder that it knows, and goes
to the store only with those that differ. Unlike file-system events, that also works on a network
folder, and needs no watch for each subfolder.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from claims.errors import MemorywebError
from claims.ingest import watch
from claims.ingest.pipeline import existing
from claims.ingest.register import register
from claims.models import Folder
from claims.sources import table
from claims.sources.finding import FoundFile, find_files
from claims.store import epoch

SHARE_OF_A_CORE = 0.004  # with very many files, looks are spaced out to stay within it
# A file is read whole at each change, so a large one that keeps changing is read less often.
_REREAD_BYTES_A_SECOND = 500_000
_SCANNED_WHOLE_EVERY = 3600  # seconds; for a change that left a size and time as they were

_Stamp = tuple[int, int] | None  # size and time, of a path that exists


@dataclass(slots=True)
class _Listing:
    """A watched folder as it was last seen."""

    files: dict[Path, FoundFile] = field(default_factory=dict)
    stamps: dict[str, _Stamp] = field(default_factory=dict)  # also of folders and companions

    def holds(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps.items())


class Changes:
    def __init__(self) -> None:
        self._listings: dict[tuple[int, str], _Listing] = {}
        self._changed: set[Path] = set()  # not yet made pending
        self._resting: dict[Path, float] = {}  # until when a file is not made pending again
        self._epoch = ""
        self._rest_until = self._scan_whole_at = 0.0

    def look(self) -> bool:
        """Make pending what changed, unless it is too soon. Returns whether anything had."""
        now = time.monotonic()
        if now < self._rest_until:
            return False
        # After forgetting or a restore, the store no longer knows what we told it.
        if (current := epoch.current()) != self._epoch or now >= self._scan_whole_at:
            self._listings.clear()
            self._epoch, self._scan_whole_at = current, now + _SCANNED_WHOLE_EVERY
        folders = {(folder.pk, folder.path): folder for folder in Folder.objects.all()}
        self._listings = {key: seen for key, seen in self._listings.items() if key in folders}
        began = time.thread_time()
        changed = [k for k in folders if k not in self._listings or not self._listings[k].holds()]
        self._rest_until = now + (time.thread_time() - began) / SHARE_OF_A_CORE
        for key in changed:
            self._follow(key, folders[key])
        self._resting = {path: until for path, until in self._resting.items() if until > now}
        ready = self._changed - self._resting.keys()
        self._changed -= ready
        # A file that has gone meanwhile, or whose folder is no longer watched, is in no listing.
        due = [s.files[path] for s in self._listings.values() for path in ready if path in s.files]
        self._resting |= {file.path: now + file.size / _REREAD_BYTES_A_SECOND for file in due}
        register(due)
        return bool(changed or due)

    def _follow(self, key: tuple[int, str], folder: Folder) -> None:
        before, listing = self._listings.get(key), _listing(folder.path)
        if before is None or folder.error or not before.files.keys() <= listing.files.keys():
            watch.scan_folder(folder)
        else:
            files = listing.files.items()
            self._changed |= {path for path, file in files if before.files.get(path) != file}
        self._listings[key] = listing


_changes = Changes()


def look() -> None:
    """The periodic check, which also sees to what is owed though no file changed."""
    _changes.look()
    watch.tend()


def glance() -> None:
    """The same for changed files alone, which asks less of the store."""
    if _changes.look():
        watch.wake()


def _listing(top: str) -> _Listing:
    """Each stamp is taken before what it stands for is read, so that no change falls between."""
    listing = _Listing(stamps={top: _stamp(top)})

    def note(folder: Path, status: os.stat_result) -> None:
        listing.stamps[str(folder)] = status.st_size, status.st_mtime_ns

    with suppress(MemorywebError, OSError):  # the scan that follows reports it
        for file in find_files(existing(top), note):
            companions = table.companions(file.path)
            if companions and file.path.is_file():
                listing.stamps |= {str(p): _stamp(str(p)) for p in (file.path, *companions)}
                [file] = find_files(file.path)
            else:  # a folder that could not be listed has its stamp already
                listing.stamps.setdefault(str(file.path), (file.size, file.mtime_ns))
            listing.files[file.path] = file
    return listing


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns
