"""Store what was read and extracted, in a file's parts. Call `store` inside `writing`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from django.utils import timezone

from claims.dating.conventions import Conventions
from claims.ingest.archive import Archiving
from claims.ingest.comparing import Difference
from claims.ingest.files.absences import welcome_back
from claims.ingest.files.missing import is_gone, notice_missing
from claims.ingest.holding import hold, settle_homes
from claims.ingest.mentions import replace_mentions, replace_work
from claims.ingest.report import FileProblem, IngestReport
from claims.ingest.steps import Episode, Extracted, Unread, digest_of
from claims.ingest.succession import release
from claims.models import Extractor, Mention, Source, Turn
from claims.models.mentions import AbsentMention
from claims.models.sources import READING
from claims.models.tombstones import Tombstone
from claims.sources.limits import MAX_PROBLEMS
from claims.sources.turns import Document, Problem, Role
from claims.store import epoch
from claims.store.bulk import among
from claims.store.tombstones import bury, forgotten_sources

if TYPE_CHECKING:
    from claims.extract.rules import Finding


@dataclass(slots=True)
class Reading:
    """One file on its way into the store."""

    source: Source
    document: Document | Unread
    difference: Difference | None = None
    undated: bool = False
    problems: list[Problem] = field(default_factory=list)
    overtaken: bool = False  # the store changed under it, so it must be read again
    to_redate: bool = False  # it has turns that this reading did not extract, and should have


@dataclass(frozen=True, slots=True)
class Part:
    reading: Reading
    episodes: list[Episode]
    share: float  # of the file's work that is done with this part; 1 for the last


def store(
    parts: Sequence[tuple[Part, Extracted]],
    conventions: Conventions,
    report: IngestReport,
    written: list[Mention],
) -> list[Reading]:
    """Returns the readings that ended with these parts. Adds their mentions to `written`."""
    wanted, now = _wanted([part.reading.source for part, _ in parts]), epoch.current()
    parts = [(part, found) for part, found in parts if part.reading.source.pk in wanted]
    for reading in (part.reading for part, _ in parts):
        reading.overtaken |= reading.difference is not None and reading.difference.epoch != now
    due = [(part, found) for part, found in parts if part.episodes and not part.reading.overtaken]
    turns = (turn for part, _ in due for episode in part.episodes for turn in episode)
    archiving = Archiving(turns, conventions.time_zone)
    rows: dict[str, Turn] = {}
    findings: dict[str, list[Finding]] = {}
    for part, found in due:
        reading, archived = part.reading, _archive(part, archiving)
        # Most turns are new and say nothing, so they have no mentions to write or to withdraw.
        cited = {finding.statement.turn for finding in found.findings} | rows.keys()
        affected = [row for row in archived if row.key in cited or row.id]
        extracted = {row.key: row for row in affected if row.key not in found.failed}
        rows |= extracted
        findings |= {key: [] for key in extracted}
        for finding in found.findings:
            if finding.statement.turn in extracted:
                findings[finding.statement.turn].append(finding)
        reading.problems += found.problems
        reading.to_redate |= any(row.extractor == Extractor.CLAUDE for row in affected)
    report.turns += archiving.save()
    if rows:
        written += _store_mentions(list(rows.values()), list(chain(*findings.values())))
    ended = [part.reading for part, _ in parts if part.share == 1]
    any_absent = bool(ended) and AbsentMention.objects.exists()
    for reading in ended:
        if not reading.overtaken:
            _finish(reading, conventions, report)
        if any_absent and not reading.overtaken:
            welcome_back(reading.source)
    settle_homes([reading.source.pk for reading in ended])
    return ended


def _wanted(sources: Sequence[Source]) -> set[int]:
    """One may have been forgotten, or its folder removed, since it was found."""
    keys = {source.pk: source.key for source in sources}
    forgotten = forgotten_sources([*keys.values()])
    stored = Source.objects.filter(pk__in=among(keys)).values_list("pk", "key")
    return {pk for pk, key in stored if key == keys[pk] and key not in forgotten}


def _archive(part: Part, archiving: Archiving) -> list[Turn]:
    """Returns the rows whose mentions this part decides.

    Since the comparison, a fork or a backup may have brought some of its turns. An episode
    that adds nothing to theirs is left alone, because theirs may go on for longer.
    """
    source, difference = part.reading.source, part.reading.difference
    assert difference is not None
    turns = [*chain.from_iterable(part.episodes)]
    stored = filter(None, (archiving.rows.get(turn.key) for turn in turns))
    if not (elsewhere := {row.key for row in stored if row.source_id != source.pk}):
        return archiving.add(source, turns, difference.positions)
    turns = []
    continued: set[str] = set()  # the turns of episodes that go on in this file
    for episode in part.episodes:
        difference.placed.update((turn.key, turn) for turn in episode if turn.key in elsewhere)
        if own := [turn for turn in episode if turn.key not in elsewhere]:
            turns += episode
        if any(turn.role is not Role.SIGNAL for turn in own):
            continued.update(turn.key for turn in episode)
    rows = archiving.add(source, turns, difference.positions)
    return [
        row
        for row, turn in zip(rows, turns, strict=True)
        if row.key not in elsewhere or (row.key in continued and row.text == turn.text)
    ]


def _store_mentions(rows: list[Turn], findings: list["Finding"]) -> list[Mention]:
    """Returns those that are new or changed."""
    revisions = replace_mentions([r for r in rows if r.extractor == Extractor.RULES], findings)
    revisions += replace_work([r for r in rows if r.extractor == Extractor.CLAUDE], findings)
    return [revision.after for revision in revisions if revision.after]


def _finish(reading: Reading, conventions: Conventions, report: IngestReport) -> None:
    source, document, difference = reading.source, reading.document, reading.difference
    row = Source.objects.filter(pk=source.pk)
    if isinstance(document, Unread):
        if is_gone(source):
            notice_missing([source])
            return
        problems = [document.problem]
        source.state = Source.State.SKIPPED if document.unknown_format else Source.State.FAILED
        report.skipped += document.unknown_format
        report.failed += not document.unknown_format
        reading.to_redate = source.reading < READING
    else:
        assert difference is not None
        if along_with := difference.forgotten_with:  # Its path may tell what that was.
            bury(
                [Tombstone(kind=Tombstone.Kind.SOURCE, digest=source.key, scope=along_with)],
                news=False,
            )
            row.delete()
            report.forgotten += 1
            return
        if not _follow(reading, difference):
            reading.overtaken = True
            return
        problems = [*document.problems, *reading.problems]
        source.state, source.kind = Source.State.DONE, document.kind.value
        source.withheld, source.undated = difference.withheld, reading.undated
        source.remarks = list(document.remarks)
        report.remarks += [FileProblem(source.path, 0, remark) for remark in document.remarks]
        report.read += 1
    if len(problems) > MAX_PROBLEMS + 1:  # a reader ends its own list with such a line
        problems = [*problems[:MAX_PROBLEMS], Problem("More problems are not listed.")]
    source.problems = [asdict(problem) for problem in problems]
    source.read_at, source.reading = timezone.now(), READING
    source.date_order = conventions.date_order.value
    names = (
        "kind",
        "withheld",
        "undated",
        "problems",
        "remarks",
        "read_at",
        "reading",
        "date_order",
    )
    columns = {name: getattr(source, name) for name in names}
    as_read = row.filter(size=source.size, mtime_ns=source.mtime_ns, said=source.said)
    if not as_read.update(state=source.state, **columns):
        row.update(**columns)  # It changed again meanwhile, so it stays pending.


def _follow(reading: Reading, difference: Difference) -> bool:
    """Record where the file has its turns now. False if one has left the archive meanwhile."""
    source, placed = reading.source, difference.placed
    if placed:
        rows = Turn.objects.filter(key__in=among(placed)).values_list("pk", "key", "digest")
        stored = [(pk, placed[key], digest) for pk, key, digest in rows]
        if len(stored) < len(placed):
            return False
        places = {pk: difference.place_of(turn, source) for pk, turn, _ in stored}
        hold(places, {pk for pk, turn, digest in stored if digest != digest_of(turn)})
    if difference.leaving:
        paid = Turn.objects.filter(pk__in=among(difference.leaving), extractor=Extractor.CLAUDE)
        reading.to_redate |= paid.exists()
        release(source, difference.leaving)
    return True
