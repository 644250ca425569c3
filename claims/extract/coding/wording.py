"""The pieces that every claim of a coding session is worded from."""

import re
from collections.abc import Sequence

from claims.extract.coding.shell import UNKNOWN
from claims.sources.turns import Turn

MAX_TITLE = 140
MAX_NAME = 80
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def actor(turn: Turn) -> str:
    if turn.tool and turn.tool.details.get("by_owner"):
        return "The user"
    return "A subagent" if turn.delegated else "The agent"


def in_project(turn: Turn) -> str:
    return f" in {turn.project.name}" if turn.project else ""


def shorten(text: str, limit: int = MAX_NAME) -> str:
    """One printable line of at most `limit` characters, cut between words where it can be."""
    line = " ".join(_CONTROL.sub(" ", text[: limit * 4].replace(UNKNOWN, "…")).split())
    if len(line) <= limit:
        return line
    cut = line.rfind(" ", limit // 2, limit)
    return line[: cut if cut > 0 else limit - 1].rstrip(",;:") + "…"


def quoted(title: str) -> str:
    title = shorten(title, MAX_TITLE)
    return f"“{title}”" if '"' in title else f'"{title}"'


def known(word: str) -> str:
    """A name from a command line, or nothing if part of it was computed."""
    return "" if UNKNOWN in word else shorten(word)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
