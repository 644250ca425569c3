"""Redact long text and then cut it. In that order, no cut can leave half of a secret."""

import re
from functools import lru_cache

from claims.sources import limits
from claims.sources.redaction import redact

CUT = "[…]"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def stored_text(text: str, most: int = limits.MAX_TURN_CHARS) -> str:
    is_short = len(text) <= limits.MAX_DETAIL_CHARS  # a path or a command that recurs
    return cut_middle(_short_name(text) if is_short else redact(text).strip(), most)


def stored_name(text: str) -> str:
    """An id, a name or another short value."""
    if len(text) == 36 and _UUID.fullmatch(text):  # each record has its own, and it is no secret
        return text
    is_short = len(text) <= limits.MAX_DETAIL_CHARS
    return _short_name(text) if is_short else redact(text).strip()[: limits.MAX_DETAIL_CHARS]


@lru_cache(maxsize=4096)  # record after record repeats its session, folder and field names
def _short_name(text: str) -> str:
    return redact(text).strip()


def cut_middle(redacted: str, most: int) -> str:
    if len(redacted) <= most:
        return redacted
    head, tail = cut_points(redacted, most)
    return f"{redacted[:head]}\n{CUT}\n{redacted[tail:]}"


def cut_points(text: str, most: int) -> tuple[int, int]:
    """Where the head ends and the tail starts: at the end of a line, if one is near."""
    half, slack = most // 2, most // 10
    head = text.rfind("\n", half - slack, half)
    tail = text.find("\n", len(text) - half, len(text) - half + slack)
    return (head if head >= 0 else half), (tail + 1 if tail >= 0 else len(text) - half)
