"""A search as a caller words it. The command, the route, the page and MCP pass one to `search`."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from claims.query.search.passages import MarkedPassage

USUAL_LIMIT = 50
MOST_LIMIT = 1000


def _about(help: str, metavar: str = "") -> dict[str, str]:
    return {"help": help, "metavar": metavar}


@dataclass(frozen=True, slots=True)
class Search:
    """A field added here becomes a flag, a parameter of the route and one of the MCP tool."""

    text: str = field(
        metadata=_about("A word or part of one, an identifier, a path or a phrase", "TEXT")
    )
    during: str | None = field(
        default=None, metadata=_about("When it was said: A..B, A.., last-week, 2026-10", "A..B")
    )
    project: str = field(default="", metadata=_about("A project's name or folder", "NAME"))
    agent: str = field(default="", metadata=_about("claude-code, codex, gemini and so on", "AGENT"))
    session: str = field(default="", metadata=_about("Only the session with this id", "ID"))
    words: bool = field(
        default=False, metadata=_about("Find the words anywhere in a turn, and not as a phrase")
    )
    per_session: int | None = field(
        default=None, metadata=_about("At most this many passages from each session", "N")
    )
    limit: int = field(default=USUAL_LIMIT, metadata=_about("At most this many passages", "N"))
    cursor: str | None = field(
        default=None, metadata=_about("The `next` of the page before", "CURSOR")
    )


@dataclass(frozen=True, slots=True)
class Found:
    """A page of passages. Those of one session stand together, the latest session first."""

    passages: tuple[MarkedPassage, ...]
    next: str | None
    matched: Literal["phrase", "words"]  # "words" if it was asked for, or no turn has the phrase
    more_in: tuple[str, ...] = ()  # the sessions that `per_session` cut short

    def by_session(self) -> list[list[MarkedPassage]]:
        return [list(group) for _, group in groupby(self.passages, lambda found: found.session)]
