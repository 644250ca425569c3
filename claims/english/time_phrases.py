"""Join each time phrase into one token, and say what sort of phrase it is."""

import re
from dataclasses import dataclass
from functools import lru_cache

from claims.dating.cues.finder import Cue, Relation
from claims.dating.lexicon import MONTHS, WEEKDAYS
from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.tokens import Token
from claims.text import one_line

_PLAIN_WORDS = (Relation.MODIFIER, Relation.NOW, Relation.TIME_OF_DAY, Relation.RECURRING)
_APPOINTING = lexicon.PLANNING | lexicon.RESCHEDULING
_BEHIND = g.words("yesterday ago last past earlier back previous recently other")
_AHEAD = g.words("tomorrow next coming upcoming soon future")
_AROUND_NOW = g.words("today tonight this now")
_BOUNDS = g.words("since until till til through for from between starting beginning effective")
_LONG_UNITS = g.words(
    "year years month months summer winter spring autumn fall decade quarter week weeks"
)
_MONTHS_AND_YEARS = g.words("month months year years decade") | frozenset(MONTHS)
_DAYS = frozenset(WEEKDAYS) | g.words(
    "today tonight yesterday tomorrow morning afternoon evening night weekend day days"
)
_CLOCK = g.words("second seconds minute minutes min mins hour hours hr hrs")
_IN_SO_LONG = re.compile(r"in (?:.*\b(?:while|time|ages|days|weeks|months|years)|(?:over )?a \w+)")
_NEXT_IN_ORDER = re.compile(r"(?i)soon (?:after|as)\b")
_HOURS_ON = re.compile(r"(?i)(?:[\w-]+ ){0,3}(?:hours?|minutes?)(?: and a half)? (?:later|on)")


@dataclass(slots=True)
class TimePhrase(Token):
    absolute: bool = False
    relation: Relation = Relation.AT


def join_time_phrases(sentence: str, tokens: list[Token], cues: list[Cue]) -> list[Token]:
    joined: list[Token] = []
    index = 0
    for cue in cues:
        while index < len(tokens) and tokens[index].end <= cue.start:
            joined.append(tokens[index])
            index += 1
        if owned := _as_occasions_day(cue, joined, tokens[index:]):
            joined += owned[0]
            index += owned[1]
            continue
        if cue.relation in _PLAIN_WORDS and not _is_appointed(cue, joined):
            continue
        if cue.text.lower() == "eventually" and _is_a_story(tokens):
            continue  # it then means "in the end", and points to no other time
        if _IN_SO_LONG.fullmatch(cue.text) and any(t.word == "first" for t in joined[-6:]):
            continue  # "my first swim in months" says how long ago the last one was
        if _HOURS_ON.fullmatch(cue.text):
            continue  # the story is still on the same day
        if _NEXT_IN_ORDER.match(sentence, cue.start):
            continue  # "soon after lunch" and "as soon as it stopped" point to no later day
        end = index
        while end < len(tokens) and tokens[end].start < cue.end:
            end += 1
        if end == index or _names_a_thing(joined, tokens[index], tokens[end : end + 2]):
            continue
        text = sentence[cue.start : cue.end]
        word = one_line(text.lower())
        start, stop = tokens[index].start, tokens[end - 1].end
        if start < cue.start or stop > cue.end + 2:
            continue  # it is only a part of a word
        text = text + sentence[cue.end : stop]
        joined.append(TimePhrase(text, word, g.TIME, start, stop, word, cue.absolute, cue.relation))
        index = end
    return joined + tokens[index:]


def _is_a_story(tokens: list[Token]) -> bool:
    finite = {token.tag for token in tokens} & g.FINITE
    return bool(finite) and finite <= g.PAST


def _as_occasions_day(
    cue: Cue, before: list[Token], rest: list[Token]
) -> tuple[list[Token], int] | None:
    """Read "Yesterday's scan showed…" as "Yesterday the scan showed…", and count what that uses."""
    mark = next((i for i, token in enumerate(rest[:4]) if token.tag == "POS"), 0)
    if not mark or (before and before[-1].tag not in ("PUN", "CJC")):
        return None
    verb = next((i for i, token in enumerate(rest[:14]) if token.tag in g.FINITE), 0)
    if not (verb and rest[verb].tag in g.PAST and rest[mark].start <= cue.end <= rest[mark].end):
        return None
    done_to = any(token.tag == "VVN" for token in rest[verb + 1 : verb + 3])  # "was cancelled"
    moved = rest[verb].lemma in _APPOINTING
    if done_to or moved or not any(t.lemma in lexicon.ACTIVITIES for t in rest[mark : mark + 4]):
        return None
    text = " ".join(token.text for token in rest[:mark])
    word, start, end = text.lower(), rest[0].start, rest[mark].end
    day = TimePhrase(text, word, g.TIME, start, end, word, cue.absolute, Relation.AT)
    return [day, Token("'s", "the", "AT0", end, end, "the")], mark + 1


