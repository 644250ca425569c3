"""Bring the stored claims in line with their mentions, one batch of stale threads at a time."""

import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

from django.db import connection, transaction
from django.db.models import Q

from claims.consolidate.drafts import Draft, draft_threads
from claims.consolidate.subjects import link_subjects
from claims.consolidate.threads import mark_stale
from claims.models import Claim, Closure, Embedding, Mention, StaleThread, Status
from claims.progress import Progress, unwatched
from claims.store.bulk import among, insert, load, update
from claims.store.writing import batches, writing

_THREADS = 400  # in one transaction
_FEWEST, _MOST = 25, 800  # where they are timed
_FIRST_OF_SOME = 300  # an ingest names those that it has just begun, which are short
_ENDINGS_A_THREAD = 20
_TURN = 0.1  # seconds
_FIELDS = [field.attname for field in Claim._meta.fields if not field.primary_key]
_values = attrgetter(*_FIELDS)


@dataclass(slots=True)
class Consolidation:
    """How many claims each thing happened to."""

    added: int = 0
    changed: int = 0
    removed: int = 0
    retired: int = 0
    reopened: int = 0
    merged: int = 0  # mentions that joined another's claim

    def add(self, other: "Consolidation") -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))

    def leave_out_passing(self, lasting: int) -> None:
        """Only so many of the added claims are still there. The others came and went."""
        passing = max(0, min(self.added - lasting, self.removed))
        self.added, self.removed = self.added - passing, self.removed - passing


def consolidate(progress: Progress = unwatched, only: Sequence[str] | None = None) -> Consolidation:
    """Settle what changed, or `only` some of those threads."""
    report, done = Consolidation(), 0
    due = StaleThread.objects.values_list("thread", flat=True)
    total = due.count() if only is None else len(only)
    # Each batch looks through all endings, so their number must not multiply that of the batches.
    endings = Mention.objects.filter(ends=True).count() if total > _FEWEST else 0
    fewest = max(_FEWEST, endings // _ENDINGS_A_THREAD)
    size = fewest if only is None else max(fewest, _FIRST_OF_SOME)
    while threads := list(due[:size] if only is None else only[done : done + size]):
        with writing():
            began = time.monotonic()
            report.add(settle(threads))
            taken = max(time.monotonic() - began, 0.001)
        # Threads differ in length and machines in speed, and a ruling waits for a whole batch.
        size = max(fewest, min(round(size * _TURN / taken), 4 * size, _MOST))
        done += len(threads)
        progress(done, max(done, total))
    return report


def consolidate_all(*, dry_run: bool = False, progress: Progress = unwatched) -> Consolidation:
    """Rebuild every claim from mentions and rulings alone."""
    threads = sorted(
        {*Mention.objects.values_list("thread", flat=True)}
        | {*Claim.objects.values_list("thread", flat=True)}
    )
    report = Consolidation()
    for number, batch in enumerate(batches(threads, _THREADS)):
        with writing():
            report.add(settle(batch))
            transaction.set_rollback(dry_run)
        progress(number * _THREADS + len(batch), len(threads))
    return report


def settle_now(threads: Collection[str]) -> Consolidation:
    """Settle just these threads, so that a ruling shows at once whatever else is owed."""
    report = Consolidation()
    with writing():
        for batch in batches(threads, _THREADS):
            report.add(settle(batch))
    return report


def settle(threads: Collection[str]) -> Consolidation:
    """Call it inside `writing`."""
    drafts = draft_threads(threads)
    keys = [draft.claim.key for draft in drafts]
    mine = Claim.objects.filter(Q(thread__in=among(threads)) | Q(key__in=among(keys)))
    stored = {claim.key: claim for claim in load(mine)}
    mark_stale({claim.thread for claim in stored.values()}.difference(threads))

    report = Consolidation()
    tally: Counter[str] = Counter()
    kept = [claim.pk for key in keys if (claim := stored.get(key))]
    new, changed, reworded, columns = [], [], [], set()
    for draft in drafts:
        claim, before = draft.claim, stored.pop(draft.claim.key, None)
        tally.update(_tallied(claim))
        was_retired = before is not None and before.status == Status.RETIRED
        report.retired += claim.status == Status.RETIRED and not was_retired
        report.reopened += claim.status == Status.ACTIVE and was_retired
        if before is None:
            new.append(claim)
            continue
        claim.pk = before.pk
        tally.subtract(_tallied(before))
        differs = zip(_FIELDS, _values(claim), _values(before), strict=True)
        if changes := [name for name, value, old in differs if value != old]:
            changed.append(claim)
            columns.update(changes)
        if "text" in changes:
            reworded.append(claim.pk)
    if stored:
        tally.subtract(name for claim in stored.values() for name in _tallied(claim))
        Claim.objects.filter(pk__in=among([claim.pk for claim in stored.values()])).delete()
    if reworded:
        Embedding.objects.filter(claim__in=among(reworded)).delete()
    update(changed, columns)
    insert(new)
    report.added, report.changed, report.removed = len(new), len(changed), len(stored)
    report.merged = _point_mentions(drafts)
    _write_closures(drafts, kept)
    link_subjects({draft.claim.pk: draft.subjects for draft in drafts}, kept)
    add_to_tally(tally)
    StaleThread.objects.filter(thread__in=among(threads)).delete()
    return report


def add_to_tally(changes: Counter[str]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO claims_tally (name, count) VALUES (%s, %s) "
            "ON CONFLICT (name) DO UPDATE SET count = claims_tally.count + excluded.count",
            [(name, change) for name, change in changes.items() if change],
        )


def _tallied(claim: Claim) -> list[str]:
    counted = "retired" if claim.status == Status.RETIRED else "dated" if claim.basis else "undated"
    on_one_day = claim.first is not None and claim.first == claim.begins_by
    return [counted, str(claim.first)] if on_one_day else [counted]


def _point_mentions(drafts: Iterable[Draft]) -> int:
    strays, merged = [], 0
    for draft in drafts:
        for mention in draft.mentions:
            if mention.claim_id != draft.claim.key:
                mention.claim_id = draft.claim.key
                strays.append(mention)
                merged += mention is not draft.mentions[0]
    update(strays, ["claim"])
    return merged


def _write_closures(drafts: Iterable[Draft], kept: list[int]) -> None:
    if kept:
        Closure.objects.filter(claim__in=among(kept)).delete()
    for batch in batches((draft.claim.pk, draft.closing) for draft in drafts if draft.closing):
        closers = Mention.objects.filter(key__in=[closing.by.key for _, closing in batch])
        cited = dict(closers.values_list("key", "pk"))
        Closure.objects.bulk_create(
            Closure(
                claim_id=claim,
                mention_id=cited[closing.by.key],
                reason=closing.reason.value,
                day=closing.day,
                doubt=closing.doubt,
            )
            for claim, closing in batch
        )
