"""Have pieces worded in the background, one to a job, so that other work can come between."""

import time
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from claims.errors import NotFoundError
from claims.jobs import enqueue
from claims.llm.access import prompt_room, titles_enabled
from claims.llm.client import Pulse, call
from claims.llm.errors import ModelError, RejectedError
from claims.llm.halting import clear_halt, halt, is_halted
from claims.llm.providers import chosen_provider
from claims.llm.request import Request
from claims.models import Job, Preferences
from claims.models.ledger import Charge
from claims.models.work import WorkPiece
from claims.progress import Progress
from claims.store.offline import OfflineError
from claims.work.pieces import Piece
from claims.work.report import piece
from claims.work.worded.checking import Worded, check
from claims.work.worded.evidence import SCHEMA, SYSTEM, excerpts_of, render
from claims.work.written import keep_written

KIND = "word-pieces"
PURPOSE = "titles"
RECENT = timedelta(days=31)  # older work is left as the rules worded it
SETTLED = 30 * 60  # seconds; a piece that is still growing would be paid for again and again
_MOST_ROOM = 12_000  # characters
_MOST_TOKENS = 4000
_MOST_PAID_ATTEMPTS = 3
_AFTER_A_CRASH = timedelta(minutes=10)


def wake() -> None:
    """Queue a job if a piece waits. It opens no connection itself."""
    if not titles_enabled() or is_halted():
        return
    jobs = Job.objects.filter(kind=KIND)
    crashed = jobs.filter(state=Job.State.FAILED, finished_at__gt=timezone.now() - _AFTER_A_CRASH)
    if not (jobs.filter(state__in=Job.UNFINISHED).exists() or crashed.exists()) and _next_piece():
        enqueue(KIND, unique=True)


def word_job(progress: Progress) -> None:
    def pulse() -> None:
        progress(0, 1)
        if not titles_enabled():
            raise ModelError("Titles by a model were switched off.")

    if not titles_enabled() or is_halted() or not (due := _next_piece()):
        return
    try:
        word(due, pulse)
    except (ModelError, OfflineError) as error:
        halt(error)
        return
    clear_halt()
    if _next_piece():
        enqueue(KIND, unique=True)


def word(due: Piece, pulse: Pulse = lambda: None) -> Worded:
    """Whatever comes back is kept, even if it is nothing, so that a piece is paid for once."""
    model, ref, worded = chosen_provider().answer_model, f"{due.id} {due.digest}", Worded()
    excerpts = excerpts_of(due, min(prompt_room() - len(SYSTEM), _MOST_ROOM))
    lost = Charge.objects.filter(ref=ref, state=Charge.State.UNKNOWN).count()
    if excerpts and lost < _MOST_PAID_ATTEMPTS:
        request = Request(PURPOSE, model, SYSTEM, render(excerpts), _MOST_TOKENS, SCHEMA, ref)
        with suppress(RejectedError):
            reply = call(request, pulse)
            worded = worded if reply.problem else check(reply.text, due, excerpts)
    keep_written(due.id, due.digest, worded.title, worded.points, model)
    return worded


def _next_piece() -> Piece | None:
    since = Preferences.load().today() - RECENT
    waiting = WorkPiece.objects.filter(written__isnull=True, hidden=False, last__gte=since)
    for key in waiting.order_by("-last", "key").values_list("key", flat=True):
        with suppress(NotFoundError):  # it was merged or forgotten just now
            found = piece(key)
            ended = max((end for spans in found.spans.values() for _, end in spans), default=0)
            if time.time() - ended >= SETTLED and not found.written_by:
                return found
    return None