def _is_appointed(cue: Cue, before: list[Token]) -> bool:
    """Whether it is the time that something was booked for or moved to."""
    if cue.relation is not Relation.MODIFIER or not cue.text.startswith(("for ", "to ", "from ")):
        return False
    if cue.text.startswith("from ") and " to " not in cue.text:
        return False
    return any(
        (token.tag in g.VERBS and token.lemma in _APPOINTING) or token.word in ("planned", "due")
        for token in before[-12:]
    )


def _names_a_thing(before: list[Token], first: Token, after: list[Token]) -> bool:
    """Whether the phrase is part of a noun's name: "last week's report", "the March invoice"."""
    if after and after[0].tag == "POS":
        return True
    modifies = bool(before) and before[-1].tag in ("AT0", "DPS", "POS")
    if modifies and before[-1].word == "her":  # "got her two years ago"
        return bool(after) and after[0].tag in g.NOUNS_AND_ADJECTIVES
    return modifies and first.tag not in g.PREPOSITIONS


def _words(phrase: Token) -> list[str]:
    return _split(phrase.word)


@lru_cache(maxsize=4096)
def _split(phrase: str) -> list[str]:
    return phrase.replace(",", " ").split()


def opening(phrase: Token) -> str:
    return phrase.word.removeprefix("ever ").partition(" ")[0].rstrip(",")


def is_absolute(phrase: Token) -> bool:
    return isinstance(phrase, TimePhrase) and phrase.absolute


def names_days(phrase: Token) -> bool:
    """False for "a while ago" and "two days later"."""
    vague = (Relation.VAGUE, Relation.RELATIVE)
    return isinstance(phrase, TimePhrase) and phrase.relation not in vague


def is_behind(phrase: Token) -> bool:
    """Whether it can only mean the past, whatever the tense."""
    return not _BEHIND.isdisjoint(_words(phrase))


def is_ahead(phrase: Token) -> bool:
    if isinstance(phrase, TimePhrase) and phrase.relation is Relation.RELATIVE:
        return False  # "the next day"
    return not _AHEAD.isdisjoint(_words(phrase)) or phrase.word.endswith(("from now", "' time"))


def is_around_now(phrase: Token) -> bool:
    """Whether it takes in the moment of speaking: "today", "this week"."""
    said = _words(phrase)
    return (not _AROUND_NOW.isdisjoint(said) or said[0] == "all") and not is_behind(phrase)


def has_direction(phrase: Token) -> bool:
    """Whether it can be placed with no tense to go by. "On Friday" cannot."""
    return is_behind(phrase) or is_ahead(phrase) or is_around_now(phrase)


def is_bound(phrase: Token) -> bool:
    """Whether it bounds a state ("since June", "for two years") and names no one time."""
    return opening(phrase) in _BOUNDS or phrase.word.startswith(("as of", "as at", "up to"))


def is_duration(phrase: Token) -> bool:
    said = _words(phrase)
    units = _LONG_UNITS | g.words("day days hours nights fortnight decades while ages")
    named = is_ahead(phrase) or "this" in said or said[1:2] == ["last"]
    return said[0] == "for" and not named and not units.isdisjoint(said)


def is_time_taken(phrase: Token) -> bool:
    """With a past verb, "in 52 minutes" and "for an hour" say how long it took, and not when."""
    said = _words(phrase)
    brief = not _CLOCK.isdisjoint(said) and "ago" not in said
    counted = said[0] in ("in", "within") and said[-1].removesuffix("s") in (
        "day",
        "week",
        "month",
        "year",
    )
    return (brief and said[0] in ("in", "for", "within")) or (
        counted and not has_direction(phrase) and "the" not in said
    )


def is_long(phrase: Token) -> bool:
    """Whether it is counted in months or years."""
    return any(
        word in _MONTHS_AND_YEARS or (len(word) == 4 and word.isdigit()) for word in _words(phrase)
    )


def is_onset(phrase: Token) -> bool:
    """Whether it is a start with no end: "from Monday", "starting next week"."""
    return isinstance(phrase, TimePhrase) and phrase.relation is Relation.FROM


def is_short(phrase: Token) -> bool:
    """Whether it is a day or so, within which the next thing told probably fell too."""
    said = _words(phrase)
    if is_bound(phrase) or not _LONG_UNITS.isdisjoint(said):
        return False
    numbered = any(w[0].isdigit() and not (w.isdigit() and len(w) == 4) for w in said)
    return numbered or not _DAYS.isdisjoint(said)
