"""Scores questions whose answers are known, some of them about what never happened."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time
from pathlib import Path

from claims.query.request import Query, run_query
from claims.query.result import Answer
from memoryweb import demo
from memoryweb.evals.memory.filling import fill
from memoryweb.evals.memory.labels import Record, as_text, as_texts, read_labels
from memoryweb.evals.memory.tables import Share, table
from memoryweb.evals.scratch import on_day, scratch_store

FILE = "asked.jsonl"
# The demo moves its dates to end near the present. On this day they are as written.
DEMO_EVENING = datetime.combine(datetime(2026, 10, 16), time(20), UTC)


@dataclass(frozen=True, slots=True)
class Asked:
    question: str
    expect: tuple[str, ...] | None  # all are in a right answer; None if the memory cannot know
    never: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class QuestionSet:
    name: str
    sources: Path | None  # None is the demo
    questions: tuple[Asked, ...]


@dataclass(frozen=True, slots=True)
class Mark:
    asked: Asked
    answer: Answer

    @property
    def right(self) -> bool:
        asked, text = self.asked, self.answer.text.casefold()
        if asked.expect is None:
            return not self.answer.found
        has_all = all(words.casefold() in text for words in asked.expect)
        return self.answer.found and has_all and not any(w.casefold() in text for w in asked.never)

    @property
    def misled(self) -> bool:
        """A wrong answer, with no hedge."""
        return self.answer.found and not self.right


@dataclass(frozen=True, slots=True)
class QuestionsReport:
    name: str
    marks: Sequence[Mark]

    def shares(self) -> dict[str, Share]:
        marks = self.marks
        return {
            "answered": Share.of(mark.right for mark in marks if mark.asked.expect),
            "declined": Share.of(mark.right for mark in marks if not mark.asked.expect),
            "misled": Share.of(mark.misled for mark in marks),
        }

    def misses(self) -> list[str]:
        return [
            f"[{'misled' if mark.misled else 'declined'}] {mark.asked.question}\n    "
            + mark.answer.text.replace("\n", "\n    ")
            for mark in self.marks
            if not mark.right
        ]

    def to_json(self) -> Record:
        shares = {name: share.to_json() for name, share in self.shares().items()}
        return {"kind": "questions", "name": self.name, **shares}

    def __str__(self) -> str:
        shares = self.shares()
        return table([["Questions", *shares], [self.name, *map(str, shares.values())]])


def load_questions(folder: Path) -> QuestionSet:
    sources = folder / "sources"
    questions = read_labels(folder / FILE, _asked)
    return QuestionSet(folder.name, sources if sources.exists() else None, questions)


def run_questions(labelled: QuestionSet) -> QuestionsReport:
    marks = []
    with scratch_store():
        if labelled.sources:
            _, today = fill(labelled.sources)
        else:
            demo.seed(now=DEMO_EVENING)
            today = DEMO_EVENING.date()
        with on_day(today):
            for asked in labelled.questions:
                answer = run_query(Query(asked.question), catch_up=True).answer
                marks.append(Mark(asked, answer or Answer("", found=False)))
    return QuestionsReport(labelled.name, marks)


def _asked(record: Record) -> Asked:
    expect = None if record["expect"] is None else as_texts(record["expect"], "expect")
    never = as_texts(record.get("never", []), "never")
    return Asked(as_text(record["question"], "question"), expect, never)
