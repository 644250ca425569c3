"""Take fields out of JSON that another program wrote, where any may be absent or mistyped."""

import contextlib
import json
from datetime import UTC, datetime
from typing import Any

import orjson

from claims.dating.said import Said, parse_said

Record = dict[str, Any]

_EARLIEST_EPOCH = 100_000_000  # 1973; a smaller number is a counter, or zero for "unknown"
_LATEST_EPOCH = 10_000_000_000  # 2286; a larger number is in milliseconds


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_name(value: object) -> str:
    """An id, which some writers give as a number."""
    return str(value).strip() if isinstance(value, str | int | float) else ""


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_count(value: object) -> int | None:
    """A whole number, such as an exit status."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def as_json(value: object) -> Record:
    """An object, which some writers give as JSON inside a string."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value, strict=False)
    return as_record(value)


def parse_stored_json(text: str | bytes) -> Any:
    """A column's JSON, several times as fast as Django reads it."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:  # a lone surrogate
        return json.loads(text)


def first_text(record: Record, *names: str) -> str:
    """The first of these fields that holds text, for one that versions name differently."""
    for name in names:
        if name in record and (text := as_text(record[name])):
            return text
    return ""


def as_said(value: object) -> Said | None:
    """ISO 8601, or seconds or milliseconds since 1970."""
    if isinstance(value, str):
        try:
            return parse_said(value)
        except ValueError:
            return None
    if isinstance(value, int | float) and _EARLIEST_EPOCH < value < _LATEST_EPOCH * 1000:
        return datetime.fromtimestamp(value if value < _LATEST_EPOCH else value / 1000, UTC)
    return None


def block_texts(content: object) -> list[str]:
    """The text of a message whose content is a string or a list of typed blocks."""
    if isinstance(content, str):
        return [content]
    return [as_text(b.get("text")) for b in as_records(content) if b.get("type") == "text"]
