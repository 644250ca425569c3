"""Finds the date in a heading, a file's name or a field, by the grammar that reads sentences.

Only the cutting differs. In a sentence, "logs/2026_10_14.txt" is one token and no date. A title
is cut at every mark, because a date in it is what the text below it is about.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from claims.dating.anchor import Precision
from claims.dating.cues.grammar import Read, read_period
from claims.dating.cues.patterns import match, word_at
from claims.dating.cues.tokens import Token, tags_of, tokenise
from claims.dating.lexicon import ANY_MONTH, Unit
from claims.dating.periods import Period

LONGEST_TITLE = 300

_YEAR = r"(?:19|20)\d\d"
_MARK = r"[-‐‑–/._]"
_FIGURES = rf"""
    {_YEAR} (?: {_MARK}\d\d?{_MARK}\d\d? | \ \d\d\ \d\d | 年\d\d?月\d\d?日 )
  | \d\d? {_MARK}\ ? \d\d? {_MARK}\ ? {_YEAR}
  | \d\d?/\d\d?/\d\d | (?<![\w-]) (?<![a-z]\ ) \d\d?-\d\d?-[12]\d (?![.-]\d)
  | (?<![a-z]\ ) \d\d[.-]\d\d[.-]\d\d (?![.-]\d)    # after a word, it is a version
"""
_PIECE = re.compile(
    rf"""(?ix) (?<![a-z\d]) (?<!\d[.:/])
        (?: (?P<figures>{_FIGURES}) (?:[-_\ ]\d\d[-.]\d\d[-.]\d\d)?    # and a file's time
          | (?<!\#) (?P<compact>{_YEAR}\d{{4}}) (?:\d{{4}}|\d{{6}})? )
        (?!\d|(?!t\d)[a-z])
    | (?P<clock>\d\d?(?::\d\d)+) (?:\ [a-z]{{2,5}}(?=\ {_YEAR}))?    # "09:30:00 CEST" 2026
    | (?:{_YEAR}|\d\d?)(?={ANY_MONTH}(?![a-z])) | {ANY_MONTH}(?={_YEAR})    # "14Oct2026"
    | (?<=\d){ANY_MONTH}(?=\d\d(?!\w)) | (?<=\ )['’](?P<short>[012]\d)(?!\w)    # "14Oct26", "'26"
    | \d\d?(?:[./]\d\d?)+(?!\d) | (?P<tens>(?:twenty|thirty)[-\ ])? [^\W_]+
    | \ -\ (?!{_YEAR})    # "Week 3 - October" is not 3 October
    | [^\s.]"""
)
_HOPEFUL = re.compile(rf"(?i)\d[-‐‑–/._ 年]+\d|\d{{8}}|(?<![a-z]){ANY_MONTH}(?![a-z])")
_IN_FIGURES = frozenset(("ISO", "NUMERIC", "COMPACT"))
_OPENING = _IN_FIGURES | {"DAY", "MONTH", "YEAR", "SLASHED"}


@dataclass(frozen=True, slots=True)
class TitleDate:
    """A date as it is written. Its day may still need a year or a date order."""

    text: str
    span: tuple[int, int]
    period: Period | None  # None if its figures can be no day: "13/13/2026"
    weekday: int | None  # the one that is written before it

    @property
    def has_year(self) -> bool:
        return self.period is None or self.period.absolute


@lru_cache(maxsize=1024)
def find_title_date(title: str) -> TitleDate | None:
    """The first date that has a year, or else the first: 14 October in "Day 3 Oct 14, 2026"."""
    title = title[:LONGEST_TITLE].replace("\xa0", " ")
    if not _HOPEFUL.search(title):
        return None
    tokens = _cut(title)
    dates = [found for at in range(len(tokens)) if (found := _date_at(title, tokens, at))]
    return min(dates, key=lambda found: not found.has_year, default=None)


def _cut(title: str) -> list[Token]:
    tokens = []
    for piece in _PIECE.finditer(title):
        word = (piece["compact"] or piece["clock"] or piece[0]).lower()
        if piece["figures"]:
            word = re.sub(r"\D+", "-", piece["figures"]).rstrip("-")
        word = f"20{piece['short']}" if piece["short"] else word
        word = "–" if word == " - " else word
        tags = tokenise(word)[0].tags if piece["tens"] else tags_of(word)
        spelt = "N" in tags and not word.isdigit()  # "One may"
        stray = not (piece["figures"] or piece["compact"] or _IN_FIGURES.isdisjoint(tags))
        if spelt or stray or not 1900 <= tags.get("YEAR", 2000) < 2100:  # "14 Oct 1830"
            tags = {}
        tokens.append(Token(word, tags, *piece.span()))
    return tokens


def _date_at(title: str, tokens: list[Token], at: int) -> TitleDate | None:
    tags = tokens[at].tags
    if _OPENING.isdisjoint(tags):
        return None
    lead = next(filter(None, (_weekday_before(tokens, at, back) for back in (1, 2, 3))), None)
    if "SLASHED" in tags and not lead and len(tokens) > 1:
        return None  # "Scored 3/10", "1/2 cup"
    period: Period | None
    if _IN_FIGURES.isdisjoint(tags):
        if not (read := _in_words(tokens, at)):
            return None
        period, last = read.period, tokens[read.end - 1]
    else:
        alone = read_period(tokens[at : at + 1], 0)
        period, last = alone.period if alone else None, tokens[at]
    start = (lead or tokens[at]).start
    weekday = lead.tags["WEEKDAY"] if lead else None
    return TitleDate(title[start : last.end], (start, last.end), period, weekday)


def _weekday_before(tokens: list[Token], at: int, back: int) -> Token | None:
    found = match("WEEKDAY ,|-|/|–? the?", tokens, at - back)
    return tokens[at - back] if found and found.end == at else None


def _in_words(tokens: list[Token], at: int) -> Read | None:
    read = read_period(tokens, at)
    if read and read.period.absolute and read.end < len(tokens):
        last = tokens[read.end - 1]
        if (
            "N" in last.tags
            and "YEAR" not in tokens[at].tags
            and word_at(tokens, read.end - 2) != "-"
        ):
            read = read_period(tokens[: read.end - 1], at)  # "14 Oct 10 - standup" is not in 2010
    if not read or read.period.precision is not Precision.DAY:
        return None
    if read.period.absolute:
        return read
    words = [token.word for token in tokens[at : read.end]]
    runs_on = "".join(words).isalpha() and "of" not in words and read.end < len(tokens)
    return None if runs_on or read.period.cycle is not Unit.YEAR else read  # "My first May in Rome"
