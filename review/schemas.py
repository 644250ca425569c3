"""The JSON of the review routes."""

from datetime import date, datetime
from typing import Any, Literal

from ninja import Field, Schema
from pydantic import StrictBool

from claims.dating.anchor import Basis, Kind, Mood, Precision
from claims.errors import InputError
from claims.routes.schemas import AnchorOut, Body, HitOut
from claims.rulings.corrections import Correction
from claims.rulings.decisions import Decision, Verdict
from review.sampling import LARGEST_SEED, LARGEST_SIZE, USUAL_SIZE

_TYPED = "2024-03-05, 2019, March 2024, last Friday"


class _Days(Body):
    kind: Kind | None = None
    mood: Mood | None = None
    start: str | None = Field(None, description=f"{_TYPED}. Null clears it")
    end: str | None = Field(None, description=f"{_TYPED}. Null clears it")
    sure_from: date | None = None
    sure_until: date | None = None
    precision: Precision | None = None

    def given(self) -> dict[str, Any]:
        named = self.model_fields_set & _Days.model_fields.keys()
        cleared = dict.fromkeys(named & {"start", "end"}, "")
        return cleared | {n: value for n in named if (value := getattr(self, n)) is not None}


class AnchorIn(_Days):
    """A hit's anchor can be sent back whole. The last four fields are the ruling's to set."""

    basis: Basis | None = None
    cue: str | None = None
    rule: str | None = None
    end_assumed: bool | None = None


class CorrectionIn(_Days):
    text: str | None = None
    when: str | None = Field(None, description="One phrase: since March 2024, by 7 June")
    anchor: AnchorIn | None = None

    def correction(self) -> Correction:
        flat, nested = self.given(), self.anchor.given() if self.anchor else {}
        if twice := sorted(name for name in flat.keys() & nested if flat[name] != nested[name]):
            raise InputError(f"`{twice[0]}` is given both in `anchor` and beside it.")
        return Correction(text=self.text, when=self.when, **flat | nested)


class RulingIn(CorrectionIn):
    verdict: Verdict
    reason: str | None = None
    parts: list[CorrectionIn | str] = Field(default_factory=list, description="Of a split")
    replace: StrictBool = Field(False, description="Overrule an earlier ruling on the claim")

    def decision(self) -> Decision:
        parts = (Correction(p) if isinstance(p, str) else p.correction() for p in self.parts)
        return Decision(self.verdict, self.reason or "", self.correction(), tuple(parts))


class ScopeIn(Schema):
    run: str | None = Field(None, description="A run's id, or `all`. Unset, the latest open run")


class SampleIn(ScopeIn):
    size: int = Field(USUAL_SIZE, ge=1, le=LARGEST_SIZE)
    seed: int | None = Field(None, ge=0, le=LARGEST_SEED)


class SampleOut(Schema):
    items: list[HitOut]
    run: str | None
    seed: int
    drawn: int
    ruled: int


class SnapshotOut(Schema):
    id: str
    text: str
    status: str
    anchor: AnchorOut | None


class RulingOut(Schema):
    id: str
    verdict: Verdict
    claim: str
    reason: str
    drawn: bool
    ruled_at: datetime
    undoes: str | None
    before: SnapshotOut | None
    after: list[SnapshotOut]
    created: bool
    claims: list[HitOut]


class ScoreOut(Schema):
    anchors: int
    ruled: int
    right: int
    unreviewed: int
    precision: float | None
    low: float | None
    high: float | None


class RuleScoreOut(ScoreOut):
    basis: str
    rule: str


class EstimateOut(Schema):
    run: str | None
    overall: ScoreOut
    rules: list[RuleScoreOut]
    hand_picked: int
    unseen: int
    wrong: dict[Literal["expected", "low", "high"], int] | None
    bar: float
    more: int | None
