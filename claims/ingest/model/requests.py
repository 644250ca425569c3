"""The life of one request: it takes its passages, and is answered, put back or failed."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from claims.extract.model.prompt import SCHEMA, SYSTEM, render
from claims.extract.model.reply import read_reply
from claims.ingest.model import passages as cutting
from claims.ingest.model.passages import PassageGroup, Scope
from claims.llm import ledger
from claims.llm.request import Reply, Request, Stop
from claims.models import Turn
from claims.models.ledger import Batch, Charge, Passage, SentRequest
from claims.store.writing import writing

PURPOSE = "extraction"
MOST_ATTEMPTS = 3  # that cost money, for one passage
MOST_TOKENS = 16_000
LEASE = timedelta(seconds=30)  # a request that is not renewed for so long has lost its process
_RENEW_EVERY = 5  # seconds
_THINKING = 4000  # tokens


def take(
    group: PassageGroup, model: str, batch: Batch | None = None
) -> tuple[SentRequest, Request] | None:
    """None if another worker was first, or if nothing in the group may be sent any more."""
    with writing():
        passages = _claim(group)
        shown = cutting.excerpts(passages, with_context=True)
        numbers = {excerpt.number for excerpt in shown}
        if not passages:
            return None
        state = SentRequest.State.SENT if shown else SentRequest.State.DONE
        sent = SentRequest.objects.create(key=uuid.uuid4().hex, batch=batch, state=state)
        for passage in passages:
            passage.request = sent
            passage.reported = None if passage.number in numbers else []
        Passage.objects.bulk_update(passages, ["request", "number", "reported"])
    if not shown:
        return None
    cut_off_before = any(passage.room for passage in passages)
    most = MOST_TOKENS if cut_off_before else min(MOST_TOKENS, _THINKING + 2 * group.size)
    return sent, Request(PURPOSE, model, SYSTEM, render(shown), most, SCHEMA, sent.key)


def answer(sent: SentRequest, reply: Reply) -> None:
    """Keep a paid reply with its passages, so that a crash from here on costs nothing."""
    with writing():
        if not _unanswered(sent).exists():
            return
        if reply.stop_reason == Stop.REFUSED:
            fail(sent, reply.problem)
            return
        if reply.stop_reason in (Stop.CUT_OFF, Stop.OVERFLOW):
            _halve(sent)
        passages = list(sent.passages.select_related("turn__project").order_by("number"))
        reading = None if reply.problem else read_reply(reply.text, cutting.excerpts(passages))
        if reading is None:
            retry(sent, reply.problem or "The model's reply was not a list of claims.")
            return
        for passage in passages:
            passage.reported = [asdict(claim) for claim in reading.claims.get(passage.number, ())]
        Passage.objects.bulk_update(passages, ["reported"])
        counts = {"kept": reading.kept, "dropped": reading.dropped}
        _unanswered(sent).update(state=SentRequest.State.DONE, **counts)


def retry(sent: SentRequest, cause: str) -> None:
    """Send its passages again, unless they have been tried often enough."""
    with writing():
        sent.passages.update(attempts=F("attempts") + 1)
        if sent.passages.filter(attempts__gte=MOST_ATTEMPTS).exists():
            fail(sent, cause)
        else:
            put_back(sent)


def put_back(sent: SentRequest) -> None:
    with writing():
        if _unanswered(sent).exists():
            sent.passages.update(request=None, reported=None)
            _unanswered(sent).delete()


def fail(sent: SentRequest, cause: str) -> None:
    """Its turns keep the claims that they have, and wait for the owner to retry them."""
    _unanswered(sent).update(state=SentRequest.State.FAILED, error=cause)


def retry_failed(scope: Scope) -> None:
    with writing():
        failed = cutting.in_scope(scope).filter(request__state=SentRequest.State.FAILED)
        failed.update(request=None, attempts=0, reported=None)
        SentRequest.objects.filter(state=SentRequest.State.FAILED, passages=None).delete()


def abandoned() -> QuerySet[SentRequest]:
    long_ago = timezone.now() - LEASE
    return SentRequest.objects.filter(
        state=SentRequest.State.SENT, batch=None, sent_at__lt=long_ago
    )


def recover() -> None:
    """Take back the calls of processes that died, and the passages of rewritten turns."""
    for sent in abandoned():
        with writing():
            for charge in Charge.objects.filter(ref=sent.key, state=Charge.State.RESERVED):
                ledger.forfeit(charge, "interrupted")
            retry(sent, "Memoryweb was stopped each time that it waited for the model's reply.")
    failed = Passage.objects.filter(request__state=SentRequest.State.FAILED).select_related("turn")
    for passage in failed:
        if passage.text_key != cutting.text_key(passage.turn):
            passage.turn.passages.all().delete()


@contextmanager
def renewing(renew: Callable[[], object]) -> Iterator[None]:
    """Keep a lease alive while this thread waits for the network."""
    ended = threading.Event()

    def keep() -> None:
        while not ended.wait(_RENEW_EVERY):
            with suppress(DatabaseError):  # the next renewal is still in time
                renew()
        connection.close()

    threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _unanswered(sent: SentRequest) -> QuerySet[SentRequest]:
    return SentRequest.objects.filter(pk=sent.pk, state=SentRequest.State.SENT)


def _claim(group: PassageGroup) -> list[Passage]:
    """The group's passages as they are stored now, numbered, less those that are taken."""
    wanted = [(passage.turn_id, passage.start) for passage in group.passages]
    turns: dict[int, Turn] = (
        cutting.owed(None).select_related("project").in_bulk({turn for turn, _ in wanted})
    )
    free: dict[tuple[int, int], Passage] = {}
    for turn in turns.values():
        turn.passages.exclude(text_key=cutting.text_key(turn)).delete()
        stored = list(turn.passages.all()) or Passage.objects.bulk_create(cutting.cut(turn))
        free |= {(turn.pk, passage.start): passage for passage in stored if not passage.request_id}
    passages = [free[place] for place in wanted if place in free]
    for number, passage in enumerate(passages, 1):
        passage.number = number
    return passages


def _halve(sent: SentRequest) -> None:
    """Make the next requests for these passages half as large."""
    passages = list(sent.passages.select_related("turn"))
    room = max(cutting.LEAST_ROOM, (PassageGroup(passages).size + 1) // 2)
    sent.passages.update(room=room)
    for passage in passages:
        if passage.end - passage.start > room:
            spans = cutting.split(passage.turn.text, passage.start, passage.end, room)
            passage.delete()
            for passage.start, passage.end in spans:
                passage.pk, passage.room = None, room
                passage.save()
