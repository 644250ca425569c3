"""Imports labelled sentences, runs the prose backfill on them, and scores their anchors."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from claims.dating.anchor import Anchor, Kind, Mood
from claims.errors import InputError
from claims.ingest.backfill import backfill
from claims.models import Claim
from claims.transfer.importing import import_file
from memoryweb.evals.memory.labels import Record, as_day, as_text, read_labels
from memoryweb.evals.memory.tables import Share, table
from memoryweb.evals.scratch import scratch_store


@dataclass(frozen=True, slots=True)
class Dating:
    """The part of an anchor that is scored."""

    kind: Kind
    mood: Mood
    start: date | None
    end: date | None

    def __str__(self) -> str:
        return f"{self.mood} {self.kind} {self.start or ''}..{self.end or ''}"


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    said_at: date | None
    topic: str
    accept: tuple[Dating | None, ...]  # None: to leave it undated is right too

    @property
    def needs_a_date(self) -> bool:
        return bool(self.accept) and None not in self.accept


@dataclass(frozen=True, slots=True)
class BackfillSet:
    name: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Mark:
    sentence: Sentence
    given: Dating | None

    @property
    def right(self) -> bool:
        if self.given is None:
            return not self.sentence.needs_a_date
        return self.given in self.sentence.accept


@dataclass(frozen=True, slots=True)
class BackfillReport:
    name: str
    marks: tuple[Mark, ...]

    def misses(self) -> list[str]:
        return [
            f"{sentence.text}{f' (said {sentence.said_at})' if sentence.said_at else ''}\n"
            f"    given {mark.given or 'none'}, labelled "
            + " or ".join(str(each or "none") for each in sentence.accept or [None])
            for mark in self.marks
            if not mark.right
            for sentence in [mark.sentence]
        ]

    def to_json(self) -> Record:
        def shown(marks: Sequence[Mark]) -> Record:
            return {name: share.to_json() for name, share in shares(marks).items()}

        topics = [{"name": topic, **shown(marks)} for topic, marks in self._topics().items()]
        return {"kind": "backfill", "name": self.name, "topics": topics, "total": shown(self.marks)}

    def __str__(self) -> str:
        rows = [
            [topic, *map(str, shares(marks).values())] for topic, marks in self._topics().items()
        ]
        total = ["total", *(f"{share} {share.percent}" for share in shares(self.marks).values())]
        return table([[self.name, "dates right", "found", "left undated"], *rows, total])

    def _topics(self) -> dict[str, list[Mark]]:
        topics: dict[str, list[Mark]] = {}
        for mark in self.marks:
            if mark.sentence.topic:
                topics.setdefault(mark.sentence.topic, []).append(mark)
        return topics


def shares(marks: Sequence[Mark]) -> dict[str, Share]:
    return {
        "right": Share.of(mark.right for mark in marks if mark.given),
        "found": Share.of(mark.right for mark in marks if mark.sentence.needs_a_date),
        "left_undated": Share.of(mark.right for mark in marks if not any(mark.sentence.accept)),
    }


def load_backfill(path: Path) -> BackfillSet:
    return BackfillSet(path.stem, read_labels(path, _sentence))


def run_backfill(labelled: BackfillSet) -> BackfillReport:
    marks = (Mark(sentence, _backfilled(sentence)) for sentence in labelled.sentences)
    return BackfillReport(labelled.name, tuple(marks))


def _backfilled(sentence: Sentence) -> Dating | None:
    """Each has a store to itself, where no other sentence can merge with it or close it."""
    said = {"said_at": str(sentence.said_at)} if sentence.said_at else {}
    with scratch_store() as home:
        path = home / "claim.jsonl"
        path.write_text(json.dumps({"text": sentence.text, **said}) + "\n", encoding="utf-8")
        import_file(path)
        backfill()
        anchors = [claim.anchor for claim in Claim.objects.all()]
    if len(anchors) != 1:
        raise InputError(f"{sentence.text[:80]!r} was not stored as one claim.")
    return _scored(anchors[0]) if anchors[0] else None


def _scored(anchor: Anchor) -> Dating:
    """An assumed end comes from the lapse of a state, and not from the sentence."""
    end = None if anchor.end_assumed else anchor.end
    return Dating(anchor.kind, anchor.mood, anchor.start, end)


def _sentence(record: Record) -> Sentence:
    text, accept = as_text(record["text"], "text"), record["accept"]
    if not isinstance(accept, list) or not all(isinstance(each, dict | None) for each in accept):
        raise ValueError('accept must be a list of {"kind", "start", "end"} or null')
    return Sentence(
        text,
        as_day(record.get("said_at")),
        str(record.get("topic") or ""),
        tuple(None if each is None else _dating(each) for each in accept),
    )


def _dating(label: Record) -> Dating:
    mood = Mood(label.get("mood", Mood.ACTUAL))
    return Dating(Kind(label["kind"]), mood, as_day(label.get("start")), as_day(label.get("end")))
