"""Runs labelled sets of any kind, and gathers their reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from claims.progress import Progress, unwatched
from memoryweb.evals.memory.arms import Arm
from memoryweb.evals.memory.backfill import BackfillSet, run_backfill
from memoryweb.evals.memory.cases import Collect, uncollected
from memoryweb.evals.memory.finding import LabelledSet
from memoryweb.evals.memory.labels import Record
from memoryweb.evals.memory.locomo import Conversation, LocomoReport, run_conversation
from memoryweb.evals.memory.padding import Padding
from memoryweb.evals.memory.questions import QuestionSet, run_questions
from memoryweb.evals.memory.stories import run_story
from memoryweb.evals.memory.story import Story


class Report(Protocol):
    """Its `str` is its table."""

    def misses(self) -> list[str]: ...

    def to_json(self) -> Record: ...


@dataclass(frozen=True, slots=True)
class Plan:
    arms: tuple[Arm, ...]
    paddings: tuple[Padding, ...]
    seed: int = 0


def run_sets(
    sets: Sequence[LabelledSet],
    plan: Plan,
    progress: Progress = unwatched,
    collect: Collect = uncollected,
) -> list[Report]:
    """A report for each set, but one for all of LoCoMo."""
    reports: list[Report] = []
    conversations = []
    for done, labelled in enumerate(sets):
        progress(done, len(sets))
        match labelled:
            case Story():
                reports.append(run_story(labelled, plan.arms, plan.paddings, plan.seed, collect))
            case BackfillSet():
                reports.append(run_backfill(labelled))
            case QuestionSet():
                reports.append(run_questions(labelled))
            case Conversation():
                conversations.append((labelled.name, run_conversation(labelled, collect)))
    return [*reports, LocomoReport(tuple(conversations))] if conversations else reports
