"""A file -> its JSON objects, one at a time: from JSON Lines, a list, or a list in a wrapper."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from claims.errors import MemorywebError
from claims.sources import limits
from claims.sources.decoding import HEAD_BYTES, JsonLine, as_text_stream, decode_text, parse_json
from claims.sources.exports.splitting import iter_objects
from claims.sources.turns import Problem

_WRAPPER = re.compile(
    r'[\ufeff\xef\xbb\xbf]{0,3}\s*\{\s*(?:"(?:count|next|previous)"\s*:[^,{]*,\s*)*'
    r'"(?:results|memories|particles|claims)"\s*:\s*\['
)
_OVER_LINES = re.compile(r"\s*(?:\[\s*\{|\{[ \t]*\n)")
_BLANKS = b" \t\r\n\x00\x1a\xef\xbb\xbf\xc2\xa0"


def read_values(stream: IO[bytes]) -> Iterator[JsonLine | Problem]:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    if head.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise MemorywebError(
            "The file is compressed. If it is a Claude.ai or ChatGPT export, use ingest, or “Drop "
            "files” on the Sources page. Otherwise unpack it, and import what it holds."
        )
    if head.startswith(b"SQLite format 3"):
        raise MemorywebError("The file is a database. To bring back a backup, use restore.")
    opening = decode_text(head)
    if _WRAPPER.match(opening) or _OVER_LINES.match(opening):
        return iter_objects(stream, wrapper=_WRAPPER, noun="claim")
    return _lines(stream)


def promised_count(path: Path) -> int:
    """How many records there are in all, if the file is a page of an API's list that says so."""
    with path.open("rb") as stream:
        opening = decode_text(stream.read(HEAD_BYTES))
        stream.seek(max(0, path.stat().st_size - 1000))
        closing = stream.read().decode(errors="ignore").rpartition("]")[2]
    if not (wrapper := _WRAPPER.match(opening)):
        return 0
    count = re.search(r'"count"\s*:\s*(\d{1,12})', wrapper[0] + closing)
    return int(count[1]) if count else 0


def _lines(stream: IO[bytes]) -> Iterator[JsonLine | Problem]:
    """Nobody is still writing this file, so a last line that was cut short is a problem."""
    text, encoding = as_text_stream(stream)
    number = 0
    while line := text.readline(limits.MAX_LINE_BYTES + 1):
        number += 1
        if len(line) > limits.MAX_LINE_BYTES:
            while line and not line.endswith("\n"):
                line = text.readline(limits.MB)
            limit = limits.in_megabytes(limits.MAX_LINE_BYTES)
            yield Problem(f"the line is longer than the limit of {limit}", number)
        elif (data := line.encode(encoding, "replace")).strip(_BLANKS):
            try:
                yield JsonLine(number, parse_json(data))
            except ValueError as error:
                yield Problem(str(error), number)
