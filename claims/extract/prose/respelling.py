"""Spell a time phrase out as one that the resolver can place without the story around it."""

import re

from claims.dating.cues.finder import read_cue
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
