"""The one shape of a result: what the command, the route, the page, MCP and a saved answer hold.

These classes are the schema. orjson writes them as they stand, and `claims.query.schema` has
pydantic read and describe them, so that a listing never pays for loading pydantic.
"""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, Self

import orjson
from typing_extensions import TypedDict

from claims.dating.anchor import Anchor
from claims.dating.readings import Reading
from claims.dating.window import Window


class FirstMention(TypedDict):
    session: str
    turn: str
    said_at: date | None
    quote: str


class HitJson(TypedDict):
    id: str
    text: str
    status: Literal["active", "retired"]
    reading: Reading | None
    anchor: Anchor | None
    source: FirstMention
    project: str | None
    topic: str
    retired_as: str | None
    successor: str | None
    verdict: str | None


class Hit(NamedTuple):
    """A claim as a window reads it. A flat tuple, because a listing makes thousands."""

    id: str
    text: str
    status: Literal["active", "retired"]
    topic: str
    retired_as: str
    successor: str
    verdict: str
    session: str
    turn: str
    said_on: date | None
    quote: str
    said_order: int
    project: str
    anchor: Anchor | None
    reading: Reading | None

    def shown(self) -> HitJson:
        return {
            "id": self.id,
            "text": self.text,
            "status": self.status,
            "reading": self.reading,
            "anchor": self.anchor,
            "source": {
                "session": self.session,
                "turn": self.turn,
                "said_at": self.said_on,
                "quote": self.quote,
            },
            "project": self.project or None,
            "topic": self.topic,
            "retired_as": self.retired_as or None,
            "successor": self.successor or None,
            "verdict": self.verdict or None,
        }

    @classmethod
    def from_shown(cls, shown: HitJson) -> Self:
        source = shown["source"]
        return cls(
            id=shown["id"],
            text=shown["text"],
            status=shown["status"],
            topic=shown["topic"],
            retired_as=shown["retired_as"] or "",
            successor=shown["successor"] or "",
            verdict=shown["verdict"] or "",
            session=source["session"],
            turn=source["turn"],
            said_on=source["said_at"],
            quote=source["quote"],
            said_order=0,  # hits are saved in their order
            project=shown["project"] or "",
            anchor=shown["anchor"],
            reading=shown["reading"],
        )

    def to_json(self) -> dict[str, Any]:
        return _as_json(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: Any) -> Any:
        return _read_through(HitJson, cls, handler)


Source = Literal["anchor", "said"]
# Not a class, because "from" is a keyword.
WhenJson = TypedDict("WhenJson", {"start": date | None, "end": date | None, "from": Source})


class When(NamedTuple):
    """The days that answer a "when" question. `said` is only the day of the mention."""

    start: date | None
    end: date | None
    origin: Source

    def shown(self) -> WhenJson:
        return {"start": self.start, "end": self.end, "from": self.origin}

    @classmethod
    def from_shown(cls, shown: WhenJson) -> Self:
        return cls(shown["start"], shown["end"], shown["from"])

    def to_json(self) -> dict[str, Any]:
        return _as_json(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: Any) -> Any:
        return _read_through(WhenJson, cls, handler)


@dataclass(frozen=True, slots=True)
class Coverage:
    """`active`, `dated`, `undated` and `pending_sources` count the whole store."""

    active: int = 0
    dated: int = 0
    undated: int = 0
    admitted: int = 0
    returned: int = 0
    near_cutoff: int = 0
    pending_sources: int = 0
    by_reading: dict[str, int] = field(default_factory=dict)
    by_day: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Passage:
    """Words of an archived turn that an answer quotes. `turn` is the turn's key."""

    session: str
    turn: str
    said_at: date | None
    role: str
    text: str
    speaker: str = ""
    project: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """Lines of plain text. A statement ends with the claims that it cites, each as `[id]`.

    `found` is false when the memory declines. The other fields then describe what is closest.
    """

    text: str
    citations: tuple[str, ...] = ()
    by: str = "extractive"
    when: When | None = None
    found: bool = True
    sessions: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A claim that an event phrase may mean, and the window that it gives if it is dated."""

    claim: Hit
    window: Window | None


@dataclass(frozen=True, slots=True)
class Event:
    """What became of a phrase such as "the week after the move"."""

    phrase: str
    state: Literal["found", "ambiguous", "unknown"]
    claim: Hit | None = None  # that the window rests on
    candidates: tuple[Candidate, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """A listing, or the evidence for a question together with its answer."""

    window: Window | None
    coverage: Coverage
    hits: tuple[Hit, ...]
    warnings: tuple[str, ...] = ()
    next: str | None = None
    answer: Answer | None = None
    event: Event | None = None
    wide: bool = False  # the question asks for an account of its window, not for one fact
    ranked_by: Literal["fused", "full-text"] | None = None  # None where nothing was ranked

    def to_json(self) -> dict[str, Any]:
        return _as_json(self)


def dumps(document: object) -> bytes:
    """A result, or anything that holds one or a part of one, as JSON."""
    return orjson.dumps(document, default=_shown)


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _as_json(part: object) -> dict[str, Any]:
    document: dict[str, Any] = orjson.loads(dumps(part))
    return document


def _shown(part: object) -> object:
    if isinstance(part, Hit | When):
        return part.shown()
    raise TypeError(f"A result holds no {type(part).__name__}.")


def _read_through(shape: object, cls: type[Hit | When], handler: Any) -> Any:
    """Tell pydantic that in JSON the tuple has this other shape."""
    from pydantic_core import core_schema

    inner = handler.generate_schema(shape)
    writing = core_schema.plain_serializer_function_ser_schema(cls.shown, return_schema=inner)
    return core_schema.no_info_after_validator_function(
        cls.from_shown, inner, serialization=writing
    )
