"""Turn bytes, as people's programs save them, into text and JSON values."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, AnyStr, NamedTuple

import orjson

from claims.sources import limits
from claims.sources.turns import Problem

HEAD_BYTES = 64 * 1024
_OPENING = 700  # bytes of a record

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BLANKS = b" \t\r\n\x00\xef\xbb\xbf\xc2\xa0"
_GAPS = " \t\r\n\x00\ufeff"
_JOINT = re.compile(rb"\}[ \t\x00]*\{")
_ESCAPED = re.compile("[\udc80-\udcff]+")
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


class JsonLine(NamedTuple):
    line: int
    value: Any


def detect_encoding(head: bytes) -> str:
    """The codec for a file that starts so. "utf-8" also stands for Windows-1252."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def decode_text(data: bytes) -> str:
    """Text with no byte order mark, whose lines end in a line feed."""
    encoding = detect_encoding(data[:HEAD_BYTES])
    text = _decode_narrow(data) if encoding == "utf-8" else data.decode(encoding, "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_narrow(data: bytes) -> str:
    """UTF-8, in which any byte that does not fit is read as Windows-1252."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        escaped = data.decode("utf-8", "surrogateescape")
        return _ESCAPED.sub(lambda found: found[0].translate(_WINDOWS_1252), escaped)


def parse_json(data: bytes) -> Any:
    """One JSON value. The ValueError's message names the fault."""
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        pass
    # The slower parser takes lone surrogates and raw control characters, which real files hold.
    try:
        return json.loads(_decode_narrow(data).lstrip("\ufeff\x00"), strict=False)
    except RecursionError:
        raise ValueError(f"JSON nested more than {limits.MAX_NESTING} levels deep") from None
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at")
        raise ValueError(f"not valid JSON ({fault} at column {error.colno})") from None
    except ValueError:
        raise ValueError("not valid JSON (a number is too long)") from None


def iter_json_lines(path: Path, unwanted: bytes = b"") -> Iterator[JsonLine | Problem]:
    """Stream a JSON Lines file. A half-written last line is left out, as its writer may go on.

    A record that has the `unwanted` bytes near its start is passed over without being parsed.
    """
    with path.open("rb", buffering=limits.MB) as stream:
        for number, data in enumerate(_lines(stream), 1):
            if data is None:
                limit = limits.in_megabytes(limits.MAX_LINE_BYTES)
                yield Problem(f"the line is longer than the limit of {limit}", number)
                continue
            if unwanted and data.find(unwanted, 0, _OPENING) >= 0 and b'}{"' not in data:
                continue
            try:
                yield JsonLine(number, parse_json(data))
            except ValueError as error:
                records, whole = _run_together(data)
                yield from (JsonLine(number, record) for record in records)
                if not whole and data.endswith(b"\n") and data.strip(_BLANKS):
                    yield Problem(str(error), number)


def _run_together(data: bytes) -> tuple[list[Any], bool]:
    """The objects of a line like `{…}{…}`, which two writers make, and whether that was all."""
    if not _JOINT.search(data):
        return [], False
    rest, records = _decode_narrow(data).strip(_GAPS), []
    decoder, at = json.JSONDecoder(strict=False), 0
    while rest.startswith("{", at):
        try:
            record, at = decoder.raw_decode(rest, at)
        except (ValueError, RecursionError):
            break
        records.append(record)
        while at < len(rest) and rest[at] in _GAPS:
            at += 1
    return records, at == len(rest)


def _lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Each line in UTF-8 or Windows-1252, or None in place of one that is too long."""
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    encoding = detect_encoding(head)
    if encoding == "utf-8" and (b"\r" not in head or head.count(b"\r") <= head.count(b"\r\n")):
        return _bounded_lines(stream, b"\n")
    return _recoded_lines(stream)


def _recoded_lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    text, target = as_text_stream(stream)
    with text:
        for line in _bounded_lines(text, "\n"):
            yield None if line is None else line.encode(target, "replace")


def as_text_stream(stream: IO[bytes]) -> tuple[IO[str], str]:
    """Text with plain line ends, and the codec that makes a piece of it fit for `parse_json`."""
    encoding = detect_encoding(stream.read(HEAD_BYTES))
    stream.seek(0)
    # Latin-1 maps each byte to itself, which leaves the choice of UTF-8 or Windows-1252 open.
    source, target = ("latin-1", "latin-1") if encoding == "utf-8" else (encoding, "utf-8")
    return io.TextIOWrapper(stream, source, "replace"), target


def _bounded_lines(stream: IO[AnyStr], end: AnyStr) -> Iterator[AnyStr | None]:
    while line := stream.readline(limits.MAX_LINE_BYTES + 1):
        if len(line) <= limits.MAX_LINE_BYTES or line.endswith(end):
            yield line
            continue
        while line and not line.endswith(end):
            line = stream.readline(limits.MB)
        yield None
