"""The store as JSON Lines: a claim on each line, with all that it rests on."""

import os
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import orjson
from django.conf import settings
from django.db import connection
from orjson import Fragment

from claims.consolidate.rebuild import consolidate
from claims.errors import InputError, MemorywebError
from claims.models import Claim, Mention
from claims.progress import Progress, unwatched
from claims.sources.limits import MB
from claims.store.bulk import among, load
from claims.store.home import draft_of
from claims.store.writing import batches
from claims.transfer.fields import Json
from claims.transfer.packing import Packer
from claims.transfer.records import FIELD, VERSION
from claims.transfer.store_records import StoreRecords

_CLAIMS = 300  # held at once
_STORE_RECORDS_BYTES = 16 * MB  # on one line, well within what an import reads


@dataclass(slots=True)
class Exported:
    claims: int = 0
    bytes: int = 0


def export_file(path: Path, progress: Progress = unwatched) -> Exported:
    """The file appears whole or not at all, and only its owner can read it."""
    report, target = Exported(), path.expanduser().resolve()
    if target.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as memory.jsonl.")
    if target.parent == Path(settings.MEMORYWEB_HOME).resolve() and _is_the_stores(target):
        raise InputError(f"{path} belongs to the store. Name another file.")
    if not target.parent.is_dir():
        raise MemorywebError(f"The folder {target.parent} does not exist.")
    with draft_of(target) as draft:
        with draft.open("wb") as file, closing(export_lines(report, progress)) as lines:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    return report


def _is_the_stores(path: Path) -> bool:
    return path.exists() and path.suffix not in (".jsonl", ".json", ".ndjson")


def export_lines(
    report: Exported | None = None, progress: Progress = unwatched
) -> Generator[bytes, None, None]:
    """The same store gives the same bytes. Close it, if you stop before its end."""
    report = report or Exported()
    consolidate()
    with _snapshot():
        packer, total = Packer(), Claim.objects.count()
        store_records = StoreRecords(packer)
        share, waiting = -(-store_records.count() // max(total, 1)), iter(store_records)
        for claim, mentions in _claims(packer):
            own_line = {
                "version": VERSION,
                "mentions": mentions,
                **_next_store_records(waiting, share),
            }
            line = _line({**_claim_json(claim, mentions[0]), FIELD: own_line})
            report.claims += 1
            report.bytes += len(line)
            yield line
            progress(report.claims, total)
        # Only a store with too few claims to carry the rest has these lines.
        while rest := _next_store_records(waiting, 1000):
            line = _line({FIELD: {"version": VERSION, **rest}})
            report.bytes += len(line)
            yield line


@contextmanager
def _snapshot() -> Iterator[None]:
    """One unchanging view. Django's own transaction would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("COMMIT")


def _claims(packer: Packer) -> Iterator[tuple[Claim, list[Json]]]:
    order = Claim.objects.order_by("said_order", "key").values_list("pk", flat=True)
    for batch in batches(order.iterator(), _CLAIMS):
        claims = {claim.pk: claim for claim in load(Claim.objects.filter(pk__in=among(batch)))}
        keys = [claim.key for claim in claims.values()]
        by_claim = defaultdict(list)
        for mention, packed in packer.mentions(Mention.objects.filter(claim__in=among(keys))):
            by_claim[mention.claim_id].append(packed)
        for claim in map(claims.__getitem__, batch):
            # The mention that gives the claim its id comes first.
            mentions = sorted(by_claim[claim.key], key=lambda m: m["key"] != claim.key[2:])
            if mentions:  # A writer may have withdrawn them since claims were last settled.
                yield claim, [packer.without_repeats(mention) for mention in mentions]


def _claim_json(claim: Claim, first: Json) -> Json:
    turn, anchor = first["turn"], claim.anchor
    return {
        "id": claim.key,
        "text": claim.text,
        "status": claim.status,
        "said_at": turn["said"] or None,
        "anchor": anchor and anchor.to_json(),
        "successor": claim.successor or None,
        "verdict": claim.verdict or None,
        "project": turn["project"] and turn["project"]["name"],
        "source": {"session": claim.session, "turn": claim.turn_ref, "quote": claim.quote},
    }


def _next_store_records(
    waiting: Iterable[tuple[str, Json]], most: int
) -> dict[str, list[Fragment]]:
    taken, size = defaultdict(list), 0
    for name, record in islice(waiting, most):
        data = orjson.dumps(record)
        taken[name].append(Fragment(data))
        size += len(data)
        if size > _STORE_RECORDS_BYTES:
            break
    return taken


def _line(value: Json) -> bytes:
    """Readers that split at Unicode's other line breaks would cut a claim in two."""
    line = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    if not line.isascii():
        for character in "\x85\u2028\u2029":
            line = line.replace(character.encode(), b"\\u%04x" % ord(character))
    return line
