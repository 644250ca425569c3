"""The records of an export that hold rulings, runs and overrides. See `records`."""

from typing import Annotated

from pydantic import BaseModel, Field

from claims.consolidate.effects import Effect
from claims.consolidate.meaning import Ruled, Verdict
from claims.consolidate.recasting import Recast
from claims.models import Ruling, Run
from claims.rulings.snapshots import Snapshot
from claims.transfer.fields import (
    AnchorJson,
    Count,
    Instant,
    Json,
    Key,
    LongKey,
    Name,
    Redacted,
    Text,
    Word,
    readable_by,
)


class _Ruled(BaseModel):
    verdict: Verdict | None = None
    anchor: AnchorJson | None = None
    text: Text = ""
    discarded: bool = False
    spared_from: list[Key] = []
    upheld: list[Key] = []


class _Effect(BaseModel):
    change: _Ruled | None = None
    parts: dict[Key, _Ruled] = {}


# These are checked, and then stored as they came.
SnapshotJson = Annotated[Json, Redacted, readable_by(Snapshot.from_json)]
RuledJson = Annotated[
    Json, Redacted, readable_by(Ruled.from_json), readable_by(_Ruled.model_validate)
]
EffectJson = Annotated[
    Json, Redacted, readable_by(Effect.from_json), readable_by(_Effect.model_validate)
]


class RulingRecord(BaseModel):
    key: LongKey
    verdict: Ruling.Verdict
    claim_key: Annotated[Name, Field(max_length=18)]
    before: SnapshotJson
    after: list[SnapshotJson] | SnapshotJson
    effect: EffectJson = {}
    reason: Text = ""
    drawn: bool = False
    undoes: LongKey | None = None
    ruled_at: Instant


class RunRecord(BaseModel):
    key: LongKey
    rules_version: Annotated[Name, Field(max_length=32)]
    started_at: Instant
    state: Run.State
    decided_at: Instant | None = None
    examined: Count = 0
    dated: Count = 0


class OverrideRecord(BaseModel):
    key: LongKey
    basis: Annotated[Word, Field(max_length=8)]
    rule: Name
    kind: Annotated[Word, Field(max_length=8)] = ""
    pattern: Text = ""
    becomes: Recast
    grounds: Text = ""
    made_at: Instant
    undone_at: Instant | None = None
