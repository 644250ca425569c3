"""The pieces that every claim of a coding session is worded from."""

import re
from collections.abc import Sequence

from claims.extract.coding.shell import UNKNOWN
from claims.sources.turns import Turn
from claims.text import printable_line

MAX_TITLE = 200
MAX_NAME = 80
_SUBORDINATE = re.compile(
    r"[,;:—]|\b(?:so|that|which|when|if|because|why|how|what|where|whether|while|until)\b"
    r"|\bin(?: \S+){1,3}$"
)


def is_owners(turn: Turn) -> bool:
    """Whether it is a command that the owner ran, and not the agent."""
    return turn.tool is not None and "by_owner" in turn.tool.details


def actor(turn: Turn) -> str:
    if is_owners(turn):
        return "The user"
    return "A subagent" if turn.delegated else "The agent"


def in_project(turn: Turn) -> str:
    return f" in {turn.project.name}" if turn.project else ""


def placed(clause: str, turn: Turn) -> str:
    """Name the project at the end, or in front where the end would give it another meaning."""
    if not turn.project or turn.project.name in re.findall(r"[\w-]+(?:[./][\w-]+)*", clause):
        return clause
    if _SUBORDINATE.search(clause):
        return f"In {turn.project.name}, {clause[0].lower()}{clause[1:]}"
    return clause + in_project(turn)


def shorten(text: str, limit: int = MAX_NAME) -> str:
    """One printable line of at most `limit` characters, cut between words where it can be."""
    line = printable_line(text[: limit * 4].replace(UNKNOWN, "…"))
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
