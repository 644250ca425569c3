"""A claim that comes with no record of its own: the least line, or one from another store."""

from dataclasses import dataclass
from datetime import date

from claims.dating.anchor import Anchor
from claims.dating.conventions import Conventions
from claims.dating.said import Said
from claims.keys import make_key
from claims.sources.chat import read_said
from claims.sources.fields import Record, as_name, as_record, as_text
from claims.sources.limits import MAX_TURN_CHARS
from claims.sources.redaction import redact
from claims.transfer.anchors import complete_anchor

_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class PlainClaim:
    text: str
    said: Said | None = None
    anchor: Anchor | None = None
    ref: str = ""  # its id where it came from
    session: str = ""
    project: str = ""
    subjects: tuple[str, ...] = ()
    retired: bool = False
    successor: str = ""  # the `key` of the claim that replaced it

    @property
    def key(self) -> str:
        """The same words with another start are another claim. An end may come to be known."""
        anchor = self.anchor
        if anchor is None:
            return self.undated_key
        return make_key(self.undated_key, anchor.kind, anchor.start or anchor.end or date.min)

    @property
    def undated_key(self) -> str:
        return make_key("import", self.text, self.said and self.said.isoformat())


def read_plain(line: Record, conventions: Conventions) -> PlainClaim:
    """Raises ValueError, with the cause."""
    source = as_record(line.get("source"))
    status = str(line.get("status") or "active").strip().lower()
    if status not in ("active", "retired"):
        raise ValueError('"status" must be active or retired')
    subjects = line.get("subjects")
    try:
        said = read_said(line.get("said_at") or source.get("said_at"), conventions)
    except ValueError:
        raise ValueError('"said_at" is not a date or time such as 2026-10-14T09:30') from None
    return PlainClaim(
        text=claim_text(line.get("text"), "text"),
        said=said,
        anchor=complete_anchor(line["anchor"]) if line.get("anchor") else None,
        ref=short_name(source.get("turn") or line.get("id")),
        session=short_name(source.get("session")),
        project=short_name(as_text(line.get("project"))),
        subjects=short_names(subjects if isinstance(subjects, list) else []),
        retired=status == "retired",
    )


def claim_text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f'"{field}" must be a string')
    if len(value) > MAX_TURN_CHARS:
        raise ValueError(f'"{field}" is longer than the limit of {MAX_TURN_CHARS:,} characters')
    if text := redact(value).strip():
        return text
    raise ValueError(f'"{field}" is empty')


def short_name(value: object) -> str:
    name = as_name(value)
    return name and redact(name)[:_LONGEST_NAME]


def short_names(values: list[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(short_name, values))))
