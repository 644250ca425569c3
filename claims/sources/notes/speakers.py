"""Recognise the labels of a conversation that was saved as a note."""

import re
from collections.abc import Iterable

from claims.dating.lexicon import WEEKDAY_NAMES, word_set
from claims.english.given_names import is_given_name
from claims.english.markup import plain
from claims.english.tagging import is_known
from claims.sources.notes.blocks import ITEM
from claims.sources.notes.date_lines import split_date_line
from claims.sources.notes.labels import is_person, read_label
from claims.sources.turns import Role

_ROLES = {"user": Role.OWNER, "human": Role.OWNER, "assistant": Role.AGENT}
# These label a turn only in a note that is a conversation.
_CASUAL_ROLES = {
    **dict.fromkeys(("me", "you"), Role.OWNER),
    **dict.fromkeys(("claude", "chatgpt", "ai", "agent", "bot", "gemini", "system"), Role.AGENT),
}
_LABEL = re.compile(
    r"(?:[\[(]?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]? )?"
    r"[*_]{0,2}([^\W\d_][\w'’.-]{0,24}(?: [^\W\d_][\w'’.-]{0,24}){0,2}?)(?: said)?"
    r"[*_]{0,2} ?:[*_]{0,2}(?:\s+|$|(?=[A-Z]))"
)
# As minutes name who spoke: "* [ines] I can take it", "<ines> I can take it".
_BRACKETED = re.compile(r"(?:[-*+] +)?[\[<]([^\W\d_]{2,20})[\]>]:? +(?=\S)")
_CONVERSING = re.compile(r"\b(?:I|[Mm]y|[Ww]e|[Yy]ou|[Yy]our)\b|\?")
_ADDRESSING = re.compile(r"\b[Yy]our?\b|\?")
_ATTENDANCE_HINT = re.compile(r"(?i)present|attend|participants")
_HANDLE = re.compile(r"(?<!\w)@(\w+)")
_NAME_PART = re.compile(r"[^\W\d_]{2,}")
_MOST_SPEAKERS = 8
_FIELD_NAMES = frozenset(WEEKDAY_NAMES) | word_set(
    """a action afternoon agenda answer attendees blocker blockers body breakfast bug cause con
    cons context date day decision description did dinner doing done dream edit error
    evening example exercise family feeling fix focus food from goal goals
    grateful gratitude health highlight home how idea important issue learned lesson
    life link location lunch meeting mood morning name nb next night note notes
    outcome personal plan plans pro problem progress project pros ps q question reading
    reason reflection reminder result school sleep solution source status step
    subject summary tags task thoughts time tip title to today todo
    tomorrow tonight topic type update warning weather what when where
    who why win wins work workout yesterday"""
)


class Speakers:
    """The speakers of one note.

    In a conversation, a label holds until the next. Any other note is the owner's, and is full of
    labels that name nobody (`Address:`, `Slept:`): there, only a known given name, or
    someone listed as present, is a speaker, and only of its own paragraph.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        said = [line for line in map(str.strip, lines) if line]
        self.present = _present(said)
        self._bracketed = _bracketed_in(said, self.present)
        names, talking, converse = _labels_in(said)
        known = _ROLES | _CASUAL_ROLES
        has_owner = any(known.get(name) is Role.OWNER for name in names)
        self._roles = known if has_owner and len(set(names)) > 1 else _ROLES
        has_agent = any(self._roles.get(name) is Role.AGENT for name in names)
        people = [name for name in names if name in self._roles or _is_name_like(name)]
        is_mostly_speech = 2 * len(people) >= len(names) and 4 * len(people) >= len(said)
        self.is_conversation = has_agent or (is_mostly_speech and (converse or has_owner))
        if has_agent:
            return  # an agent's replies are full of labels that name nobody
        if self.is_conversation:
            speaking = [*talking, *people] if converse else talking
            self._roles = dict.fromkeys(speaking, Role.PERSON) | self._roles
        else:
            given = (name for name in names if is_person(name, self.present))
            self._roles = dict.fromkeys(given, Role.PERSON)

    def split(self, text: str) -> tuple[Role, str, str] | None:
        """The role, the person's name and the words after the label, if `text` has one."""
        if self._bracketed and (match := _BRACKETED.match(text)):
            return Role.PERSON, match[1].capitalize(), text[match.end() :]
        match = _LABEL.match(text)
        role = self._roles.get(match[1].lower()) if match else None
        if not match or role is None:
            return None
        return role, match[1] if role is Role.PERSON else "", text[match.end() :]

    def of_heading(self, text: str) -> Role | None:
        return _ROLES.get(text.strip("*_: ").lower())


def _present(lines: list[str]) -> frozenset[str]:
    """The names and initials in the note's list of who was there."""
    names: set[str] = set()
    listing = False
    for line in lines:
        label, _, rest = line.partition(":")
        if _ATTENDANCE_HINT.search(label[:40]) and read_label(label).is_attendance:
            listing, line = not rest.strip("*_ "), rest
        elif not (listing := listing and bool(ITEM.match(line))):
            continue
        names.update(_HANDLE.findall(line.lower()))
        for person in plain(line).text.split(","):
            parts = _NAME_PART.findall(person.partition("(")[0].lower())[:3]
            names.update([*parts, "".join(part[0] for part in parts)] if parts[1:] else parts)
    return frozenset(names - _FIELD_NAMES)


def _bracketed_in(lines: list[str], present: frozenset[str]) -> bool:
    """Whether words in brackets name speakers here. Elsewhere they are tags: "[bug] Fixed it"."""
    names = {match[1].lower() for match in map(_BRACKETED.match, lines) if match}
    people = sum(is_person(name, present) for name in names)
    return people > 1 and 3 * people >= len(names)


def _labels_in(lines: list[str]) -> tuple[list[str], set[str], bool]:
    """Each line's label, those who speak of "I" or "you", and whether they talk to each other."""
    names: list[str] = []
    talking: set[str] = set()
    run: list[str] = []  # who has spoken since the last heading or date
    takes_turns = addresses = False
    for line in lines:
        match = _LABEL.match(line)
        if match and _may_be_name(match[1]):
            name = match[1].lower()
            names.append(name)
            if run[-1:] != [name]:
                takes_turns |= name in run
                run = [*run[-_MOST_SPEAKERS:], name]
            if _CONVERSING.search(line):
                talking.add(name)
                addresses |= bool(_ADDRESSING.search(line))
        elif line.startswith("#") or split_date_line(line):
            run = []
    return names, talking, (takes_turns and bool(talking)) or (addresses and len(talking) > 1)


def _is_name_like(name: str) -> bool:
    first = name.split()[0]
    return is_given_name(first) or not is_known(first)


def _may_be_name(label: str) -> bool:
    words = label.split()
    if label.lower() in _ROLES or label.lower() in _CASUAL_ROLES:
        return True
    return all(word[0].isupper() and word.lower() not in _FIELD_NAMES for word in words)
