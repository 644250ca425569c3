"""Spell a time phrase out as one that the resolver can place without the story around it."""

import re
from collections.abc import Sequence
from datetime import date

from claims.dating.cues.finder import read_cue
from claims.dating.lexicon import ANY_MONTH, ANY_WEEKDAY
from claims.dating.placing import place
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause
from claims.english.time_phrases import TimePhrase
from claims.english.tokens import Token
from claims.extract.prose.tenses import is_future, is_perfect

_PART = r"(?:day|morning|afternoon|evening|night)"
_STEP = r"\w+ (?:days?|weeks?)"
# What is said, and what it means beside the day that was named last.
_COUNTED = tuple(
    (re.compile(rf"(?:on )?(?:{said})"), meant)
    for said, meant in (
        (rf"(?:\w+ )?(?:that|the same)(?: same)? {_PART}", "{day}"),
        (rf"the (?:(?:next|following) {_PART}|{_PART} after(?: that)?)", "the day after {day}"),
        (rf"the (?:previous {_PART}|{_PART} before(?: that)?)", "the day before {day}"),
        (r"the following (\w+day|weekend)", "the {0} after {day}"),
        (r"the (\w+day|weekend) after that", "the {0} after {day}"),
        (rf"({_STEP}) (?:later|after that)", "{0} after {day}"),
        (rf"({_STEP}) (?:earlier|before that)", "{0} before {day}"),
    )
)
_WEEKDAY = re.compile(rf"(?:on )?({ANY_WEEKDAY})(?: {_PART})?")
_DAY_OF_MONTH = re.compile(r"(?:on )?the \d\d?(?:st|nd|rd|th)")
_MONTH_ALONE = re.compile(rf"(?:in|by) (?:early |mid[- ]|late )?(?:{ANY_MONTH})")
_MONTH = re.compile(rf"\b(?:months?|{ANY_MONTH})\b")
_YEAR = re.compile(r"\b(?:years?|\d{4})\b")
_TAKING_EFFECT = re.compile(r"(?i)(?:effective|with effect) (?:from |on |as of )?")
_UNTIL = re.compile(r"(?i)(?:until|till|til) ")
# Whoever "didn't stay until Sunday" left before it.
_LASTING = g.words("stay wait last remain keep hold live work continue run play stick hang")


def spelt(text: str) -> TimePhrase | None:
    """A phrase that stands nowhere in the sentence, if all of this text is one that names days."""
    found = read_cue(text)
    if len(found) != 1 or found[0].text != text or not found[0].period:
        return None
    word = text.lower()
    return TimePhrase(text, word, g.TIME, -1, -1, word, found[0].absolute, found[0].relation)


def counted_from(day: Token, cue: Token) -> Token:
    """After "on Sunday", "the next morning" is "the day after Sunday"."""
    for said, meant in _COUNTED:
        if match := said.fullmatch(cue.word):
            base = re.sub(r"(?i)^on ", "", day.text)
            return spelt(meant.format(*match.groups(), day=base)) or cue
    return cue


def weekday_of(week: Token, cues: Sequence[Token]) -> Token | None:
    """After "Last week was hectic", "on Monday" is "Monday of last week"."""
    day = _WEEKDAY.fullmatch(cues[0].word) if len(cues) == 1 else None
    return spelt(f"{day[1]} of {week.text}") if day and week.word == "last week" else None


def may_lie_in(longer: Token, cues: Sequence[Token], today: date | None) -> bool:
    """Whether a time that alone would fall outside the longer one may be meant within it.

    "In May we went to Crete. On the 12th…" may go on with May, or come back to this month.
    """
    if len(cues) != 1 or when.is_bound(longer) or when.is_short(longer):
        return False
    if _MONTH.search(longer.word):
        finer = _DAY_OF_MONTH.fullmatch(cues[0].word)
    else:
        finer = _YEAR.search(longer.word) and _MONTH_ALONE.fullmatch(cues[0].word)
    if not finer:
        return False
    (first, last), (alone, _) = _days_of(longer, today), _days_of(cues[0], today)
    return not (first and last and alone and first <= alone <= last)


def _days_of(cue: Token, today: date | None) -> tuple[date | None, date | None]:
    anchor = place(Timing(Tense.PAST, Aspect.EVENT, (cue.text,)), today).anchor
    return (anchor.start, anchor.end) if anchor else (None, None)


def since(cue: Token) -> Token | None:
    """After "in March 2019", "ever since" is "since March 2019"."""
    return spelt("since " + re.sub(r"(?i)^(?:back )?(?:on|in|at) ", "", cue.text))


def date_by_bound(clause: Clause) -> None:
    """ "Didn't get home until Friday" and "was promoted effective Friday" happened on Friday."""
    if is_perfect(clause) or not (clause.finite.tag in g.PAST or is_future(clause)):
        return
    phrases = [token for token in clause.rest if token.tag == g.TIME]
    if len(phrases) != 1 or any(t.tag in g.FINITE or t.tag == "TO0" for t in clause.rest):
        return
    denied = any(token.word == "not" for token in clause.verbs)
    if denied and clause.verb.lemma in _LASTING:
        return
    bound = (_UNTIL if denied else _TAKING_EFFECT).match(phrases[0].text)
    if bound and (day := spelt(phrases[0].text[bound.end() :])) and not when.is_bound(day):
        clause.written = clause.written or clause.tokens
        clause.verbs = [token for token in clause.verbs if token.word != "not"]
        clause.cues = [day]
