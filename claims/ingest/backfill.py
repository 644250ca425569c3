"""The prose backfill: date stored claims from their own text, with no model.

It writes only to mentions that have no anchor, or one that an earlier run gave them.
"""

import uuid
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from claims.consolidate.meaning import Ruled
from claims.consolidate.rebuild import consolidate, settle
from claims.consolidate.threads import touch
from claims.dating.timing import Placement
from claims.extract.backfill import RULES_VERSION
from claims.extract.backfill.batch import date_claims
from claims.extract.backfill.screening import may_hold_a_date
from claims.ingest.scheduling.pool import in_order, workers
from claims.models import Claim, Extractor, Mention, Preferences, Run
from claims.progress import Progress, unwatched
from claims.store.bulk import among, load, update
from claims.store.writing import batches, writing

LISTED = 1000  # changes in a report; the counts cover all
_PAGE = 20_000  # mentions in one read
_BATCH = 300  # in one transaction
_PARALLEL_FROM = 2500  # sentences
_COLUMNS = ("id", "text", "anchor", "doubt", "run_id", "ruled", "extractor", "claim_id")
_TO_TOUCH = ("thread", "ends", "holder", "meaning")


@dataclass(slots=True)
class Backfill:
    """What a run did, or would do. The counts are of mentions."""

    run: str | None = None  # the key of its `Run`; none is made if nothing is dated
    examined: int = 0
    dated: int = 0
    changed: int = 0  # an earlier run's anchors that today's rules read otherwise
    withdrawn: int = 0  # or no longer give
    doubtful: int = 0  # newly left to the owner
    by_rule: Counter[str] = field(default_factory=Counter)
    changes: list[dict[str, Any]] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        counts = ("examined", "dated", "changed", "withdrawn", "doubtful")
        return {
            "run": self.run,
            "rules_version": RULES_VERSION,
            **{name: getattr(self, name) for name in counts},
            "by_rule": dict(self.by_rule.most_common()),
            "changes": self.changes,
        }


class _Candidate(NamedTuple):
    pk: int
    text: str
    said_on: date | None


def backfill(*, dry_run: bool = False, progress: Progress = unwatched) -> Backfill:
    conventions, report = Preferences.load().conventions, Backfill()
    if not dry_run:
        consolidate()
    candidates = list(_candidates(report, progress))
    run = Run(key=uuid.uuid4().hex, rules_version=RULES_VERSION, examined=report.examined)
    done = 0
    with workers(len(candidates) >= _PARALLEL_FROM) as pool:
        task = lambda batch: partial(date_claims, [c[1:] for c in batch], conventions)  # noqa: E731
        for batch, placements in in_order(pool, batches(candidates, _BATCH), task):
            if dry_run:
                _revise(batch, placements, report)
            else:
                with writing():
                    _save(_revise(batch, placements, report), run)
            done += len(batch)
            progress(done, len(candidates))
    if not dry_run:
        consolidate()
    report.run = run.key if run.pk else None
    return report


def backfill_job(progress: Progress) -> dict[str, Any]:
    return {**backfill(progress=progress).to_json(), "changes": []}


def _ours() -> QuerySet[Mention]:
    undated_or_backfilled = Q(anchor__isnull=True) | Q(run__isnull=False)
    return Mention.objects.filter(undated_or_backfilled).exclude(extractor=Extractor.OWNER)


def _candidates(report: Backfill, progress: Progress) -> Iterator[_Candidate]:
    rows = _ours().order_by("pk")
    columns = ("pk", "text", "run", "doubt", "turn__said_on")
    last = 0
    while page := list(rows.filter(pk__gt=last).values_list(*columns)[:_PAGE]):
        for last, text, run, doubt, said_on in page:
            if run or doubt or may_hold_a_date(text, said_on is not None):
                yield _Candidate(last, text, said_on)
        report.examined += len(page)
        progress(0, 0)


def _revise(
    batch: list[_Candidate], placements: list[Placement], report: Backfill
) -> list[Mention]:
    """The mentions that change. They are read again, as the owner may have ruled meanwhile."""
    read = {c.pk: (c.text, placed) for c, placed in zip(batch, placements, strict=True)}
    mentions = load(_ours().filter(pk__in=among(read)).order_by("pk"), *_COLUMNS, *_TO_TOUCH)
    claims = Claim.objects.filter(key__in=among([mention.claim_id for mention in mentions]))
    settled = set(claims.exclude(basis="", verdict="").values_list("key", flat=True))
    rolled_back = set(Run.objects.filter(state=Run.State.ROLLED_BACK).values_list("pk", flat=True))
    revised = []
    for mention in mentions:
        text, placed = read[mention.pk]
        if text != mention.text or not _is_open(mention, mention.claim_id in settled):
            continue
        anchor = placed.anchor.to_json() if placed.anchor else None
        if mention.run_id in rolled_back and not _reads_otherwise(anchor, mention.anchor):
            continue  # it stays with its run, so the rollback goes on binding it
        doubt = placed.doubt if mention.extractor == Extractor.IMPORT else mention.doubt
        if (anchor, doubt) != (mention.anchor, mention.doubt):
            _count(report, mention, anchor, doubt)
            mention.anchor, mention.doubt = anchor, doubt
            revised.append(mention)
    return revised


def _is_open(mention: Mention, claim_is_settled: bool) -> bool:
    ruled = Ruled.from_json(mention.ruled)
    if ruled.verdict or ruled.discarded or ruled.text:
        return False
    if mention.run_id:
        return True
    declined = bool(mention.doubt) and mention.extractor != Extractor.IMPORT  # by the resolver
    return not (claim_is_settled or declined)


def _reads_otherwise(new: dict[str, Any] | None, old: dict[str, Any] | None) -> bool:
    telling = ("kind", "mood", "start", "end")
    return new is not None and (old is None or any(new[name] != old[name] for name in telling))


def _count(report: Backfill, mention: Mention, anchor: dict[str, Any] | None, doubt: str) -> None:
    if anchor:
        report.by_rule[anchor["rule"]] += 1
        report.changed += bool(mention.anchor)
        report.dated += not mention.anchor
    else:
        report.withdrawn += bool(mention.anchor)
        report.doubtful += bool(doubt)
    if len(report.changes) < LISTED:
        change = {"before": mention.anchor, "after": anchor, "doubt": doubt}
        report.changes.append({"id": mention.claim_id, "text": mention.text, **change})


def _save(mentions: list[Mention], run: Run) -> None:
    if dated := sum(mention.anchor is not None for mention in mentions):
        if run.pk is None:
            run.save()
        Run.objects.filter(pk=run.pk).update(dated=F("dated") + dated)
    for mention in mentions:
        mention.run_id = run.pk if mention.anchor else None
    update(mentions, ["anchor", "doubt", "run"])
    if mentions:
        settle(touch(mentions))
