"""Tells which labelled sets a path holds."""

from collections.abc import Iterator
from pathlib import Path

from claims.errors import InputError
from claims.ingest.pipeline import existing
from memoryweb.evals.memory.backfill import BackfillSet, load_backfill
from memoryweb.evals.memory.locomo import Conversation, load_conversation
from memoryweb.evals.memory.questions import FILE, QuestionSet, load_questions
from memoryweb.evals.memory.story import Story, load_story

LabelledSet = Story | Conversation | BackfillSet | QuestionSet

SHIPPED = Path(__file__).parent.with_name("sets")


def find_sets(path: Path | str) -> list[LabelledSet]:
    """The set at this path, or else those directly under it."""
    named = existing(path)
    found = list(_set_at(named))
    if not found and named.is_dir():
        found = [each for child in sorted(named.iterdir()) for each in _set_at(child)]
    if not found:
        raise InputError(
            f"{named} is not a story (questions.json and sessions/), a LoCoMo conversation "
            "(questions.jsonl and chat.jsonl), a set of questions (asked.jsonl), a backfill set "
            "(.jsonl) or a folder of those."
        )
    return found


def _set_at(path: Path) -> Iterator[LabelledSet]:
    if (path / "questions.json").is_file():
        yield load_story(path)
    elif (path / "questions.jsonl").is_file():
        yield load_conversation(path)
    elif (path / FILE).is_file():
        yield load_questions(path)
    elif path.suffix.lower() == ".jsonl" and path.is_file():
        yield load_backfill(path)
