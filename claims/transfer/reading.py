"""A file -> what each of its lines holds, in whichever format it is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from claims.dating.conventions import Conventions
from claims.errors import MemorywebError
from claims.sources.decoding import JsonLine
from claims.sources.fields import Record, as_record, as_text
from claims.sources.turns import Problem
from claims.transfer.foreign import mem0, particles
from claims.transfer.foreign.plain import PlainClaim, read_plain
from claims.transfer.records import FIELD, VERSION, OwnLine
from claims.transfer.values import read_values

_PARTICLES_VERSION = "1"


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    format: str
    content: PlainClaim | OwnLine | None  # None for a record that is no claim
    offset: int  # about how far into the file it is


def file_to_read(path: Path) -> Path:
    """A Particles bundle is named by its folder, or by any of its files."""
    member = path.name in ("manifest.json", "subjects.jsonl")
    claims = (path.parent if member else path) / "particles.jsonl"
    if claims.is_file():
        return claims
    if path.is_dir():
        raise MemorywebError(
            f"{path} is a folder, and no Particles bundle. To read notes or chats, use ingest."
        )
    return path


def read_entries(path: Path, today: date, conventions: Conventions) -> Iterator[Entry | Problem]:
    """The file is read twice, so that a newer format is refused before anything is stored."""
    successors = _survey(path)
    with path.open("rb") as stream:
        for value in read_values(stream):
            if isinstance(value, Problem):
                yield value
                continue
            try:
                yield Entry(
                    value.line,
                    *_content(value.value, successors, today, conventions),
                    stream.tell(),
                )
            except ValidationError as error:
                yield Problem(_cause(error), value.line)
            except ValueError as error:
                yield Problem(str(error), value.line)


def _survey(path: Path) -> dict[str, PlainClaim]:
    successors = {}
    with path.open("rb") as stream:
        for value in read_values(stream):
            record = as_record(value.value) if isinstance(value, JsonLine) else {}
            _refuse_newer(record)
            if (older := as_text(record.get("supersedes"))) and particles.is_particle(record):
                with suppress(ValueError):  # The second reading reports it.
                    successors[older] = particles.read_particle(record, {})
    return successors


def _refuse_newer(record: Record) -> None:
    version = as_record(record.get(FIELD)).get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise MemorywebError(
            f"The file is in format version {version}, and this release reads up to version "
            f"{VERSION}. Nothing was imported. Upgrade Memoryweb, and import it again."
        )
    theirs = as_text(record.get("formatVersion"))
    if theirs and "@type" in record and theirs.partition(".")[0] != _PARTICLES_VERSION:
        raise MemorywebError(
            f"The bundle is in version {theirs[:20]} of the Particles format, and this release "
            f"reads version {_PARTICLES_VERSION}. Nothing was imported."
        )


def _content(
    record: object, successors: dict[str, PlainClaim], today: date, conventions: Conventions
) -> tuple[str, PlainClaim | OwnLine | None]:
    if not isinstance(record, dict):
        raise ValueError('it is not a JSON object such as {"text": "…"}')
    if record.get(FIELD) is not None:
        return "memoryweb", OwnLine.model_validate(record[FIELD])
    if "text" not in record:
        if particles.is_particle(record):
            wanted = particles.is_claim(record)
            return "particles", particles.read_particle(record, successors) if wanted else None
        if particles.is_about_the_bundle(record):
            return "particles", None
        if mem0.is_mem0(record):
            return "mem0", mem0.read_mem0(record, today)
    record = {name.strip().lower(): value for name, value in record.items()}
    if "text" not in record:
        raise ValueError('it has no "text"')
    return "memoryweb", read_plain(record, conventions)


def _cause(error: ValidationError) -> str:
    """Without the value, which may be a secret."""
    first = error.errors()[0]
    place = ".".join(str(part)[:40] for part in (FIELD, *first["loc"]))
    return f"{place}: {first['msg'].removeprefix('Value error, ').splitlines()[0]}"
