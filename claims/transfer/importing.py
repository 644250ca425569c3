"""Bring a file's claims into the store. It can be stopped anywhere, and run again."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from claims.consolidate.rebuild import consolidate
from claims.errors import MemorywebError
from claims.forget import imported
from claims.ingest.register import storable
from claims.models import Preferences
from claims.progress import Progress, unwatched
from claims.sources.limits import MB
from claims.sources.turns import Problem
from claims.transfer.foreign.plain import PlainClaim
from claims.transfer.foreign.plain_claims import PlainClaims
from claims.transfer.own_lines import OwnLines
from claims.transfer.reading import Entry, file_to_read, read_entries
from claims.transfer.records import OwnLine
from claims.transfer.report import Fate, Imported
from claims.transfer.values import promised_count
from claims.work.rebuild import refresh

_LINES = 300  # in one transaction
_BYTES = 2 * MB


def import_file(path: Path, *, name: str = "", progress: Progress = unwatched) -> Imported:
    """Bad lines are in the report, and the rest are stored. `name` stands in for the path."""
    path = file_to_read(path.expanduser())
    name = name or storable(path.resolve())
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        raise MemorywebError(f"{name} {cause}.")
    preferences, report, size = Preferences.load(), Imported(), path.stat().st_size
    plain = PlainClaims(name, Path(name).name, preferences.conventions.time_zone)
    own_lines, found = OwnLines(), False
    for batch in _batches(read_entries(path, preferences.today(), preferences.conventions), report):
        report.format = report.format or batch[0].format
        if claims := [(e.line, e.content) for e in batch if isinstance(e.content, PlainClaim)]:
            report.fates.update(plain.store(claims))
        if ours := [entry.content for entry in batch if isinstance(entry.content, OwnLine)]:
            report.fates.update(own_lines.store(ours))
        report.fates[Fate.SKIPPED] += len(batch) - len(claims) - len(ours)
        found = found or bool(claims or ours)
        progress(batch[-1].offset, size)
    if not found:
        raise MemorywebError(_nothing_in(name, report))
    own_lines.finish(whole=not report.bad_lines)
    consolidate()
    refresh()
    report.notes += own_lines.notes
    if (promised := promised_count(path)) > (met := report.fates.total() + report.bad_lines):
        report.notes.append(
            f"The file is one page: it holds {met:,} of {promised:,} memories. "
            "Fetch and import the other pages too."
        )
    report.forgotten_there = imported.waiting()
    return report


def _batches(entries: Iterable[Entry | Problem], report: Imported) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Problem):
            report.bad_lines += 1
            report.problems.add(entry.message, entry.line)
            continue
        batch.append(entry)
        if len(batch) >= _LINES or entry.offset - batch[0].offset >= _BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


def _nothing_in(name: str, report: Imported) -> str:
    causes = "".join(f" Line {p.line}: {p.message}." for p in report.problems.all()[:3])
    return (
        f"No claim was found in {name}.{causes} Import reads JSON Lines such as "
        '{"text": "…"}, and the exports of Particles and mem0. To read notes or chats, use '
        "ingest, or “Drop files” on the Sources page."
    )
