"""Split SpecStory's Markdown into messages, and an agent's message into prose and tool calls."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from claims.dating.said import Said
from claims.sources.fields import as_said

_SPEAKER = re.compile(r"_\*\*(User|Agent|Assistant)( - sidechain)?(?: \((.{0,200})\))?\*\*_\s*")
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[ T_](\d\d)[:-](\d\d)(?:[:-](\d\d)(?![\d]))?(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?"
)
_BLOCK = re.compile(r"^(?:<(tool-use|think|details)[ >]|Tool use: \*\*)", re.MULTILINE)
_NOISE = re.compile(r"^(?:---|<!-- .* -->|Read file: .*)[ \t]*$", re.MULTILINE)


@dataclass(slots=True)
class Message:
    is_owners: bool
    delegated: bool
    said: Said | None
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def time_in(text: str) -> Said | None:
    if not (match := _TIME.search(text)):
        return None
    day, hour, minute, second, zone = match.groups("")
    return as_said(f"{day}T{hour}:{minute}:{second or '00'}{zone}")


def split_messages(lines: Sequence[str]) -> Iterator[Message]:
    """A session may quote another in a code fence. Its speakers are told by their earlier times.

    A fence alone cannot tell, because a message may leave one open.
    """
    message: Message | None = None
    latest: Said | None = None
    fenced = False
    for number, line in enumerate(lines, 1):
        if line.startswith("_**") and (speaker := _SPEAKER.fullmatch(line)):
            said = time_in(speaker[3] or "")
            if not (fenced and _is_before(said, latest)):
                if message:
                    yield message
                message = Message(speaker[1] == "User", bool(speaker[2]), said, number)
                latest, fenced = said or latest, False
                continue
        if line.startswith("```"):
            fenced = not fenced
        if message:
            message.lines.append(line)
    if message:
        yield message


def split_reply(text: str) -> Iterator[tuple[bool, str]]:
    """Each piece, and whether it is a tool call. Thinking and an unclosed block are left out."""
    position = 0
    while match := _BLOCK.search(text, position):
        yield False, without_noise(text[position : match.start()])
        closing = f"</{match[1]}>"
        end = text.find(closing, match.end()) if match[1] else len(text)
        if end < 0:
            return
        if match[1] != "think":
            yield True, text[match.start() : end]
        position = end + len(closing)
    yield False, without_noise(text[position:])


def without_noise(text: str) -> str:
    return _NOISE.sub("", text).strip()


def _is_before(said: Said | None, latest: Said | None) -> bool:
    if not (isinstance(said, datetime) and isinstance(latest, datetime)):
        return False
    return said.replace(tzinfo=None) < latest.replace(tzinfo=None)
