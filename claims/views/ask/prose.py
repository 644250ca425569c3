"""An answer's text as lines for a template. Its emphasis and code are kept; no HTML or link is."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from claims.query.written.checking import REMOVED

_MARK = re.compile(rf" ?(\[c_[0-9a-f]{{16}}\]|(?<!\w)\[p\d{{1,2}}\]|{re.escape(REMOVED)})")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)]) ")
_MARKED_HEADING = re.compile(r"#{1,6} .*|\*\*[^*]+\*\*:?")
_STYLED = re.compile(
    r"`(?P<code>[^`]+)`|\*\*(?P<strong>[^*]+)\*\*|(?<![\w*/])\*(?P<em>\w[^*]*\w)\*(?![\w*])"
)
_LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Piece:
    text: str = ""
    style: str = ""  # "code", "strong" or "em"
    claim: str = ""  # for a citation, with its `number`
    number: int = 0
    passage: int = 0  # for a citation of the answer's first passage, 1
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    kind: Literal["heading", "bullet", "paragraph"]
    pieces: tuple[Piece, ...]


def lines_of(text: str, citations: Collection[str] | None = None) -> list[Line]:
    """Only `citations` become links. None is for a draft, whose every id has been checked."""
    numbers: dict[str, int] = {}
    rows = [row for row in text.splitlines() if row.strip("-*_`\t ")]
    lines = []
    for row, following in zip(rows, [*rows[1:], ""], strict=False):
        bullet = _BULLET.match(row)
        parts = _MARK.split(row[bullet.end() if bullet else 0 :])
        if len(parts) == 1 and not bullet and _is_heading(row, following):
            lines.append(Line("heading", (Piece(row.lstrip("#* ").rstrip("*: ")),)))
            continue
        pieces: list[Piece] = []
        for index, part in enumerate(parts):
            key = part[1:-1]
            if index % 2 == 0:
                pieces += _styled(part)
            elif part == REMOVED:
                pieces.append(Piece(removed=True))
            elif key.startswith("p"):
                pieces.append(Piece(passage=int(key[1:])))
            elif citations is None or key in citations:
                pieces.append(Piece(claim=key, number=numbers.setdefault(key, len(numbers) + 1)))
            else:
                pieces.append(Piece(f" {part}"))
        lines.append(Line("bullet" if bullet else "paragraph", tuple(pieces)))
    return lines


def _styled(text: str) -> Iterator[Piece]:
    position = 0
    for found in _STYLED.finditer(text):
        style = found.lastgroup or ""
        yield from (Piece(text[position : found.start()]), Piece(found[style], style))
        position = found.end()
    yield Piece(text[position:])


def _is_heading(row: str, following: str) -> bool:
    """ "## Monday", "Work on tide" above a bullet, or "On Monday:" above any line."""
    row = row.strip()
    if _MARKED_HEADING.fullmatch(row):
        return True
    if not following or row.endswith(".") or ". " in row or _STYLED.search(row):
        return False
    return bool(_BULLET.match(following)) or (len(row) <= _LONGEST_HEADING and row.endswith(":"))
