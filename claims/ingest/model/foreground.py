"""Extract some sources in this process, and return when it is done."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Sum

from claims.consolidate.rebuild import Consolidation, consolidate
from claims.english.plurals import counted
from claims.ingest.model import batching, passages, requests, status, storing
from claims.ingest.model.sending import Sender
from claims.ingest.model.status import Failed
from claims.llm import ledger
from claims.llm.access import model_name
from claims.llm.errors import BudgetError, ModelError, UnavailableError
from claims.models.ledger import Batch, Charge, SentRequest
from claims.models.prices import MICROS, dollars
from claims.progress import Progress, unwatched
from claims.store.offline import OfflineError
from claims.store.writing import batches

FIRST_WAIT = 0.5  # seconds between two looks at what is under way
_LONGEST_WAIT = 30.0
_MOST_OUTAGES = 3  # in a row


@dataclass(slots=True)
class Extraction:
    turns: int = 0  # that the model read
    kept: int = 0
    dropped: int = 0  # claims whose quote is not in the source
    cost: int = 0  # millionths of a dollar
    unread: int = 0  # turns that were left when it stopped
    stopped: str = ""  # why
    failures: list[Failed] = field(default_factory=list)
    claims: Consolidation = field(default_factory=Consolidation)

    def to_json(self) -> dict[str, Any]:
        counts = {"turns": self.turns, "kept": self.kept, "dropped": self.dropped}
        rest = {"unread": self.unread, "stopped": self.stopped}
        return {**counts, "cost_usd": self.cost / MICROS, **rest}

    def __str__(self) -> str:
        unread = f" Turns still to read: {self.unread}." if self.unread else ""
        return (
            f"{model_name()} read {counted(self.turns, 'turn')} for {dollars(self.cost)}. "
            f"Its claims: {self.kept} kept, {self.dropped} dropped for a quote not in the source."
            f"{unread}"
        )


def extract(
    sources: Collection[int], *, batch: bool | None = None, progress: Progress = unwatched
) -> Extraction:
    """Batches that an earlier run sent for these sources are waited for, not sent again."""
    run = _Run(sources, batch, progress)
    try:
        run.work()
    except (ModelError, OfflineError) as error:
        run.report.stopped = str(error)
    finally:
        run.store()
        run.report.claims = consolidate()
    return run.finish()


class _Run:
    def __init__(self, scope: Collection[int], batch: bool | None, progress: Progress) -> None:
        self.report = Extraction()
        self._scope, self._progress = scope, progress
        self._sender = Sender(scope, self._pulse, batch=batch, patient=False)
        self._total = self._unread()
        self._keys: set[str] = set()  # of the requests that were under way for these sources
        self._outages = 0

    def work(self) -> None:
        wait = FIRST_WAIT
        requests.recover()
        while True:
            self._note_requests()
            sent = self._step()
            self.store()
            if sent:
                wait = FIRST_WAIT
            elif status.turns_sent(self._scope):
                time.sleep(wait)
                wait = min(wait * 1.5, _LONGEST_WAIT)
                requests.recover()
            elif not passages.owed(self._scope).exists():
                return

    def store(self) -> None:
        while stored := storing.store_some(self._scope):
            self.report.turns += stored
        self._pulse()

    def finish(self) -> Extraction:
        report = self.report
        for keys in batches(self._keys | self._sender.keys):
            sums = SentRequest.objects.filter(key__in=keys).aggregate(
                k=Sum("kept"), d=Sum("dropped")
            )
            report.kept += sums["k"] or 0
            report.dropped += sums["d"] or 0
            report.cost += ledger.total(Charge.objects.filter(ref__in=keys))
        report.failures, report.unread = status.failures(self._scope), self._unread()
        return report

    def _step(self) -> bool:
        """Send something, or else look at the batches. True if it sent."""
        try:
            sent = self._send()
            if not sent:
                for batch in self._open_batches():
                    batching.collect(batch)
        except UnavailableError:
            self._outages += 1
            if self._outages >= _MOST_OUTAGES:
                raise
            time.sleep(FIRST_WAIT * self._outages)
            return False
        self._outages = 0
        return sent

    def _send(self) -> bool:
        try:
            return self._sender.send_next()
        except BudgetError:
            if not status.turns_sent(self._scope):
                raise
            return False  # What is under way will give back most of its reservation.

    def _open_batches(self) -> list[Batch]:
        ours = passages.in_scope(self._scope).values("request__batch")
        return list(Batch.objects.filter(ended=False, pk__in=ours))

    def _note_requests(self) -> None:
        taken = passages.in_scope(self._scope).filter(request__state=SentRequest.State.SENT)
        self._keys.update(taken.values_list("request__key", flat=True).distinct())

    def _unread(self) -> int:
        return passages.owed(self._scope).count() + status.turns_sent(self._scope)

    def _pulse(self) -> None:
        self._progress(min(self.report.turns, self._total), self._total)
