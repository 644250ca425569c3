"""Find the folder of a Gemini CLI session, whose file holds only a hash of it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from claims.sources.fields import Record, as_record, as_records, first_text
from claims.sources.gemini.tools import output_of, text_of

_WORKSPACE = re.compile(
    r"Workspace Directories:\**\s+- (.+)|currently working in the directory: (.+)"
)
_PATH = re.compile(r"(?<![\w.:/])(?:/|[A-Za-z]:\\)[^\s\"'`<>|:*?]{1,400}")
_SEPARATOR = re.compile(r"[/\\]")
_CALLS_TRIED = 50
_LONGEST_PATH = 4096


def folder_of(path: Path, project_hash: str, messages: Sequence[Record]) -> str:
    """From the marker beside `chats`, the context that opens the session, or its calls' paths."""
    for folder in path.absolute().parents[1:3]:
        with suppress(OSError):
            if (marker := folder / ".project_root").is_file():
                with marker.open(encoding="utf-8", errors="replace") as stream:
                    return stream.readline(_LONGEST_PATH).strip()
    if messages and (named := _WORKSPACE.search(text_of(messages[0].get("content"))[:4000])):
        return (named[1] or named[2]).strip()
    tried = (call for message in messages for call in as_records(message.get("toolCalls")))
    for call in islice(tried, _CALLS_TRIED):
        given = first_text(as_record(call.get("args")), "file_path", "absolute_path", "dir_path")
        for found in (given, *_PATH.findall(output_of(call)[:1000])):
            full = found.rstrip(".,")[:_LONGEST_PATH]
            # Asked for "docs/a.md", the client answers with "/srv/beds/docs/a.md".
            if given and full.endswith(f"/{given}"):
                return full.removesuffix(f"/{given}")
            for start in _starts(full):
                if hashlib.sha256(start.encode("utf-8", "replace")).hexdigest() == project_hash:
                    return start
    return ""


def _starts(path: str) -> Iterator[str]:
    yield from (path[: separator.start()] for separator in _SEPARATOR.finditer(path, 1))
    yield path
