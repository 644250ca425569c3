"""The row for files of claims, which are no sources. It only says where they belong."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Format, Opening, UnknownFormatError
from claims.sources.turns import Document

_MEM0 = ('"memory"', '"hash"', '"created_at"')


def _owns_record(record: Record) -> bool:
    particle = "content" in record and ("asserted_at" in record or "assertedAt" in record)
    return particle or isinstance(record.get("memoryweb"), dict)


def _owns_opening(opening: Opening) -> bool:
    marked = all(mark in opening.text for mark in _MEM0) or '"asserted_at"' in opening.text
    return marked and opening.path.suffix.lower() == ".json"


def _refuse(path: Path, conventions: Conventions) -> Document:
    raise UnknownFormatError(
        "is an export of claims: use `memoryweb import`, or “Import claims” on the Sources page"
    )


CLAIMS = Format(described="", read=_refuse, owns_record=_owns_record, owns_opening=_owns_opening)
