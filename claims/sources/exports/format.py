"""The row of Claude.ai's and ChatGPT's data exports in the table of formats."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.formats import Format, Opening
from claims.sources.turns import Document, SourceError

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")


def _owns(opening: Opening) -> bool:
    from claims.sources.exports.export import is_export, is_manifest

    if is_manifest(opening.path.name, opening.text):
        raise SourceError(
            "is the list of links of a Claude.ai export, and holds no conversation: "
            "download the conversations zip that it links to, and add that"
        )
    return opening.data.startswith(_ZIP_MARKS) or is_export(opening.path.name, opening.text)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.exports.export import read_export_json, read_export_zip

    with path.open("rb") as stream:
        is_zip = stream.read(4) in _ZIP_MARKS
    return read_export_zip(path) if is_zip else read_export_json(path)


EXPORTS = Format(
    described="Claude.ai or ChatGPT data exports (.zip, conversations.json)",
    read=_read,
    owns_opening=_owns,
    endings=(".zip", ".json"),
)
