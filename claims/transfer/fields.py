"""The types of an imported file's fields. Each checks a value, and makes it fit to store."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from claims.dating.anchor import Anchor
from claims.dating.said import parse_said
from claims.sources.redaction import redact
from claims.text import storable

Json = dict[str, Any]

_DEEPEST = 20


def _redacted(value: object) -> object:
    return redact(value) if value and isinstance(value, str) else value


def _storable(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def redact_within(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    if isinstance(value, dict):
        return {_storable(name): redact_within(each, depth + 1) for name, each in value.items()}
    if isinstance(value, list):
        return [redact_within(each, depth + 1) for each in value]
    return _redacted(value)


def readable_by(read: Callable[[Any], object]) -> AfterValidator:
    """Refuse what would fail later, when the store reads it back."""

    def check(value: Any) -> Any:
        try:
            read(value)
        except KeyError as error:
            raise ValueError(f"it has no {error}") from None
        except (TypeError, AttributeError):
            raise ValueError("a value in it has the wrong type") from None
        return value

    return AfterValidator(check)


def check_anchor(data: Json) -> None:
    anchor = Anchor.from_json(data)
    days = (anchor.start, anchor.end, anchor.sure_from, anchor.sure_until)
    if any(day and day.year > 9000 for day in days):
        raise ValueError("its days must lie before the year 9000")
    if anchor.sure_from and not (anchor.start or date.min) <= anchor.sure_from <= (
        anchor.end or date.max
    ):
        raise ValueError("it is sure of a day outside its start and end")
    if (type(anchor.cue), type(anchor.rule), type(anchor.end_assumed)) != (str, str, bool):
        raise TypeError


def _instant(moment: datetime) -> datetime:
    if not 1000 <= moment.year <= 9000:
        raise ValueError("it is not in a year from 1000 to 9000")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _with_redacted_cue(anchor: Json) -> Json:
    return Anchor.from_json(anchor).to_json() | {
        "cue": _redacted(anchor["cue"]),
        "rule": _storable(anchor["rule"]),
    }


Text = Annotated[str, BeforeValidator(_redacted)]
Name = Annotated[str, BeforeValidator(_storable)]  # a path or an id, which redaction would break
ShortName = Annotated[Name, Field(max_length=500)]  # PostgreSQL cannot index a long one
Word = Annotated[str, Field(pattern=r"^[a-z_-]{0,16}$")]
Key = Annotated[str, Field(pattern=r"^[!-~]{1,16}$")]
LongKey = Annotated[str, Field(pattern=r"^[!-~]{1,32}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Instant = Annotated[datetime, AfterValidator(_instant)]
SaidText = Annotated[str, AfterValidator(lambda said: said and parse_said(said).isoformat())]
AnchorJson = Annotated[Json, readable_by(check_anchor), AfterValidator(_with_redacted_cue)]
Redacted = BeforeValidator(redact_within)
