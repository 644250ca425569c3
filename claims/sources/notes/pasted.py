"""Recognise another person's line in the owner's note: a pasted message, or a named bullet."""

import re
from dataclasses import dataclass

from claims.sources.notes.labels import person_named

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{2,4})?"
_WHO = r"(?P<name>[^\W\d_][\w'’.-]{0,24}(?: [A-Z][\w'’.-]{0,24}){0,2})"


@dataclass(frozen=True, slots=True)
class Client:
    name: str
    pattern: str
    example: str  # Marta says "Hello"


CLIENTS = (
    Client(
        "WhatsApp on iOS, Telegram and Signal",
        rf"\[(?:{_DATE}, {_TIME}|{_TIME}, {_DATE}|\d\d?[./]\d\d?[./]\d+ {_TIME})\] {_WHO}: ",
        "[09/03, 18:12] Marta: Hello",
    ),
    Client("WhatsApp on Android", rf"{_DATE}, {_TIME} - {_WHO}: ", "9/3/25, 18:12 - Marta: Hello"),
    Client("IRC", rf"\[?{_TIME}\]? <[@+ ]?{_WHO}> ", "18:12 <Marta> Hello"),
    Client("Slack", rf"{_WHO}(?:  +{_TIME}| \[{_TIME}\])(?:\n|$)", "Marta  6:12 PM\nHello"),
    Client(
        "Discord",
        rf"{_WHO} — (?:(?:Today|Yesterday) at |{_DATE},? )?{_TIME}(?:\n|$)",
        "Marta — Today at 6:12 PM\nHello",
    ),
)
_CLOCK = re.compile(r":\d\d")
_MESSAGES = tuple(re.compile(client.pattern) for client in CLIENTS)
_NAMED_BULLET = re.compile(r"[-*+•] +(?:\*\*|\[\[)*([^:\n*\]]{2,60})(?:\*\*|\]\])*:(?:\*\*)? +")


def split_message(text: str) -> tuple[str, str] | None:
    """Who wrote a pasted message, and its words."""
    if not _CLOCK.search(text, 0, 100):
        return None
    match = next(filter(None, (pattern.match(text) for pattern in _MESSAGES)), None)
    return match and (match["name"], text[match.end() :])


def split_named_bullet(text: str, present: frozenset[str]) -> tuple[str, str] | None:
    """`- Petra: will print them` is Petra's."""
    match = _NAMED_BULLET.match(text)
    person = person_named(match[1], present=present) if match else ""
    return (person, text[match.end() :]) if match and person else None
