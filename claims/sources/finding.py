"""List the files that may be sources, without opening any."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from claims.sources import table
from claims.sources.turns import SourceError

# Installed code.
SKIPPED_FOLDERS = frozenset({"node_modules", "site-packages", "__pycache__", "__MACOSX"})


@dataclass(frozen=True, slots=True)
class FoundFile:
    path: Path
    size: int
    mtime_ns: int


OnFolder = Callable[[Path, os.stat_result], object]


def find_files(path: Path, on_folder: OnFolder | None = None) -> Iterator[FoundFile]:
    """The named file, or every candidate under the named folder, in order of name.

    A subfolder that cannot be listed is given as if it were a file, so that reading it reports
    the cause and the rest go on. `on_folder` is told of each folder just before it is listed.
    """
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise SourceError(f"{path} does not exist") from None
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}") from None
    if stat.S_ISREG(status.st_mode):
        yield _found(path, status)
    elif not stat.S_ISDIR(status.st_mode):
        raise SourceError(f"{path} is neither a regular file nor a folder")
    else:
        yield from _walk(path, on_folder)


def _found(path: Path, status: os.stat_result) -> FoundFile:
    size, mtime_ns = status.st_size, status.st_mtime_ns
    for companion in table.companions(path):
        with suppress(OSError):
            if (extra := companion.stat()).st_size:
                size, mtime_ns = size + extra.st_size, max(mtime_ns, extra.st_mtime_ns)
    return FoundFile(path, size, mtime_ns)


def _walk(top: Path, on_folder: OnFolder | None) -> Iterator[FoundFile]:
    seen: set[tuple[int, int]] = set()
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            status = folder.stat()
            if (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            if on_folder:
                on_folder(folder, status)
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except FileNotFoundError:
            continue
        except OSError:
            yield FoundFile(folder, 0, 0)
            continue
        subfolders = []
        counted = table.names_that_count(folder, {entry.name for entry in entries})
        for entry in entries:
            if entry.name not in counted:
                continue
            try:
                if entry.is_dir():
                    if _is_walked(entry.name) and not _leads_above(entry, top):
                        subfolders.append(folder / entry.name)
                elif table.is_candidate(entry.name) and entry.is_file():
                    yield _found(folder / entry.name, entry.stat())
            except OSError:  # deleted since the listing, or a link that leads to itself
                continue
        waiting.extend(reversed(subfolders))


def _is_walked(name: str) -> bool:
    return table.is_entered(name) and name not in SKIPPED_FOLDERS


def _leads_above(entry: os.DirEntry[str], top: Path) -> bool:
    """A link to a parent of the named folder would take in folders that nobody named."""
    return entry.is_symlink() and top.resolve().is_relative_to(os.path.realpath(entry))
