"""Make text safe to store: no recognisable secret, terminal code, lone surrogate or NUL."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import re2

from claims.sources.secret_patterns import RANDOM_VALUE, SECRET_PATTERNS
from claims.sources.secret_values import is_named_as_public, stands_in

REDACTED = "[redacted]"
_AROUND = 200  # bytes after a value in which its brackets may close
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")


def redact(text: str) -> str:
    """Replace each secret with `[redacted]`, and keep the quotes and names around it."""
    # These go first, since each could hide a secret from its pattern.
    text = text.replace("\x00", "").replace("\xa0", " ")
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    try:
        data = text.encode()
    except UnicodeEncodeError:
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        data = text.encode()
    if not (spans := _spans(data)):
        return text
    pieces, position = [], 0
    for start, end in spans:
        pieces += [data[position:start], REDACTED.encode()]
        position = end
    return b"".join([*pieces, data[position:]]).decode("utf-8", "replace")


def secret_spans(stored: str) -> list[tuple[int, int]]:
    """Where `redact` would find secrets in text that it has been through before."""
    data = stored.encode(errors="replace")
    in_characters = (
        len(data[:at].decode(errors="replace")) for span in _spans(data) for at in span
    )
    return list(zip(in_characters, in_characters, strict=True))


def _spans(data: bytes) -> list[tuple[int, int]]:
    # One pass tells which patterns occur at all; in most text none does.
    present = _pattern_set().Match(data)
    if not present:
        return []
    spans: list[tuple[int, int]] = []
    for start, end in sorted(span for index in present for span in _secrets(index, data)):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], end)
        else:
            spans.append((start, end))
    return spans


def _secrets(index: int, data: bytes) -> Iterator[tuple[int, int]]:
    entry, pattern = SECRET_PATTERNS[index], _pattern(index)
    for match in pattern.finditer(data):
        spans = (match.span(group) for group in range(1, pattern.groups + 1))
        start, end = next((span for span in spans if span[0] >= 0), match.span())
        value = data[start:end]
        if not entry.accepts(value) or stands_in(value, data[start : end + _AROUND]):
            continue
        if entry is not RANDOM_VALUE or not is_named_as_public(data[max(start - 40, 0) : start]):
            yield start, end


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1  # match bytes: the automata stay small
    options.max_mem = 32 << 20
    return options


@cache
def _pattern(index: int) -> Any:
    return re2.compile(SECRET_PATTERNS[index].pattern.encode(), _options())


@cache
def _pattern_set() -> Any:
    patterns = re2.Set.SearchSet(_options())
    for entry in SECRET_PATTERNS:
        patterns.Add((entry.trigger or entry.pattern).encode())
    patterns.Compile()
    return patterns
