"""Passages as plain lines, for a terminal or an agent."""

from collections.abc import Iterator

from claims.dating.words import describe_days
from claims.query.search.passages import MarkedPassage
from claims.query.search.request import Found, Search
from claims.sources.table import agent_name
from claims.text import one_line

APART = "No turn holds that as a phrase. These hold each of its words."


def passage_lines(asked: Search, found: Found) -> Iterator[str]:
    """Finds stand between « and », and each passage ends with its turn's key."""
    if not found.passages:
        yield f"No archived passage holds {asked.text.strip()[:80]!r}."
    elif found.matched == "words" and not asked.words:
        yield APART
    for passages in found.by_session():
        first = passages[0]
        about = ", ".join(filter(None, (first.project, first.agent and agent_name(first.agent))))
        yield one_line(f"Session {first.session}" + (f" ({about})" if about else ""))
        yield from map(_line, passages)
        if first.session in found.more_in:
            yield "  It has more: search this session alone."


def _line(passage: MarkedPassage) -> str:
    day = describe_days(passage.said_at, passage.said_at) if passage.said_at else "Undated"
    text = "".join(f"«{piece}»" if marked else piece for piece, marked in passage.pieces())
    author = f"{passage.author} `{passage.call}`" if passage.call else passage.author
    return "  " + one_line(f"{day}, {author}: {text} [{passage.turn}]")
