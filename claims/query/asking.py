"""The life of a saved question: asked, answered by a worker, looked up and erased."""

import logging
import secrets
import time
from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from claims import jobs
from claims.errors import InputError, MemorywebError, NotFoundError
from claims.jobs.kinds import QUESTIONS
from claims.llm import ledger
from claims.llm.access import answers_enabled, model_name
from claims.models import Job, Mention, Preferences, Turn
from claims.models.ledger import Charge
from claims.models.questions import Question, Trace
from claims.progress import Progress
from claims.query.filters import lasting
from claims.query.request import Query, run_query
from claims.query.result import Hit, Result
from claims.query.written.evidence import gather, has_evidence
from claims.sources.redaction import redact
from claims.store.writing import batches, writing
from claims.text import is_storable

log = logging.getLogger(__name__)

NO_WORKER = (
    "No worker is running, so the question waits. "
    "It is answered as soon as one starts: restart “memoryweb serve”."
)
ERASED = "This answer was erased, because it rested on something that was forgotten."
_TIME_TO_START = timedelta(seconds=3)  # a server answers before its workers do
_SAVE_EVERY = 0.15  # seconds, for prose that is being written


class _Withdrawn(Exception):
    """The question was deleted, or its answer erased, while it was being answered."""


def ask(query: Query, written: bool | None = None) -> Question:
    """Queue a question. A model writes its answer if the owner allows it, unless told not to."""
    check(query)
    enabled = answers_enabled()
    if written and not enabled:
        raise InputError(
            "Written answers are off. They need their switch on the settings page, and a model "
            "that can be reached: for Claude, ANTHROPIC_API_KEY and the network."
        )
    knobs = {
        field.name: getattr(query, field.name)
        for field in fields(query)
        if field.name != "question" and getattr(query, field.name) != field.default
    }
    key = f"q_{secrets.token_hex(8)}"
    with writing():
        return Question.objects.create(
            key=key,
            text=redact(query.question or "").strip(),
            knobs=knobs,
            written=enabled and written is not False,
            job=jobs.enqueue("question", key=key),
        )


def check(query: Query) -> None:
    """Refuse a wrong call now, while the caller is there to hear of it."""
    for field in fields(query):
        value = getattr(query, field.name)
        if isinstance(value, str) and not is_storable(value):
            raise InputError(f"`{field.name}` holds a NUL character or a lone surrogate.")
    replace(query, question=query.question or "").check()
    preferences = Preferences.load()
    query.window(preferences)
    lasting(query.filters(preferences))


def query_of(question: Question) -> Query:
    return Query(question=question.text, **question.knobs)


def find_question(key: str) -> Question:
    if key.isascii() and key.isprintable():
        found = Question.objects.select_related("job").filter(key=key).first()
        if found:
            return found
    raise NotFoundError(f"There is no question {key[:40]!r}.")


def is_awaited(question: Question) -> bool:
    """Whether a worker still has something to add."""
    is_whole = question.result is not None and not question.written
    return not (question.job.finished or question.erased or is_whole)


def trouble(question: Question) -> str:
    """Why the answer that was asked for is missing or late. Empty if all is well."""
    job = question.job
    if question.erased:
        return ERASED
    if job.state == Job.State.CANCELLED:
        return "The question was cancelled."
    if job.state == Job.State.FAILED:
        return f"The question failed. {job.error}"
    overdue = is_awaited(question) and timezone.now() - question.asked_at > _TIME_TO_START
    return NO_WORKER if overdue and not jobs.workers_alive(QUESTIONS) else question.problem


def cost_of(question: Question) -> int:
    """In millionths of a dollar. A call that is under way counts at its worst case."""
    return ledger.total(_charges(question)) if question.written else 0


def cost_is_unsure(question: Question) -> bool:
    """Whether a reply was lost, so that only its worst case is known."""
    return question.written and ledger.unsure(_charges(question)) > 0


def _charges(question: Question) -> QuerySet[Charge]:
    return Charge.objects.filter(ref=question.key, at__gte=question.asked_at)


def answer_now(question: Question) -> None:
    """Save the free answer without waiting for a worker. If that fails, the worker says why."""
    try:
        result = run_query(query_of(question))
        _save(Question.objects.filter(pk=question.pk, erased=False), result, _quoted(result))
    except _Withdrawn:
        return
    except Exception:
        log.exception("Question %s is left to a worker.", question.key)


def question_job(progress: Progress, key: str) -> None:
    """The free answer is saved first, so that it stands whatever becomes of the model's."""
    row = Question.objects.filter(key=key, erased=False)
    question = row.first()
    if question is None or (question.result and not question.written):
        return
    query = query_of(question)
    result = run_query(query)
    progress(0, 0)
    try:
        _save(row, result, _quoted(result))
        if question.written and has_evidence(result):
            _write(row, key, query, result, progress)
    except _Withdrawn:
        return


def _write(
    row: QuerySet[Question], key: str, query: Query, result: Result, progress: Progress
) -> None:
    from claims.query.written.writer import Writer  # it loads the SDK

    next_save = 0.0

    def show(prose: str) -> None:
        nonlocal next_save
        if time.monotonic() >= next_save:
            if not row.update(prose=prose):
                raise _Withdrawn
            next_save = time.monotonic() + _SAVE_EVERY

    try:
        if not answers_enabled():
            raise MemorywebError("Written answers were switched off while the question waited.")
        evidence = gather(query, result)
        _save(row, result, evidence.hits.values())
        _save(row, Writer(evidence, key, progress, show).write(), ())
    except MemorywebError as error:
        row.update(prose="", problem=f"{model_name()} wrote no answer. {error}")


def _quoted(result: Result) -> list[Hit]:
    event = result.event
    if event is None:
        return list(result.hits)
    others = [event.claim, *(candidate.claim for candidate in event.candidates)]
    return [*result.hits, *filter(None, others)]


def _save(row: QuerySet[Question], result: Result, sources: Iterable[Hit]) -> None:
    mentions = {hit.id.removeprefix("c_") for hit in sources}
    turns = {passage.turn for passage in result.answer.passages} - {""} if result.answer else set()
    with writing():
        question = row.first()
        if question is None:
            raise _Withdrawn
        # A claim or a turn may have been forgotten since it was read, before any trace led here.
        stored = sum(Mention.objects.filter(key__in=some).count() for some in batches(mentions))
        stored += Turn.objects.filter(key__in=turns).count()
        if stored == len(mentions) + len(turns):
            keys = (mentions | turns) - set(question.traces.values_list("mention", flat=True))
            Trace.objects.bulk_create(Trace(question=question, mention=key) for key in keys)
            row.update(result=result.to_json(), prose="", problem="")
            return
        _erase([question.pk])
    raise _Withdrawn


def forget_claims(keys: Iterable[str]) -> int:
    """Erase each saved answer that rests on one of these claims, mentions or turns.

    Returns how many. The whole answer goes, because prose may retell a claim in any words.
    """
    questions: set[int] = set()
    for some in batches(key.removeprefix("c_") for key in keys):
        questions.update(Trace.objects.filter(mention__in=some).values_list("question", flat=True))
    _erase(questions)
    return len(questions)


def delete_question(question: Question) -> None:
    """Without its job's row, a worker stops at its next report of progress."""
    with writing():
        question.delete()
        Job.objects.filter(pk=question.job_id).delete()


def _erase(questions: Iterable[int]) -> None:
    for some in batches(questions):
        Question.objects.filter(pk__in=some).update(erased=True, result=None, prose="", problem="")
        Trace.objects.filter(question__in=some).delete()
