"""What a heading, a parent bullet or a label says of the lines under it."""

import re
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from claims.english.given_names import is_given_name
from claims.english.markup import Task, plain
from claims.english.sentences import TELLS_OF_AN_ACT
from claims.sources.turns import Entry, Voice

_LONGEST = 80
_KINDS = "article|book|podcast|video|paper|course|lecture|sermon"
_WORK = re.compile(rf"(?i)(?:{_KINDS}|chapter \d+): ")
_TAGGED_WORK = re.compile(rf"(?i)(?<!\S)#(?:{_KINDS}|quote|highlight)s?\b")
_RECALLS = re.compile(r"(?i)#memories\b|^[-*+] I (?:\w+ly |still |very )*remember\b(?! to\b)")
_OWN_PAGE = re.compile(r"^[^-*+]|\b(?:I|[Mm]y|[Ww]e)\b|/(?:pull|issues|commit|browse)/|\.zoom\.")
_LEAST_IN_PROSE = 10  # words
_ONE_TO_ONE = re.compile(r"(?i)\b(?:1[:-]1|1[ -]on[ -]1|one[ -](?:on|to)[ -]one)s?\b(?: with| w/)?")
_REPORTING = re.compile(r"(?i)^(?:updates? |notes? )?from |(?:'s)? (?:updates?|says|said)$")
_NAME = re.compile(r"(@?)([^\W\d_][\w'’.-]{1,24})((?: [A-Z][\w'’.-]{0,24}){0,2})")
_FIRST_PERSON = re.compile(r"\b(?:[Ii]|[Mm]y|me|[Ww]e|[Oo]ur)\b")


@dataclass(frozen=True, slots=True)
class Label:
    """`- Nadia [[1:1]]` has `person` and `is_met`; `## Quotes` has `is_aside`."""

    person: str = ""
    is_met: bool = False  # the owner met the person, so "I" below is still the owner
    is_aside: bool = False  # what is below was not done in the entry's period
    is_attendance: bool = False
    is_yesterday: bool = False
    is_plan: bool = False  # but people write what came of their plans under them, too
    voice: Voice = Voice.JOURNAL  # of the lines right below it

    def sets_aside(self, text: str, is_item: bool) -> bool:
        """Whether a line below it is no record of the entry's period."""
        is_prose = not is_item and text.partition("\n")[0].count(" ") >= _LEAST_IN_PROSE
        if self.is_plan and (is_prose or TELLS_OF_AN_ACT.match(text)):
            return False
        return (self.is_aside or self.is_plan) and plain(text).task is not Task.DONE

    def speaker_of(self, text: str) -> str:
        return "" if self.is_met and _FIRST_PERSON.search(text) else self.person

    def shifted(self, entry: Entry | None) -> Entry | None:
        if not (entry and self.is_yesterday):
            return entry
        day = entry.first - timedelta(1)
        return Entry(day, day) if entry.first == entry.last else None


NO_LABEL = Label()

_WHOSE = r"(?:(?:my|our|today'?s|daily|weekly|open) )?"
_ABOUT = r"(?: (?:for|of) .*)?"
_AIMS = r"(?:plans?|goals?|tasks|priorities|to[ -]?dos?|focus)"


def _ahead(time: str) -> str:
    return rf"(?:{_AIMS} )?(?:for )?{time}(?:'?s {_AIMS}| [-–—] .*)?"


