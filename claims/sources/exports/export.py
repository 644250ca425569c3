"""Read a data export: the zip as it was downloaded, or a JSON file out of it."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from claims.keys import make_key
from claims.sources import limits
from claims.sources.decoding import HEAD_BYTES, decode_text
from claims.sources.exports import chatgpt, claude_ai
from claims.sources.exports.messages import Conversation
from claims.sources.exports.splitting import iter_objects
from claims.sources.fields import Record, as_record, as_text
from claims.sources.formats import UnknownFormatError
from claims.sources.problems import Problems
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import Document, Problem, SourceError, SourceKind, Turn

_EXPORT_NAME = re.compile(r"conversations[-_ ()\d]*\.json", re.IGNORECASE)
_JSON = re.compile(r"[^.].*\.jsonl?", re.IGNORECASE)
_INNER_ZIP = re.compile(r"conversations.*\.zip", re.IGNORECASE)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
# Other methods are unpacked with no bound on memory, and neither service uses them.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_export(name: str, start: str) -> bool:
    """From a JSON file's name and the start of its text."""
    return bool(_EXPORT_NAME.fullmatch(name)) or (
        start.lstrip().startswith(("[", "{"))
        and ('"chat_messages"' in start or ('"mapping"' in start and '"author"' in start))
    )


def is_manifest(name: str, start: str) -> bool:
    """What Claude.ai sends for a large export: links to its zips, and no conversation."""
    is_named = name.lower().startswith("manifest") and name.lower().endswith(".json")
    return is_named and "https://" in start and bool(re.search(r"conversations[-\w]*\.zip", start))


def read_export_json(path: Path) -> Document:
    export = _Export()
    with path.open("rb") as stream:
        export.take(stream, path.name, "")
    return export.document()


def read_export_zip(path: Path) -> Document:
    export = _Export()
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_FAULTS:
        raise SourceError("is a damaged or incomplete zip: download it again") from None
    with archive:
        _take_zip(export, archive, "")
        # OpenAI's privacy portal wraps ChatGPT's export in another zip.
        for member in _members(archive, _INNER_ZIP):
            with _reported(export, member, ""), zipfile.ZipFile(archive.open(member)) as inner:
                _take_zip(export, inner, f"{member.filename}/")
    return export.document()


def _take_zip(export: "_Export", archive: zipfile.ZipFile, inside: str) -> None:
    for member in _members(archive, _JSON):
        name = PurePosixPath(member.filename).name
        with _reported(export, member, inside), archive.open(member) as stream:
            if is_export(name, decode_text(stream.read(HEAD_BYTES))):
                stream.seek(0)
                export.take(stream, name, f"{inside}{member.filename}: ")


@contextmanager
def _reported(export: "_Export", member: zipfile.ZipInfo, inside: str) -> Iterator[None]:
    try:
        yield
    except (*_ZIP_FAULTS, OSError) as error:
        name = PurePosixPath(member.filename).name
        cause = "it has a password" if member.flag_bits & 1 else error
        export.expected |= bool(_EXPORT_NAME.fullmatch(name) or _INNER_ZIP.fullmatch(name))
        export.problems.add(f"{inside}{member.filename} cannot be unzipped: {cause}")


def _members(archive: zipfile.ZipFile, named: re.Pattern[str]) -> list[zipfile.ZipInfo]:
    """Nothing is written to disk, and `zipfile` reads no more than a member's declared size."""
    members = [
        member
        for member in archive.infolist()
        if named.fullmatch(PurePosixPath(member.filename).name)
    ]
    if len(members) > limits.MAX_ZIP_JSON_FILES:
        raise SourceError(f"is over the limit of {limits.MAX_ZIP_JSON_FILES:,} JSON files in a zip")
    if sum(member.file_size for member in members) > limits.MAX_UNZIPPED_BYTES:
        limit = limits.in_megabytes(limits.MAX_UNZIPPED_BYTES)
        raise SourceError(f"holds more than the limit of {limit} of JSON")
    if any(member.compress_type not in _ZIP_METHODS for member in members):
        raise SourceError("is compressed by a method other than Deflate: unzip it first")
    return sorted(members, key=lambda member: member.filename)


class _Export:
    def __init__(self) -> None:
        self.problems = Problems()
        self.expected = False  # whether anything showed this to be an export
        self._turns: dict[str, Turn] = {}

    def take(self, stream: IO[bytes], name: str, where: str) -> None:
        self.expected |= bool(_EXPORT_NAME.fullmatch(name))
        for number, item in enumerate(iter_objects(stream), 1):
            if isinstance(item, Problem):
                self.expected = True
                self.problems.add(where + item.message, item.line)
                continue
            record = as_record(item.value)
            try:
                self._add(_conversation(record), item.line)
            except ValueError as error:
                title = stored_name(as_text(record.get("title") or record.get("name")))[:60]
                label = f"conversation {number}" + (f" ({title!r})" if title else "")
                self.problems.add(f"{where}{label} cannot be read: {error}", item.line)

    def _add(self, conversation: Conversation, line: int) -> None:
        self.expected = True
        session = stored_name(conversation.id) or conversation.service
        for number, message in enumerate(conversation.messages, 1):
            text, name = stored_text(message.text), stored_name(message.id)
            # No session in the key: a branched conversation repeats its parent's messages.
            said = message.said.isoformat() if message.said else session
            key = make_key(conversation.service, name or text, message.role, said)
            if text and key not in self._turns:
                ref = name or str(number)
                self._turns[key] = Turn(
                    key, session, ref, message.role, text, message.said, line=line
                )

    def document(self) -> Document:
        problems = self.problems.all()
        if self._turns:
            return Document(SourceKind.CHAT, tuple(self._turns.values()), problems)
        if not self.expected:
            raise UnknownFormatError("holds no Claude.ai or ChatGPT conversations")
        if problems:
            message = f"holds no conversation that can be read: {problems[0].message}"
            raise SourceError(message, problems[0].line)
        raise SourceError("holds no conversation with any text")


def _conversation(record: Record) -> Conversation:
    if "chat_messages" in record:
        return claude_ai.read_conversation(record)
    if "mapping" in record:
        return chatgpt.read_conversation(record)
    raise ValueError('it has neither "chat_messages" nor "mapping"')
