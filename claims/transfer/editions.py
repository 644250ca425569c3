"""Two stores may have read one file at different times. For a note, the later reading stands."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime

from claims.ingest.comparing import EDITABLE
from claims.ingest.files.moves import take_over
from claims.ingest.files.upgrade import is_as_read
from claims.ingest.holding import held_by, settle_homes
from claims.ingest.succession import release
from claims.models import Source
from claims.store import epoch
from claims.store.bulk import among
from claims.store.writing import writing
from claims.transfer.records import SourceRecord

_NEVER = datetime.min.replace(tzinfo=UTC)


class Editions:
    """Finds the stored source for each source of an export, and knows which was read later.

    Call every method but `finish` inside `writing`.
    """

    def __init__(self) -> None:
        self._epoch = epoch.current()
        self._ids: dict[str, int] = {}
        self._made: list[int] = []
        self._later: dict[int, SourceRecord] = {}  # sources that the export read later
        self._earlier: dict[int, list[str]] = {}  # those that this store did, with their keys
        self._sizes: dict[int, int | None] = {}
        self._seen: dict[int, set[str]] = defaultdict(set)
        self._gained: dict[int, set[str]] = defaultdict(set)
        self.shared: set[int] = set()  # sources that now share turns which were stored before
        self._former: dict[str, list[tuple[float, int]]] = defaultdict(list)
        for pk, keys in Source.objects.exclude(former_keys={}).values_list("pk", "former_keys"):
            for key, until in keys.items():
                self._former[key].append((until, pk))

    def check(self) -> None:
        """Call it first in each transaction: a source may have been forgotten since the last."""
        if self._epoch == (now := epoch.current()):
            return
        self._epoch, newest = now, list(self._ids.values())
        stored = set(Source.objects.filter(pk__in=among(newest)).values_list("pk", flat=True))
        self._ids = {key: pk for key, pk in self._ids.items() if pk in stored}

    def source(self, record: SourceRecord) -> int:
        if record.key not in self._ids:
            self._ids[record.key] = self._find(record)
        return self._ids[record.key]

    def listed(self, record: SourceRecord) -> None:
        """For a source's own record, which alone has its problems and its size."""
        self._sizes[pk := self.source(record)] = record.held
        if record.problems:
            problems = [problem.model_dump() for problem in record.problems]
            Source.objects.filter(pk=pk, mtime_ns=0).update(problems=problems)

    def is_later(self, source: int) -> bool:
        return source in self._later

    def keys_since(self, record: SourceRecord) -> list[str]:
        """All the keys of a note, if this store has read it since the file's store did."""
        return self._earlier.get(self.source(record), [])

    def note(self, source: int, turn: str, gained: bool) -> None:
        """The file says that the source holds the turn, which here it did not if `gained`."""
        if source in self._later:
            self._seen[source].add(turn)
        elif gained and source in self._earlier:
            self._gained[source].add(turn)

    def finish(self, whole: bool, spared: Collection[str]) -> None:
        """Withdraw what only the earlier reading had. A file that lost lines withdraws nothing."""
        for source in Source.objects.filter(pk__in=among({*self._later, *self._gained})):
            with writing():
                turns = dict(held_by([source.pk]).values_list("key", "pk"))
                leaving = self._gained[source.pk]
                if (record := self._later.get(source.pk)) and whole and self._has_all(source.pk):
                    leaving = turns.keys() - self._seen[source.pk] - {*spared}
                if source.kind in EDITABLE:
                    release(source, [turns[key] for key in leaving if key in turns])
                if record and whole:
                    source.read_at, source.said = record.read_at, record.said or source.said
                    source.mtime_ns = -1 if source.is_local else 0  # the next scan reads it
                    source.save(update_fields=["read_at", "said", "mtime_ns"])
        with writing():
            settle_homes(self.shared)
            # Every turn of these was forgotten or excluded here, and a path may tell what it was.
            emptied = [pk for pk in self._made if self._sizes.get(pk) != 0]
            Source.objects.filter(pk__in=among(emptied), turns=None, copies=None).delete()

    def _has_all(self, source: int) -> bool:
        """Version 1 does not say how many turns a source holds."""
        return source in self._sizes and self._sizes[source] in (None, len(self._seen[source]))

    def _find(self, record: SourceRecord) -> int:
        """A new source is marked as read. Otherwise an export could have any path read for it."""
        # A path such as Untitled.md has had many files, so the time tells which is meant.
        moved = [
            pk for until, pk in sorted(self._former.get(record.key, ())) if _read_by(record, until)
        ]
        source = Source.objects.filter(pk=moved[0]).first() if moved else None
        source = source or Source.objects.filter(key=record.key).first()
        if source is None:
            columns = record.model_dump(exclude={"held"}) | {"date_order": record.date_order.value}
            source = Source.objects.create(**columns, state=Source.State.DONE)
            self._made.append(source.pk)
            known = Source.objects.filter(key__in=record.former_keys) if record.former_keys else ()
            then = (old for old in known if _read_by(old, record.former_keys[old.key]))
            if not any(_is_behind(old, record) and take_over(source, old) for old in then):
                return source.pk
        if _is_behind(source, record):
            self._later[source.pk] = record
        elif source.read_at and source.read_at != record.read_at:
            self._earlier[source.pk] = [source.key, *source.former_keys] if source.is_note else []
        return source.pk


def _read_by(source: Source | SourceRecord, until: float) -> bool:
    return source.read_at is not None and source.read_at.timestamp() <= until


def _is_behind(source: Source, record: SourceRecord) -> bool:
    """Whether the export's reading is later. It never is if our file has not changed since."""
    if source.read_at == record.read_at:
        return bool(record.said) and not source.said  # the owner has given it a date since
    return (source.read_at or _NEVER) < (record.read_at or _NEVER) and not is_as_read(source)
