"""Ways to fill a store with a conversation or a journal, and to ask it."""

import tempfile
from datetime import date
from pathlib import Path

from claims.ingest.pipeline import ingest
from claims.query.request import Query, run_query
from memoryweb.evals.scratch import on_day
from tests.factories import chat_line

TODAY = date(2026, 10, 21)


def chat(*turns, on="2026-10-14", session=None):
    """Each turn is the owner's words, or "Name> words"."""
    lines = []
    for number, turn in enumerate(turns):
        speaker, _, text = turn.rpartition("> ")
        lines.append(chat_line(text, on, speaker or "user", session or on, f"{on}-{number}"))
    _ingest({f"{on}.jsonl": "".join(lines)})


def journal(entries):
    _ingest({f"{day}.md": text for day, text in entries.items()})


def result(question, today=TODAY, **knobs):
    with on_day(today):
        return run_query(Query(question, **knobs))


def ask(question, **knobs):
    return result(question, **knobs).answer


def days(answer):
    return answer.when and f"{answer.when.start}..{answer.when.end} {answer.when.origin}"


def _ingest(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        assert not ingest([Path(folder)]).problems
