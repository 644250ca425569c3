"""Makes any text fit for a database, or for one line of a page or a terminal."""

import re
from collections.abc import Callable
from typing import Any

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Terminal controls, the overrides of text direction, and halves of surrogate pairs.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """Each run of white space becomes one space, and the ends are trimmed."""
    return " ".join(text.split())


def printable_line(text: str) -> str:
    """One line that cannot move a terminal's cursor or reverse the text around it."""
    return one_line(text if text.isprintable() else _UNSHOWABLE.sub(" ", text))


def is_storable(text: str) -> bool:
    """PostgreSQL holds no NUL, and UTF-8 has no spelling for half of a surrogate pair."""
    return _UNSTORABLE.search(text) is None


def storable(text: str) -> str:
    """Without NULs, and with "?" for half of a surrogate pair."""
    text = text.replace("\0", "")
    return text if text.isascii() else text.encode(errors="replace").decode()


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """The JSON value with each string in it changed. Keys stay as they are."""
    if isinstance(value, dict):
        return {name: map_strings(each, change) for name, each in value.items()}
    if isinstance(value, list):
        return [map_strings(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
