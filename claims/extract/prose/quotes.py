"""Lead a statement back from a note's plain words to the text as it was written."""

import re
from dataclasses import replace

from claims.english.markup import Plain
from claims.extract.statement import Statement
from claims.sources.turns import Turn

_WRAPPED = re.compile(
    r"\[\[[^\n]{1,300}?\]\]|\[[^\[\]\n]{1,300}\]\([^\s]{0,2000}\)|(\*\*?|==)\w[^*=\n.]{0,80}\1"
)
Spanned = tuple[int, int, Statement]  # with where its quote starts and ends in the text


def in_raw_text(found: list[Spanned], note: Plain, turn: Turn) -> list[Statement]:
    """A link is a subject of the statement that it is in, and a tag outside them all of each."""
    spans = [note.raw_span(start, end) for start, end, _ in found]
    placed = []
    for (_, _, each), (start, end) in zip(found, spans, strict=True):
        linked = (
            subject.name
            for subject in note.subjects
            if start - 2 <= subject.start < end or not spans[0][0] <= subject.start < spans[-1][1]
        )
        subjects = tuple(dict.fromkeys([*each.subjects, *linked]))
        start, end = _with_whole_links(turn.text, start, end)
        placed.append(replace(each, turn=turn.key, start=start, end=end, subjects=subjects))
    return placed


def _with_whole_links(raw: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span that opens or closes inside a link or emphasis, so its quote reads alone."""
    for found in _WRAPPED.finditer(raw) if "[" in raw or "*" in raw or "=" in raw else ():
        start = found.start() if found.start() < start < found.end() else start
        end = found.end() if found.start() < end < found.end() else end
    return start, end