# Each has what it says, the words that say it and an example. The first that fits counts.
LABELS = (
    (
        Label(is_attendance=True),
        r"(?:present|absent|attendees?|attendance|attending|in attendance|participants|apologies"
        r"|regrets|invitees|guests)(?: today)?",
        "Apologies",
    ),
    (
        Label(is_yesterday=True, voice=Voice.DONE),
        r"(?:what (?:did )?(?:i|we) )?(?:done |did |do )?yesterday",
        "What I did yesterday",
    ),
    (
        Label(voice=Voice.DONE),
        rf"{_WHOSE}(?:(?:things|work|tasks|stuff) (?:done|completed)|done|completed(?: tasks)?"
        r"|progress|accomplish(?:ed|ments)|achievements|worked on"
        r"|(?:what|things) (?:did |have )?(?:i|we)(?:'ve)?"
        r" (?:did|do|done|got done|work(?:ed)? on|accomplish(?:ed)?))(?: today| this week)?",
        "Today's progress",
    ),
    (Label(is_plan=True, voice=Voice.TOMORROW), _ahead("tomorrow"), "Plan for tomorrow"),
    (Label(is_plan=True, voice=Voice.NEXT_WEEK), _ahead("next week"), "Next week's goals"),
    (
        Label(is_plan=True),
        rf"(?:tomorrow'?s |{_WHOSE})(?:to[ -]?dos?(?: list)?|plan(?:s|ned)?|priorities|tasks"
        r"|blockers?|action plan|(?:what(?:'?s| is) )?next(?: (?:steps?|up|month|time))?"
        r"|up(?:coming| next)|coming up|later|someday|backlog|action(?: item)?s|follow[ -]?ups?"
        rf"|reminders?){_ABOUT}",
        "Next steps",
    ),
    (
        Label(is_aside=True),
        rf"(?:tomorrow'?s |{_WHOSE})(?:goals?|objectives?|intentions?|ideas?"
        r"|to (?:read|watch|buy|learn|try)|shopping(?: list)?|groceries"
        r"|dreams?(?: (?:journal|log))?|memories|on this day|quotes?|links?|references?|resources"
        r"|affirmations?|background|plot|synopsis|(?:last|previous) (?:\w+'s |meeting )?minutes"
        r"|last (?:week|month|year)|(?:career|work|employment|job) (?:history|timeline|experience)"
        r"|r[eé]sum[eé]|cv|bio|about me|life story|excerpts?|articles?"
        rf"|(?:book|reading|lecture|course|literature) notes){_ABOUT}",
        "Quote of the day",
    ),
)
_LABELS = tuple((re.compile(words, re.IGNORECASE), label) for label, words, _ in LABELS)
_OPENING = re.compile(r"([A-Za-z][\w'’ –—-]{1,60}?)(?::(?: +|$)|\?$)")


@lru_cache(maxsize=1024)
def label_worded(words: str) -> Label:
    return next((label for pattern, label in _LABELS if pattern.fullmatch(words)), NO_LABEL)


def opening_label(sentence: str) -> tuple[Label, int]:
    """The label with which "Progress: tide tables" opens, and where its own words start."""
    found = _OPENING.match(sentence) if ":" in sentence or sentence.endswith("?") else None
    label = label_worded(found[1].replace("’", "'").rstrip()) if found else NO_LABEL
    return label, found.end() if found and label is not NO_LABEL else 0


def words_of(text: str) -> str:
    """A label's words, without its markup, its pictures and its colon."""
    first = plain(text.partition("\n")[0][: 3 * _LONGEST].replace("#", "").replace("’", "'")).text
    return re.sub(r"^[^\w@]+|\W+$", "", first)


@lru_cache(maxsize=1024)
def read_label(text: str) -> Label:
    if plain(text[: 3 * _LONGEST]).task in (Task.OPEN, Task.CANCELLED):
        return Label(is_aside=True)
    line = text[: 6 * _LONGEST].partition("\n")[0]
    if _names_a_work(line) or _RECALLS.search(line):
        return Label(is_aside=True)
    words = words_of(text)
    if len(words) > _LONGEST:
        return NO_LABEL
    if (label := label_worded(words)) is not NO_LABEL:
        return label
    rest, meetings = _ONE_TO_ONE.subn("", words)
    person = person_named(_REPORTING.sub("", rest.strip(" :/–-")), sure=bool(meetings))
    # A link or a tag names someone whom the notes are about; a bare name, someone who reports.
    is_about = bool(meetings) or "[[" in text or "#" in text
    return Label(person, is_met=is_about) if person else NO_LABEL


def _names_a_work(line: str) -> bool:
    """True of `- [[Article: Why Teams Fail]]`: what stands below is another writer's."""
    if ":" not in line:
        return "#" in line and bool(_TAGGED_WORK.search(line))
    said = plain(line)
    # A bullet with an address names a page, unless it says what its writer did there.
    is_own = said.task or TELLS_OF_AN_ACT.match(said.text) or _OWN_PAGE.search(line)
    is_link = "://" in line and (said.titles == ((0, len(said.text)),) or not is_own)
    return is_link or bool(_WORK.match(said.text))


def is_person(name: str, present: frozenset[str]) -> bool:
    """`present` holds, in lower case, the names of those whom the note lists as being there."""
    first = name.split()[0].lower()
    return is_given_name(first) or first in present


def person_named(words: str, sure: bool = False, present: frozenset[str] = frozenset()) -> str:
    """The name, if the words are one: `@odile`, or `Petra Marsh` with a known given name."""
    match = _NAME.fullmatch(words)
    if not match:
        return ""
    is_name = match[2].lower() in present or (
        match[2][0].isupper() and (sure or is_given_name(match[2]))
    )
    return match[2] + match[3] if match[1] or is_name else ""
