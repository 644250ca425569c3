"""The table of formats, and all that the rest of Memoryweb may ask about a format.

To add a reader, give it a folder with a `format.py`, and add its row here.
"""

import shlex
from collections.abc import Collection
from pathlib import Path

from claims.sources.aider.format import AIDER
from claims.sources.chat_format import CHAT
from claims.sources.claims_format import CLAIMS
from claims.sources.claude_code.format import CLAUDE_CODE
from claims.sources.codex.format import CODEX
from claims.sources.copilot.format import COPILOT
from claims.sources.exports.format import EXPORTS
from claims.sources.formats import Agent, Format
from claims.sources.gemini.format import GEMINI
from claims.sources.notes.format import JOURNAL_APPS, NOTES
from claims.sources.opencode.format import OPENCODE
from claims.sources.pi.format import PI
from claims.sources.specstory.format import SPECSTORY

# The first row that owns a file reads it. Notes come last, because they take any text.
FORMATS: tuple[Format, ...] = (
    CLAUDE_CODE,
    CODEX,
    GEMINI,
    OPENCODE,
    COPILOT,
    PI,
    SPECSTORY,
    AIDER,
    CHAT,
    JOURNAL_APPS,
    EXPORTS,
    CLAIMS,
    NOTES,
)

AGENTS: dict[str, Agent] = {agent.key: agent for row in FORMATS for agent in row.agents}

_ENDINGS = tuple({ending for row in FORMATS for ending in row.endings})
_NAMED = tuple(row.named for row in FORMATS if row.named)
_HIDDEN = frozenset(name for row in FORMATS for name in row.hidden)
_IGNORED = tuple(name for row in FORMATS for name in row.ignored)
_NARROWERS = tuple(row.narrow for row in FORMATS if row.narrow)
_COMPANIONS = tuple(row.companions for row in FORMATS if row.companions)


def agent_name(key: str) -> str:
    """The name to show for a value of `Turn.agent`."""
    return AGENTS[key].name if key in AGENTS else key.replace("-", " ").title()


def resume_command(agent: str, session: str, folder: str = "") -> str | None:
    """The shell command that reopens a session, such as `cd /srv/beds && codex resume ID`."""
    template = AGENTS[agent].resume if agent in AGENTS else ""
    # An id comes from a file, and one that starts with a dash would pass for an option.
    if not template or not session or session.startswith("-"):
        return None
    command = template.format(id=shlex.quote(session))
    if not folder or folder.startswith("-"):
        return command
    return f"cd {shlex.quote(folder)} && {command}"


def is_candidate(name: str) -> bool:
    """Whether a file of this name, met in a folder, is worth opening."""
    name = name.lower()
    if name.startswith("."):
        return name in _HIDDEN
    if name.endswith(_ENDINGS):
        return not name.endswith(_IGNORED)
    return any(pattern.fullmatch(name) for pattern in _NAMED)


def is_entered(name: str) -> bool:
    """Whether a subfolder of this name may hold sources."""
    name = name.lower()
    return name in _HIDDEN if name.startswith(".") else name not in _IGNORED


def names_that_count(folder: Path, names: Collection[str]) -> Collection[str]:
    """Of the names in a folder, those to look at. A client's own also holds caches and echoes."""
    for narrow in _NARROWERS:
        if (kept := narrow(folder, names)) is not None:
            return kept
    return names


def companions(path: Path) -> list[Path]:
    """Other files, which need not exist, whose change means that this one must be read again."""
    return [other for find in _COMPANIONS for other in find(path)]
