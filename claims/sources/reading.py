"""Tell a file's format from its content, and hand it to that format's reader."""

import re
import stat
from itertools import islice
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources import limits
from claims.sources.decoding import HEAD_BYTES, decode_text, iter_json_lines
from claims.sources.fields import as_record
from claims.sources.formats import Format, Opening, UnknownFormatError
from claims.sources.table import FORMATS
from claims.sources.turns import Document, Problem, SourceError, SourceKind

__all__ = ["UnknownFormatError", "read_source"]

_LINES_SUFFIXES = (".jsonl", ".ndjson")
_LIST = re.compile(r"\[\s*\{")
_SNIFFED_LINES = 200


def read_source(path: Path, conventions: Conventions) -> Document:
    """The file's redacted turns. Raises SourceError if nothing in it can be read."""
    try:
        row = _format_of(_opening(path))
        document = row.read(path, conventions) if row else Document(SourceKind.TRANSCRIPT, ())
    except OSError as error:
        raise SourceError(f"cannot be read: {error.strerror or error}") from None
    except UnknownFormatError as error:
        *most, last = (row.described for row in FORMATS if row.described)
        message = f"{error}. Memoryweb reads {', '.join(most)}, and {last}"
        raise UnknownFormatError(message, error.line) from None
    if document.problems and not document.turns and document.kind is SourceKind.CHAT:
        raise SourceError(document.problems[0].message, document.problems[0].line)
    return document


def _opening(path: Path) -> Opening:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        if stat.S_ISDIR(status.st_mode):
            next(path.iterdir(), None)  # raises the cause, if the folder cannot be listed
        raise SourceError("is not a regular file")
    if status.st_size > limits.MAX_FILE_BYTES:
        raise SourceError(f"is over the limit of {limits.in_megabytes(limits.MAX_FILE_BYTES)}")
    with path.open("rb") as stream:
        head = stream.read(HEAD_BYTES)
    return Opening(path, head, decode_text(head).lstrip())


def _format_of(opening: Opening) -> Format | None:
    """None for a JSON Lines file whose first line is still being written."""
    named_as_lines = opening.path.suffix.lower() in _LINES_SUFFIXES
    is_list = bool(_LIST.match(opening.text))
    fault: Problem | None = None
    has_records = False
    if opening.text.startswith("{") or (named_as_lines and not is_list):
        for item in islice(iter_json_lines(opening.path), _SNIFFED_LINES):
            if isinstance(item, Problem):
                fault = fault or item
                continue
            has_records, record = True, as_record(item.value)
            for row in FORMATS:
                if row.owns_record and row.owns_record(record):
                    return row
    for row in FORMATS:
        if row.owns_opening and row.owns_opening(opening):
            return row
    if named_as_lines and is_list:
        raise UnknownFormatError("is a JSON list: write one object on each line instead")
    if has_records or not named_as_lines:
        raise UnknownFormatError
    if fault:
        raise SourceError(fault.message, fault.line)
    return None
