"""The tables of background work. They hold dotted paths, so that enqueueing imports no handler."""

from dataclasses import dataclass

EXTRACT = "extract"
QUESTIONS = "questions"  # a queue of its own, so that no backlog delays an answer
QUEUES = (EXTRACT, QUESTIONS)


@dataclass(frozen=True)
class Kind:
    """A handler is `fn(progress, **args)`, and returns something that JSON can hold, or None.

    It must be safe to run twice, and should call `progress` often: that is where it is stopped.
    """

    handler: str
    queue: str
    routine: bool = False  # nobody looks back at it, so it is deleted some time after it ends


@dataclass(frozen=True)
class Periodic:
    """A quick function that `serve` calls at its start, and then again and again."""

    function: str
    seconds: float


KINDS = {
    "read-sources": Kind("claims.ingest.watch.read_pending", EXTRACT, routine=True),
    "redate": Kind("claims.ingest.redate.redate_job", EXTRACT),
    "consolidate": Kind("claims.rulings.rule_decisions.consolidate_job", EXTRACT, routine=True),
    "validity": Kind("claims.ingest.backfill.backfill_job", EXTRACT),
    "import": Kind("claims.transfer.jobs.import_job", EXTRACT),
    "claude-extract": Kind("claims.ingest.model.jobs.extract_job", EXTRACT, routine=True),
    "git": Kind("claims.ingest.git.follow_job", EXTRACT, routine=True),
    "word-pieces": Kind("claims.work.worded.jobs.word_job", EXTRACT, routine=True),
    "work": Kind("claims.work.rebuild.refresh_job", EXTRACT, routine=True),
    "embed": Kind("claims.query.embedding.embed_job", EXTRACT, routine=True),
    "question": Kind("claims.query.asking.question_job", QUESTIONS),
    "forget": Kind("claims.forget.requests.forget_job", EXTRACT, routine=True),
}

PERIODIC = [
    Periodic("claims.ingest.changes.look", 10),
    Periodic("claims.ingest.git.wake", 30),
    Periodic("claims.work.rebuild.wake", 10),
    Periodic("claims.work.worded.jobs.wake", 15),
    Periodic("claims.query.embedding.wake", 10),
    Periodic("claims.ingest.model.jobs.wake", 5),
    Periodic("claims.jobs.tick.prune", 600),
]
