"""The format: what a line of an export carries beside its claim, under the name "memoryweb".

Records name each other by keys, which are the same in every store. A field is only ever added,
with a default; `VERSION` rises when an older release would misread a file.
"""

from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from claims.dating.conventions import DateOrder
from claims.dating.timing import Aspect, Logged, Tense, Timing
from claims.models import Extractor
from claims.models.tombstones import Tombstone
from claims.sources.turns import Outcome, Role, ToolKind, Voice
from claims.store.tombstones import Tombstones
from claims.transfer.decision_records import OverrideRecord, RuledJson, RulingRecord, RunRecord
from claims.transfer.fields import (
    AnchorJson,
    Count,
    Instant,
    Json,
    Key,
    LongKey,
    Name,
    Redacted,
    SaidText,
    ShortName,
    Text,
    Word,
    readable_by,
)
from claims.work.edits import read_edit

FIELD = "memoryweb"
VERSION = 2  # 2 added signals, kinds of tool, agents, entries and copies of turns


class _Slot(BaseModel):
    name: Text
    value: Text


class _Ending(BaseModel):
    terms: list[Text]
    slot: Text
    cancels: bool
    only_plans: bool = False
    unsure: bool = False


class MeaningRecord(BaseModel):
    subjects: list[Annotated[Text, Field(max_length=2000)]] = []
    holder: Annotated[Text, Field(max_length=2000)] = ""
    terms: list[Text] = []
    slot: _Slot | None = None
    ending: _Ending | None = None
    lapse: Annotated[int, Field(ge=0, le=36500)] = 0
    retired: bool = False
    successor: Annotated[Name, Field(max_length=16)] = ""
    act: Annotated[Name, Field(max_length=16)] = ""
    echo: Annotated[int, Field(ge=0, le=2)] = 0


class TimingRecord(BaseModel):
    tense: Tense = Tense.NONE
    aspect: Aspect = Aspect.TIMELESS
    cues: list[Text] = []
    verb: Text = ""
    negated: bool = False
    logged: Logged | None = None


class _Problem(BaseModel):
    line: Count = 0
    message: Text


class SourceRecord(BaseModel):
    key: Key
    path: Name
    kind: Word = ""
    said: SaidText = ""
    problems: list[_Problem] = []
    withheld: bool = False
    read_at: Instant | None = None
    reading: Annotated[int, Field(ge=0, lt=2**15)] = 1
    date_order: DateOrder = DateOrder.UNSET
    undated: bool = False
    kept: bool = False
    remarks: list[Text] = []
    former_keys: dict[Key, Annotated[float, Field(ge=0, lt=2**31 - 1)]] = {}
    held: Count | None = None  # how many turns it holds; given once, among the sources

    def was_forgotten(self, forgotten: Tombstones) -> bool:
        moved = any(map(forgotten.has_source, self.former_keys))
        return moved or forgotten.had_source(self.key, self.read_at)


class ProjectRecord(BaseModel):
    root: Annotated[Name, Field(max_length=2000)]
    name: Name
    excluded: bool = False
    merged_into: Annotated[Name, Field(max_length=2000)] | None = None  # its root
    former_names: list[Name] = []


class SubjectRecord(BaseModel):
    """One that the owner renamed or merged. The others follow from the mentions."""

    name: ShortName
    stem: ShortName
    renamed: bool = False
    aliases: Annotated[list[ShortName], Field(min_length=1)]


class _Tool(BaseModel):
    name: Name
    outcome: Outcome
    output: Text = ""
    details: dict[Name, Text] = {}
    kind: ToolKind | None = None  # in version 1, the name tells it


class CopyRecord(BaseModel):
    source: SourceRecord
    session: Name
    ref: Name
    position: Count = 0
    line: Count = 0
    differs: bool = False


class TurnRecord(BaseModel):
    """A long turn has its `text` only on the first line that needs it."""

    key: Key
    digest: Annotated[Name, Field(max_length=16)] = ""
    source: SourceRecord
    project: ProjectRecord | None = None
    session: Name
    ref: Name
    position: Count = 0
    line: Count = 0
    role: Role
    voice: Voice
    speaker: Name = ""
    delegated: bool = False
    text: Text | None = None
    tool: _Tool | None = None
    said: SaidText = ""
    extractor: Extractor = Extractor.RULES
    agent: Annotated[Name, Field(max_length=32)] = ""
    entry_first: date | None = None
    entry_last: date | None = None
    copies: list[CopyRecord] = []

    @model_validator(mode="after")
    def _has_an_agent(self) -> Self:
        """Version 1 names none, since it knew only one."""
        if "agent" not in self.model_fields_set and self.voice is Voice.CODING:
            self.agent = "claude-code"
        return self

    @model_validator(mode="after")
    def _entry_is_a_period(self) -> Self:
        first, last = self.entry_first, self.entry_last
        if (first or last) and not (first and last and first <= last):
            raise ValueError("its entry needs a first day, and a last day that is no earlier")
        return self


class MentionRecord(BaseModel):
    key: Key
    turn: TurnRecord
    start: Count
    end: Count
    quote: Text
    text: Text
    topic: Word = "fact"
    extractor: Extractor
    recorded_at: Instant
    timing: TimingRecord = Field(default_factory=TimingRecord)
    anchor: AnchorJson | None = None
    doubt: Text = ""
    run: RunRecord | None = None
    meaning: MeaningRecord = Field(default_factory=MeaningRecord)
    ruled: RuledJson | None = None
    rulings: list[RulingRecord] = []
    overlaps: list[Key] = []  # the other mentions that share words of its turn

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.start > self.end:
            raise ValueError("its span ends before it starts")
        return self


class _Part(BaseModel):
    key: Key
    text: Text
    topic: Word
    timing: Annotated[Json, readable_by(Timing.from_json), readable_by(TimingRecord.model_validate)]
    meaning: Annotated[Json, Redacted, readable_by(MeaningRecord.model_validate)]


class AbsentRecord(BaseModel):
    key: Key
    source: Key
    turn: Key
    said: SaidText = ""
    start: Count
    end: Count
    sentence: Key
    rulings: list[LongKey]
    parts: list[_Part] = []


class PreferencesRecord(BaseModel):
    time_zone: Name = ""
    week_start: Annotated[int, Field(ge=0, le=6)] = 0
    date_order: DateOrder = DateOrder.UNSET
    offline: bool = False


class TombstoneRecord(BaseModel):
    kind: Tombstone.Kind
    digest: Annotated[str, Field(pattern=r"^[0-9a-f]{0,16}$")]
    scope: Annotated[str, Field(pattern=r"^[0-9a-f]{0,16}$")] = ""
    words: Count = 0
    lead: Count = 0


class OwnLine(BaseModel):
    """`mentions` are the line's claim's own. The rest belongs to no claim."""

    version: int = 1
    mentions: list[MentionRecord] = []
    preferences: list[PreferencesRecord] = []
    projects: list[ProjectRecord] = []
    subjects: list[SubjectRecord] = []
    runs: list[RunRecord] = []
    overrides: list[OverrideRecord] = []
    sources: list[SourceRecord] = []
    turns: list[TurnRecord] = []
    other_mentions: list[MentionRecord] = []  # discarded, or split into others
    rulings: list[RulingRecord] = []  # whose mentions are gone
    absent_mentions: list[AbsentRecord] = []  # which those rulings may wait for
    work_edits: list[Annotated[Json, readable_by(read_edit)]] = []
    tombstones: list[TombstoneRecord] = []
